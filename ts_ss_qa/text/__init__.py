"""Blocks to sentences, and sentences to clean words."""
