"""Where every format writes its blocks, piece by piece, to get a `Document`."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike

from ts_ss_qa.documents.model import ABSENT, PAGE, Document, Kind
from ts_ss_qa.documents.outline import Blocks, refine
from ts_ss_qa.documents.tidying import WRAP, Spelling, tidy
from ts_ss_qa.documents.trace import UNCHANGED, Integers, Trace

Piece = tuple[str, int]  # text, and the offset in the source from which it runs in step

_BATCH_CHARACTERS = 2**17  # tidied at a time: fits the processor's cache, and keeps copies of a large text small
_LONGEST_SNIPPET = 4  # lines of code that are read as one command; more are a listing, with a block a line


class Builder:
    def __init__(self) -> None:
        self.guess_titles = False  # for sources that don't mark their headings
        self._places: dict[int, tuple[Integers, Integers]] = {}
        self._blocks = Blocks([], [], [])
        self._traces: list[Trace] = []
        self._length = 0
        self._spelling: Spelling | None = None
        self._new_batch()

    def start(self, kind: Kind = Kind.PARAGRAPH, level: int = 0) -> None:
        """Begin a block. One that stays blank is left out."""
        if self._size > self._starts[-1]:
            self.separate("\n")
            if self._size > _BATCH_CHARACTERS:
                self._tidy_batch()
            else:
                self._starts.append(self._size)
                self._kinds.append(kind)
                self._levels.append(level)
        self.retag(kind, level)

    @property
    def kind(self) -> Kind:
        return self._kinds[-1]

    def retag(self, kind: Kind, level: int = 0) -> None:
        """Change what the current block is. Levels need only be in order: the larger, the deeper."""
        self._kinds[-1], self._levels[-1] = kind, level

    def add(self, text: str, offset: int) -> None:
        if text:
            self._positions.append(self._size)
            self._offsets.append(offset)
            self._pieces.append(text.replace("\n", WRAP))
            self._size += len(text)

    def separate(self, separator: str = WRAP) -> None:
        """Add a line break, or something else that the source lacks, to a block that has begun."""
        if self._size > self._starts[-1]:
            self._pieces.append(separator)
            self._size += len(separator)

    def punctuate(self, mark: str) -> None:
        """Add a mark that the source lacks straight after the last word, taking back any space."""
        while self._size > self._starts[-1] and self._pieces[-1][-1].isspace():
            piece = self._pieces.pop()
            kept = piece.rstrip()
            self._size -= len(piece) - len(kept)
            if kept:
                self._pieces.append(kept)
            elif self._positions[-1] == self._size:
                del self._positions[-1], self._offsets[-1]
        self.separate(mark)

    def block(self, pieces: Iterable[Piece], kind: Kind = Kind.PARAGRAPH, level: int = 0) -> None:
        self.start(kind, level)
        for text, offset in pieces:
            self.add(text, offset)

    def row(self, cells: Sequence[Sequence[Piece]], names: Sequence[str] = ()) -> None:
        """A table row, as "name: cell; name: cell" without its empty cells."""
        self.start(Kind.ROW)
        first = None
        for cell, name in zip_longest(cells, names):
            if not any(character.isprintable() and character != " " for text, _ in cell or () for character in text):
                continue
            label, offset = f"{name}: " if name else "", cell[0][1]
            if first is None:
                first = offset
            else:
                label = "; " + label
            # A label has no place of its own. It takes that of the text before its cell, within the row.
            self.add(label, max(offset - len(label), first))
            for text, offset in cell:
                self.add(text, offset)

    def code(self, lines: Sequence[Sequence[Piece]]) -> None:
        """Lines of code with no blank one between them."""
        self.start(Kind.CODE)
        for line in lines:
            for text, offset in line:
                self.add(text, offset)
            if len(lines) > _LONGEST_SNIPPET:
                self.start(Kind.CODE)
            else:
                self.separate(" ")

    def place(self, column: int, offsets: ArrayLike, values: ArrayLike) -> None:
        """Say that the line, page or time has each value from its offset on. Offsets rise from 0."""
        self._places[column] = np.asarray(offsets, np.int64), np.asarray(values, np.int64)

    def finish(self, source: Trace | None) -> Document:
        """`source` leads from the offsets given to those in the file. With none, the text is its own source."""
        self.start()
        self._tidy_batch()
        blocks, kept = refine(self._blocks, guess_titles=self.guess_titles)
        starts = blocks.starts()
        length = int(starts[-1])
        anchors = np.empty((0, 5), np.int64)
        if length:
            tidied = Trace(*map(np.concatenate, zip(*self._traces, strict=True)))
            trace = Trace(starts[:-1], kept).through(length, tidied)
            anchors = self._anchors(trace.through(length, source or UNCHANGED), length)
            if source is None:
                anchors = anchors[np.diff(anchors[:, PAGE], prepend=ABSENT - 1) != 0]
                anchors[:, 1] = anchors[:, 0]
        text = "\n".join([*blocks.texts, ""])
        return Document(text, starts, np.array(blocks.kinds, np.uint8), np.array(blocks.levels, np.uint8), anchors)

    def _anchors(self, trace: Trace, length: int) -> Integers:
        for offsets, _ in self._places.values():
            trace = trace.cut(length, offsets)
        anchors = np.full((len(trace.positions), 5), ABSENT, np.int64)
        anchors[:, 0], anchors[:, 1] = trace
        for column, (offsets, values) in self._places.items():
            anchors[:, column] = values[np.searchsorted(offsets, trace.origins, "right") - 1]
        return anchors

    def _new_batch(self) -> None:
        self._pieces: list[str] = []
        self._positions: list[int] = []
        self._offsets: list[int] = []
        self._size = 0
        self._starts, self._kinds, self._levels = [0], [Kind.PARAGRAPH], [0]

    def _tidy_batch(self) -> None:
        if raw := "".join(self._pieces):
            self._pieces.clear()
            self._spelling = self._spelling or Spelling(raw)
            text, trace = tidy(raw, self._spelling)
            if text:
                self._keep(text, trace)
        self._new_batch()

    def _keep(self, text: str, trace: Trace) -> None:
        batch = Blocks(text.split("\n")[:-1], [], [])
        survivors = (np.searchsorted(self._starts, trace.origin(batch.starts()[:-1]), "right") - 1).tolist()
        self._blocks.extend(batch.texts, [self._kinds[at] for at in survivors], [self._levels[at] for at in survivors])
        trace = trace.through(len(text), Trace(np.array(self._positions), np.array(self._offsets)))
        self._traces.append(Trace(trace.positions + self._length, trace.origins))
        self._length += len(text)
