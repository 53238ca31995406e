"""All the sentences of some documents, numbered in order, with how they stand to one another."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ts_ss_qa.arrays import Arrays, Flags, Ints, offsets
from ts_ss_qa.documents.model import ABSENT, Kind
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index import cache, postings
from ts_ss_qa.index.embedding import Embedding
from ts_ss_qa.index.sources import Source
from ts_ss_qa.text.languages import ENGLISH
from ts_ss_qa.text.packed import PackedText
from ts_ss_qa.vectors import Vectors, default_vectors

LARGEST_TEXT = 2_000_000_000  # positions are 32-bit
SMALLEST_CACHED_TEXT = 100_000  # less is indexed as fast as it is loaded


class Place(NamedTuple):
    source: str | None
    page: int | None
    line: int | None
    time: float | None
    start: int
    end: int


class Corpus:
    """Headings count as sentences. Where a sentence has no neighbour or heading, the arrays hold `size`."""

    def __init__(self, sources: Sequence[Source], vectors: Vectors | None = None) -> None:
        self.sources = sources
        self.source_starts = offsets([len(source.text) for source in sources])  # (sources + 1,) in `text`
        if self.source_starts[-1] > LARGEST_TEXT:
            raise TsqaError(f"the documents hold over {LARGEST_TEXT:,} characters. Split them between several runs.")
        self.text = PackedText.joined([source.text for source in sources])
        self.starts = self._joined([source.starts for source in sources])  # (sentences + 1,) in `text`
        self.size = len(self.starts) - 1

        block_starts = self._joined([source.block_starts for source in sources])
        self.source_bounds = np.searchsorted(self.starts, self.source_starts)  # (sources + 1,) first sentences
        self.block_bounds = np.searchsorted(self.starts, block_starts)  # (blocks + 1,) first sentences
        self.source_of = np.repeat(np.arange(len(sources)), np.diff(self.source_bounds))  # (sentences,)
        self.block_of = np.repeat(np.arange(len(block_starts) - 1), np.diff(self.block_bounds))  # (sentences,)
        no_blocks = np.zeros(0, np.uint8)
        self.kinds = np.concatenate([no_blocks, *(source.kinds for source in sources)])[self.block_of]
        levels = np.concatenate([no_blocks, *(source.levels for source in sources)])[self.block_of]
        is_heading = self.kinds == Kind.HEADING.value
        # These three are (sentences + 1,), so that they can be chained: previous[previous].
        self.heading = self._headings(is_heading, levels)
        self.previous, self.next = self._neighbours(is_heading)

        shares: Counter[str] = Counter()
        for source in sources:
            shares[source.language] += len(source.text)
        self.language = max(shares, key=shares.__getitem__, default=ENGLISH)  # of the stemmer and the stop words
        self.postings = postings.Postings(self._posting_arrays())
        self.answerable: Flags = ~is_heading & (self.postings.lengths > 0)
        self.vectors = vectors or default_vectors()
        self._embeddings: dict[str, Embedding] = {}

    @property
    def embedding(self) -> Embedding:
        return self.embedding_in(self.vectors)

    def embedding_in(self, vectors: Vectors) -> Embedding:
        if vectors.name not in self._embeddings:
            self._embeddings[vectors.name] = Embedding(self.postings, vectors)
        return self._embeddings[vectors.name]

    @cached_property
    def repeated(self) -> Ints:
        """The answerable sentences that stand more than once, with the copies of each together."""
        sentences = np.flatnonzero(self.answerable)
        sentences = sentences[np.argsort(self.postings.fingerprints[sentences])]
        same = np.diff(self.postings.fingerprints[sentences]) == 0
        return sentences[(np.append(same, False) | np.append(False, same))[: len(sentences)]]

    def sentence(self, number: int) -> str:
        return self.text[self.starts[number] : self.starts[number + 1]].rstrip()

    def place(self, first: int, last: int | None = None) -> Place:
        """Where a sentence, or a run of sentences from one source, stands in its file."""
        last = first if last is None else last
        source = self.sources[self.source_of[first]]
        shift = self.source_starts.item(self.source_of[first])
        start, final = self.starts.item(first) - shift, self.starts.item(last) - shift + len(self.sentence(last)) - 1
        anchors = source.anchors
        at = self._anchor_positions[self.source_of[first]].searchsorted((start, final), "right") - 1
        (position, offset, line, page, milliseconds), (final_position, final_offset, *_) = anchors[at].tolist()
        return Place(
            source.name,
            None if page == ABSENT else page,
            None if line == ABSENT else line,
            None if milliseconds == ABSENT else milliseconds / 1000,
            offset + start - position,
            final_offset + final - final_position + 1,
        )

    @cached_property
    def _anchor_positions(self) -> list[Ints]:
        return [np.ascontiguousarray(source.anchors[:, 0]) for source in self.sources]

    def _joined(self, starts: list[Ints]) -> Ints:
        shifted = [own[:-1] + shift for own, shift in zip(starts, self.source_starts, strict=False)]
        return np.concatenate([*shifted, self.source_starts[-1:]])

    def _headings(self, is_heading: Flags, levels: Ints) -> Ints:
        """The heading that each sentence stands under. For a heading, that is the nearest one of a higher rank."""
        numbers = np.arange(self.size)
        found = np.full(self.size, -1)
        for level in set(levels[is_heading].tolist()):
            latest = np.maximum.accumulate(np.where(is_heading & (levels == level), numbers, -1))
            found = np.where(~is_heading | (levels > level), np.maximum(found, latest), found)
        return np.append(np.where(found >= self.source_bounds[self.source_of], found, self.size), self.size)

    def _neighbours(self, is_heading: Flags) -> tuple[Ints, Ints]:
        """No sentence has a neighbour across a heading or in another file."""
        linked = np.flatnonzero(~is_heading[1:] & ~is_heading[:-1] & (self.source_of[1:] == self.source_of[:-1]))
        previous, following = np.full((2, self.size + 1), self.size)
        previous[linked + 1], following[linked] = linked, linked + 1
        return previous, following

    def _posting_arrays(self) -> Arrays:
        keys = [source.key for source in self.sources]
        key = cache.key("postings", keys) if all(keys) and len(self.text) >= SMALLEST_CACHED_TEXT else None
        if key and (arrays := cache.load(key)):
            return arrays
        arrays = postings.build(self.text, self.starts, self.language)
        if key:
            cache.store(key, arrays)
        return arrays
