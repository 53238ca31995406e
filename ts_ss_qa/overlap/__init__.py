"""The passages of documents that were copied or reworded from sources."""

from ts_ss_qa.overlap.findings import Excerpt, Finding, Passage, SourceShare, find_overlaps

__all__ = ["Excerpt", "Finding", "Passage", "SourceShare", "find_overlaps"]
