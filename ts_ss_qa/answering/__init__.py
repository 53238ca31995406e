"""Shortlist, read, and keep the best in a heap."""
