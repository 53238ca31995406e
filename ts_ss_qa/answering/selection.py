"""The best columns of each row of scores."""

import numpy as np

from ts_ss_qa.arrays import Floats, Ints
from ts_ss_qa.index.corpus import Corpus


def best(scores: Floats, count: int) -> Ints:
    """(rows, at most count), the highest first, and the earlier of two equals."""
    rows, width = scores.shape
    if count >= width:
        return np.argsort(-scores, axis=1, kind="stable")
    # Partitioning alone would break ties at the cut by chance.
    cut = np.partition(scores, width - count, axis=1)[:, width - count, None]
    above, level = scores > cut, scores == cut
    room = count - above.sum(axis=1, keepdims=True)
    columns = np.nonzero(above | level & (level.cumsum(axis=1, dtype=np.int32) <= room))[1].reshape(rows, count)
    order = np.argsort(-np.take_along_axis(scores, columns, 1), axis=1, kind="stable")
    return np.take_along_axis(columns, order, 1)


def rule_out(corpus: Corpus, scores: Floats) -> Floats:
    """Give -inf to headings, and to every copy of a sentence but the best placed."""
    scores = np.where(corpus.answerable, scores, -np.inf)
    if len(copies := corpus.repeated):
        fingerprints = corpus.postings.fingerprints[copies]
        new = np.append(True, fingerprints[1:] != fingerprints[:-1])
        firsts, groups = np.flatnonzero(new), np.cumsum(new) - 1
        own = scores[:, copies]
        leads = own == np.maximum.reduceat(own, firsts, axis=1)[:, groups]
        winners = np.minimum.reduceat(np.where(leads, copies, corpus.size), firsts, axis=1)
        scores[:, copies] = np.where(copies == winners[:, groups], own, -np.inf)
    return scores
