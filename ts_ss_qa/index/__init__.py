"""Sentences as flat arrays of word ids, postings and vectors; and the cache."""
