"""The vectors of the words seen so far, as one growing matrix."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from ts_ss_qa.arrays import Floats, Ints
from ts_ss_qa.metrics import length, unit

FIRST_CAPACITY = 1 << 14  # untouched rows cost no memory
WORDS_AT_ONCE = 1024  # so that what is computed stays in the processor's cache


class Vectors:
    """Numbers words as it meets them, and computes each one's vector once. Words come folded to lower case."""

    def __init__(self, name: str, width: int, compute: Callable[[list[str]], Floats]) -> None:
        self.name = name
        self.width = width
        self.directions = np.zeros((FIRST_CAPACITY, width), np.float32)  # unit, or zero for an unknown word
        self.lengths = np.zeros(FIRST_CAPACITY, np.float32)
        self._compute = compute
        self._rows = {"": 0}  # row 0 stays zero, for padding
        self._lock = threading.Lock()

    def rows(self, words: Sequence[str]) -> Ints:
        """Each word's row in `directions` and `lengths`. Read those after the call, which may replace them."""
        with self._lock:
            if new := [word for word in dict.fromkeys(words) if word not in self._rows]:
                self._add(new)
            return np.fromiter(map(self._rows.__getitem__, words), np.int32, len(words))

    def of(self, words: Sequence[str]) -> Floats:
        """(words, width)"""
        rows = self.rows(words)
        return self.directions[rows] * self.lengths[rows, None]

    def _add(self, words: list[str]) -> None:
        first, end = len(self._rows), len(self._rows) + len(words)
        if end > len(self.lengths):
            directions, lengths = np.zeros((2 * end, self.width), np.float32), np.zeros(2 * end, np.float32)
            directions[:first], lengths[:first] = self.directions[:first], self.lengths[:first]
            self.directions, self.lengths = directions, lengths
        for at in range(0, len(words), WORDS_AT_ONCE):
            vectors = self._compute(words[at : at + WORDS_AT_ONCE])
            rows = slice(first + at, first + at + len(vectors))
            self.directions[rows], self.lengths[rows] = unit(vectors), length(vectors)
        self._rows.update(zip(words, range(first, end), strict=True))
