"""Which sentences were taken from which.

Two people who write on one topic will now and then write much the same sentence. They will not do so several times
in a row, so a loose match counts only when the sentences around it match the same part of the source.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ts_ss_qa.arrays import Flags, Ints
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.overlap.candidates import candidates
from ts_ss_qa.overlap.likeness import likeness

# These three were chosen on benchmarks/overlap. Runs of words count least, since rewording is what breaks them.
WEIGHTS = (0.4, 0.2, 0.4)
CHANCE = 0.5  # the similarity that nine in ten sentences on the same topic stay under
# Evidence is similarity above chance, times words. This much is twelve words copied, or three sentences reworded.
ENOUGH_EVIDENCE = 6.0
MOST_WORDS = 25  # a longer sentence has more ways to match by chance, and is no surer for it
# How far "around" reaches, in sentences. A copier skips and reorders, so it reaches further in the source.
REACH, SOURCE_REACH = 4, 12
SENTENCES_AT_ONCE = 256  # bounds the postings in hand


class Match(NamedTuple):
    sentence: int
    original: int
    similarity: float


def align(corpus: Corpus, document: int, searched: Flags) -> list[Match]:
    """The matches of a document's sentences in the `searched` sources: by sentence, and then the closest first."""
    sentences = np.arange(*corpus.source_bounds[document : document + 2])
    parts = (sentences[at : at + SENTENCES_AT_ONCE] for at in range(0, len(sentences), SENTENCES_AT_ONCE))
    matches = [match for part in parts for match in _alike(corpus, *candidates(corpus, part, searched))]
    matches += _alike(corpus, *_neighbours(corpus, matches))
    lengths, sources = corpus.postings.lengths, corpus.source_of
    evidence: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
    for sentence, original, similarity in matches:
        words = min(lengths.item(sentence), lengths.item(original), MOST_WORDS)
        evidence[sentence, sources.item(original)].append((original, (similarity - CHANCE) * words))

    def support(match: Match) -> float:
        # By the original, so that a set phrase counts once however often the document repeats it.
        best: dict[int, float] = {}
        source = sources.item(match.original)
        for sentence in range(match.sentence - REACH, match.sentence + REACH + 1):
            found = evidence.get((sentence, source), ())
            if near := [pair for pair in found if abs(pair[0] - match.original) <= SOURCE_REACH]:
                original, weight = max(near, key=lambda pair: pair[1])
                best[original] = max(weight, best.get(original, 0))
        return sum(best.values())

    supported = [(match, total) for match in matches if (total := support(match)) >= ENOUGH_EVIDENCE]
    supported.sort(key=lambda pair: (pair[0].sentence, -round(pair[0].similarity, 3), -pair[1], pair[0].original))
    return [match for match, _ in supported]


def _alike(corpus: Corpus, own: Ints, theirs: Ints) -> list[Match]:
    similarities = likeness(corpus, own, theirs) @ WEIGHTS
    kept = similarities > CHANCE
    return list(map(Match, own[kept].tolist(), theirs[kept].tolist(), similarities[kept].tolist()))


def _neighbours(corpus: Corpus, matches: list[Match]) -> tuple[Ints, Ints]:
    """The pairs just before and after the matches. The postings miss those whose rare words were all replaced."""
    known = {match[:2] for match in matches}
    pairs = np.array(list(known), np.int64).reshape(-1, 2)
    beside = np.clip([pairs - 1, pairs + 1], 0, corpus.size - 1)
    beside = beside[(corpus.source_of[beside] == corpus.source_of[pairs]).all(axis=2)]
    new = np.array(sorted(set(map(tuple, beside.tolist())) - known), np.int64).reshape(-1, 2)
    return new[:, 0], new[:, 1]
