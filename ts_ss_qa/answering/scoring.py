"""Every sentence against every question, by one measure. Scores are (questions, sentences)."""

import numpy as np

from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.arrays import Floats, Ints
from ts_ss_qa.metrics import Geometry, manhattan
from ts_ss_qa.results import Method

SATURATION = 1.2  # BM25's k1
LENGTH_PENALTY = 0.75  # BM25's b
ROWS_AT_ONCE = 4096  # bounds the matrix of differences


def add_up(queries: Queries, words: Ints, columns: Ints, values: np.ndarray, width: int) -> Floats:
    """Sum the values, each times its word's weight, into (questions, width)."""
    cells = queries.owners[words] * width + columns
    sums = np.bincount(cells, values * queries.weights[words], queries.count * width)
    return sums.reshape(queries.count, width).astype(np.float32)


def bm25(queries: Queries) -> Floats:
    lengths, counts = queries.corpus.postings.lengths, queries.hit_counts
    relative_lengths = lengths[queries.hit_sentences] / max(lengths.sum() / max(len(lengths), 1), 1)
    gains = counts * (SATURATION + 1) / (counts + SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relative_lengths))
    return add_up(queries, queries.hit_words, queries.hit_sentences, gains, len(lengths))


def measure(queries: Queries, method: Method) -> tuple[Floats, Floats]:
    """A plain measure's values, and the merits to rank by: higher is better, and -inf is never listed."""
    if method == "bm25":
        values = bm25(queries)
        return values, np.where(values > 0, values, -np.inf)
    corpus = queries.corpus
    asked, sentences = queries.mean_vectors(corpus.vectors), corpus.embedding.mean(np.arange(corpus.size))
    geometry = Geometry.crossed(asked, sentences)
    if method == "manhattan":
        values = np.zeros_like(geometry.cosine)
        for at in range(0, corpus.size, ROWS_AT_ONCE):
            rows = slice(at, at + ROWS_AT_ONCE)
            values[:, rows] = [manhattan(vector, sentences[rows]) for vector in asked]
    else:
        values = getattr(geometry, "ranking_ts_ss" if method == "tsss" else method)
    return values, np.where(geometry.empty, -np.inf, values if method == "cosine" else -values)
