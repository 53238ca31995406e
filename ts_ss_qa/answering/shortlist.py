"""The sentences worth reading: TS-SS and BM25, fused with what the neighbours and headings say."""

from typing import NamedTuple

import numpy as np

from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.scoring import add_up, bm25
from ts_ss_qa.answering.selection import best, rule_out
from ts_ss_qa.arrays import Flags, Floats, Ints
from ts_ss_qa.metrics import Geometry

# From a softmax regression on the reader's training sets, so that a score is the log of a rough probability.
# Those sets have few headings, so the last two were set by trial on manuals.
WEIGHTS = {
    "bm25": 0.3,
    "cover": 1.45,
    "pairs": 0.2,
    "previous": 1.1,
    "next": 0.45,
    "block": 0.95,
    "heading": 1.2,
    "parent": 0.3,
}
TSSS_WEIGHT = 2.3
LENGTH_WEIGHT = 0.5

# Embedding is the slow step, so in a larger corpus only the best by their words are embedded.
EMBED_ALL_UP_TO = 2000
EMBEDDED = 200
# The shortlist is as long as the question is hard: it ends where the score has fallen this far.
SHORTEST, LONGEST = 5, 30
MARGIN = 4.5
FARTHEST = 2.0  # the TS-SS of unit vectors that are well past a right angle


class Shortlist(NamedTuple):
    """Pairs of a question and a sentence, by question and then best first."""

    questions: Ints  # (pairs,)
    sentences: Ints  # (pairs,)
    scores: Floats  # (pairs,)
    signals: Floats  # (pairs, signals) what the scores were made from
    spare: Flags  # (pairs,) listed only because a long list was asked for

    def signal(self, name: str) -> Floats:
        return self.signals[:, (*WEIGHTS, "nearness", "length").index(name)]

    @property
    def firsts(self) -> Ints:
        """(pairs,) the best pair of each one's question."""
        return np.searchsorted(self.questions, self.questions)

    @property
    def behind(self) -> Floats:
        """(pairs,) the score less the best of its question."""
        return self.scores - self.scores[self.firsts]


def shortlist(queries: Queries, at_least: int = SHORTEST) -> Shortlist:
    corpus = queries.corpus
    signals = word_signals(queries)
    by_words = rule_out(
        corpus, sum((WEIGHTS[name] * values for name, values in signals.items()), np.zeros(1, np.float32))
    )
    pool: Ints
    if corpus.size <= EMBED_ALL_UP_TO:
        pool = np.broadcast_to(np.arange(corpus.size), by_words.shape)
    else:
        pool = best(by_words, max(EMBEDDED, at_least))
    nearness = _nearness(queries, pool)
    lengths = np.log1p(corpus.postings.lengths[pool], dtype=np.float32)
    scores = np.take_along_axis(by_words, pool, 1) + TSSS_WEIGHT * nearness + LENGTH_WEIGHT * lengths

    chosen = best(scores, max(LONGEST, at_least))
    scores = np.take_along_axis(scores, chosen, 1)
    places = np.arange(chosen.shape[1])
    earned = (scores >= scores[:, :1] - MARGIN) & (places < LONGEST) | (places < SHORTEST)
    has_words = np.diff(queries.bounds)[:, None] > 0
    questions, ranks = np.nonzero((earned | (places < at_least)) & np.isfinite(scores) & has_words)
    cells = questions, chosen[questions, ranks]
    columns = [values[questions, pool[cells]] for values in signals.values()] + [nearness[cells], lengths[cells]]
    return Shortlist(questions, pool[cells], scores[questions, ranks], np.stack(columns, 1), ~earned[questions, ranks])


def word_signals(queries: Queries) -> dict[str, Floats]:
    """Each is (questions, sentences): the weight of the question's words that some part of the text holds."""
    corpus = queries.corpus
    words, sentences, strengths = queries.hit_words, queries.hit_sentences, queries.hit_strengths
    blocks = len(corpus.block_bounds) - 1

    def lent_to(neighbours: Ints) -> Floats:
        """The words that a sentence lacks and its neighbour has."""
        lent = np.maximum(strengths - queries.strength_in(words, neighbours), 0)
        return add_up(queries, words, neighbours, lent, corpus.size + 1)[:, :-1]

    cover = add_up(queries, words, sentences, strengths, corpus.size + 1)
    block_words, block_numbers, block_strengths = queries.block_hits
    signals = {
        "bm25": bm25(queries),
        "cover": cover[:, :-1],
        "pairs": add_up(queries, words, sentences, queries.hit_paired, corpus.size),
        "previous": lent_to(corpus.next[sentences]),
        "next": lent_to(corpus.previous[sentences]),
        "block": add_up(queries, block_words, block_numbers, block_strengths, blocks).take(corpus.block_of, 1),
        "heading": cover.take(corpus.heading[:-1], 1),
        "parent": cover.take(corpus.heading[corpus.heading[:-1]], 1),
    }
    # Between the raw sums, which overrate long questions, and shares, which overrate short ones.
    scale = (queries.totals[:, None] ** -0.5).astype(np.float32)
    return {name: values * scale for name, values in signals.items()}


def _nearness(queries: Queries, pool: Ints) -> Floats:
    """(questions, pool) minus TS-SS."""
    corpus = queries.corpus
    asked = queries.weighted_vectors(corpus.vectors)
    if pool.shape[1] == corpus.size <= EMBED_ALL_UP_TO:
        geometry = Geometry.crossed(asked, corpus.embedding.weighted(np.arange(corpus.size)))
    else:
        geometry = Geometry.paired(asked[:, None], corpus.embedding.weighted(pool))
    return -np.minimum(geometry.ranking_ts_ss, FARTHEST)
