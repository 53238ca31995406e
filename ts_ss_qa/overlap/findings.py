"""Matched sentences to passages, and passages to each document's share."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ts_ss_qa.arrays import Ints
from ts_ss_qa.index.corpus import Corpus, Place
from ts_ss_qa.index.sources import Source
from ts_ss_qa.overlap.alignment import Match, align
from ts_ss_qa.overlap.likeness import shared
from ts_ss_qa.results import Span
from ts_ss_qa.vectors import Vectors

DEFAULT_MIN_SHARE = 0.1  # less is a quotation or a definition in most essays
COPIED_FROM = 0.9  # the similarity of a sentence with a word or two changed
SKIPPED = 1  # sentences of the source that a passage may leave out at a time
# A passage this long ends with its paragraph, so that its two sides stay level when they are shown together.
FULL_PASSAGE_WORDS = 40


@dataclass(frozen=True)
class Excerpt:
    text: str  # a block a line
    place: Place
    common: tuple[Span, ...]  # where `text` holds words that the other side has too


@dataclass(frozen=True)
class Passage:
    kind: Literal["copied", "reworded"]
    similarity: float  # 1 for a copy
    own: Excerpt
    original: Excerpt


@dataclass(frozen=True)
class SourceShare:
    source: str | None
    share: float  # of the document's words, those in passages from this source
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Finding:
    document: str | None
    flagged: bool
    share: float  # of its words, those in passages from any source
    sources: tuple[SourceShare, ...]  # largest share first


def find_overlaps(
    documents: Sequence[Source],
    sources: Sequence[Source],
    *,
    min_share: float | None = None,
    vectors: Vectors | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> list[Finding]:
    """A finding a document, largest share first. A file may be on both sides, and never matches itself."""
    least = DEFAULT_MIN_SHARE if min_share is None else min_share
    own, theirs = ({_identity(source): source for source in side} for side in (documents, sources))
    files = own | {identity: source for identity, source in theirs.items() if identity not in own}
    corpus = Corpus(list(files.values()), vectors)
    is_source = np.array([identity in theirs for identity in files], bool)
    findings = []
    for document in range(len(own)):
        matches = align(corpus, document, is_source & (np.arange(len(files)) != document))
        findings.append(_finding(corpus, document, matches, least))
        if on_progress:
            on_progress(len(findings), len(own))
    return sorted(findings, key=lambda finding: -finding.share)


def _identity(source: Source) -> object:
    """The same for every path to a file."""
    return os.path.realpath(source.name) if source.name else id(source)


def _finding(corpus: Corpus, document: int, matches: list[Match], least: float) -> Finding:
    lengths = corpus.postings.lengths
    total = max(int(lengths[slice(*corpus.source_bounds[document : document + 2])].sum()), 1)

    def share(some: list[Match]) -> float:
        return int(lengths[list({match.sentence for match in some})].sum()) / total

    by_source = defaultdict(list)
    for match in matches:
        by_source[corpus.source_of.item(match.original)].append(match)
    shares = [
        SourceShare(corpus.sources[source].name, share(own), tuple(_passage(corpus, run) for run in _runs(corpus, own)))
        for source, own in sorted(by_source.items())
    ]
    # A copy of a copy matches both as widely, and the nearer one more closely.
    shares.sort(key=lambda each: (-each.share, -np.mean([passage.similarity for passage in each.passages])))
    flagged = bool(matches) and share(matches) >= least
    return Finding(corpus.sources[document].name, flagged, share(matches), tuple(shares))


def _runs(corpus: Corpus, matches: list[Match]) -> Iterator[list[Match]]:
    """Merge the matches in one source that are neighbours on both sides."""
    bounds, (first, *rest) = corpus.postings.bounds, matches
    run, low, high = [first], first.original, first.original
    for match in rest:
        last = run[-1].sentence
        near = low - SKIPPED - 1 <= match.original <= high + SKIPPED + 1
        # A sentence's lesser match is kept only where the two originals were stitched together.
        if match.sentence == last and (not near or run[-1].similarity >= COPIED_FROM):
            continue
        words = bounds[match.sentence] - bounds[run[0].sentence]
        full = words >= FULL_PASSAGE_WORDS and corpus.block_of[match.sentence] != corpus.block_of[last]
        if not near or full or bounds[match.sentence] > bounds[last + 1]:
            yield run
            run, low, high = [], match.original, match.original
        run.append(match)
        low, high = min(low, match.original), max(high, match.original)
    yield run


def _passage(corpus: Corpus, run: list[Match]) -> Passage:
    own, theirs, similarities = map(np.array, zip(*run, strict=True))
    closest = np.unique(own, return_index=True)[1]
    similarity = float(np.average(similarities[closest], weights=corpus.postings.lengths[own[closest]]))
    kind: Literal["copied", "reworded"] = "copied" if similarity >= COPIED_FROM else "reworded"
    return Passage(kind, similarity, _excerpt(corpus, own, theirs), _excerpt(corpus, theirs, own))


def _excerpt(corpus: Corpus, sentences: Ints, others: Ints) -> Excerpt:
    first, last = int(sentences.min()), int(sentences.max())
    shift = corpus.starts.item(first)
    text = corpus.text[shift : corpus.starts[last + 1]].rstrip()
    tokens, _, content, held, in_run = shared(corpus, sentences, others)
    # Marking every "the" would hide what matters, so a stop word is common only in a run.
    common = np.unique(tokens[held & content | in_run])
    firsts, lasts = common[np.diff(common, prepend=-2) > 1], common[np.diff(common, append=-1) != 1]
    starts = (corpus.postings.token_starts[firsts] - shift).tolist()
    spans = zip(starts, (corpus.postings.token_end(token) - shift for token in lasts), strict=True)
    return Excerpt(text, corpus.place(first, last), tuple(spans))
