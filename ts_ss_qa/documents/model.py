"""The one model of a document, filled by every format and used by everything after."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ABSENT = -1
LINE, PAGE, TIME = 2, 3, 4  # columns of Document.anchors


class Kind(IntEnum):
    PARAGRAPH = 0
    HEADING = 1  # never an answer; lends its words to the blocks below it
    ITEM = 2
    ROW = 3  # rows and code are not split into sentences
    CODE = 4


class Document(NamedTuple):
    """Readable text, a block a line, and the way back from any character to its place in the file."""

    text: str  # every block ends in "\n" and holds no other; none is blank
    starts: NDArray[np.int64]  # (blocks + 1,) where each block starts in `text`, then len(text)
    kinds: NDArray[np.uint8]  # (blocks,)
    levels: NDArray[np.uint8]  # (blocks,) a heading's depth from 1; 0 for other blocks
    # (anchors, 5) position in `text`, offset in the source, line, page, milliseconds; ABSENT where one doesn't apply.
    # Sorted by position, the first at 0. From an anchor to the next, `text` runs in step with the source.
    anchors: NDArray[np.int64]
