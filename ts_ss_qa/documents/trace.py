"""The way back from a rewritten text to the text that it was made from."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


class Trace(NamedTuple):
    """From each position up to the next, the text runs in step with the earlier one from that origin."""

    positions: Integers  # (runs,) rising from 0
    origins: Integers  # (runs,)

    def origin(self, positions: Integers) -> Integers:
        run = np.searchsorted(self.positions, positions, "right") - 1
        return self.origins[run] + positions - self.positions[run]

    def cut(self, length: int, points: Integers) -> "Trace":
        """The same way back for a text of this length, with a new run at each of the earlier text's sorted points."""
        ends = self.origins + np.diff(self.positions, append=length)
        first = np.searchsorted(points, self.origins, "right")
        parts = np.maximum(np.searchsorted(points, ends) - first, 0) + 1
        run = np.repeat(np.arange(len(parts)), parts)
        part = np.arange(len(run)) - (np.cumsum(parts) - parts)[run]
        origins = np.where(part == 0, self.origins[run], points[first[run] + part - 1])
        return Trace(self.positions[run] + origins - self.origins[run], origins)

    def through(self, length: int, earlier: "Trace") -> "Trace":
        """The way back over two rewritings, in as few runs as it takes."""
        positions, middles = self.cut(length, earlier.positions)
        origins = earlier.origin(middles)
        shifts = origins - positions
        needed = np.diff(shifts, prepend=shifts[:1] - 1) != 0
        return Trace(positions[needed], origins[needed])


UNCHANGED = Trace(np.zeros(1, np.int64), np.zeros(1, np.int64))


def rewrite(text: str, edits: Iterable[tuple[int, int, str]]) -> tuple[str, Trace]:
    """Apply edits, given in order as (start, end, replacement). A replacement traces back to its start."""
    pieces: list[str] = []
    origins: list[int] = []
    done = 0
    for start, end, replacement in edits:
        pieces += text[done:start], replacement
        origins += done, start
        done = end
    pieces.append(text[done:])
    origins.append(done)
    lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
    filled = lengths > 0
    filled[-1] = True  # so that even an empty text has a run
    return "".join(pieces), Trace((np.cumsum(lengths) - lengths)[filled], np.array(origins, np.int64)[filled])
