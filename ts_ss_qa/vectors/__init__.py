"""Word to vector."""

from ts_ss_qa.vectors.table import Vectors
from ts_ss_qa.vectors.wordllama import default_vectors

__all__ = ["Vectors", "default_vectors"]
