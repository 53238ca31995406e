"""Labelled data in, figures out."""
