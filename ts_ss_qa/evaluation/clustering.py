"""Which measure best groups texts by topic: the experiment of the TS-SS paper, on any labelled texts."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

import numpy as np
from gensim.matutils import corpus2csc
from gensim.models import TfidfModel
from scipy import sparse
from scipy.spatial.distance import cdist

from ts_ss_qa.arrays import Floats, Ints, offsets
from ts_ss_qa.duplicates.sheets import Column, read_sheet
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index import postings
from ts_ss_qa.index.embedding import Embedding
from ts_ss_qa.metrics import Geometry
from ts_ss_qa.text.languages import detect
from ts_ss_qa.vectors import Vectors

Points: TypeAlias = np.ndarray | sparse.csr_array  # a row a text

# `tsss` is the paper's formula, and `tsss-guarded` the one that `ask` ranks by.
MEASURES = ("tsss", "tsss-guarded", "cosine", "euclidean", "manhattan")
SEEDS = 5  # one run of k-means is too much a matter of luck
MOST_ROUNDS = 30  # means minimise only Euclidean distance, so under another measure k-means may never settle
MOST_PROBES = 2000  # texts whose neighbour is sought: an accuracy to about 0.01, in time linear in the set
PROBES_AT_ONCE = 250  # bounds the matrix of distances


class Topics(NamedTuple):
    texts: list[str]
    labels: Ints  # (texts,) numbered from 0


class Scores(NamedTuple):
    features: str
    measure: str
    purity: float  # the mean over the seeds
    purity_deviation: float
    neighbour_accuracy: float


def read_topics(path: str, *, limit: int | None = None, encoding: str | None = None) -> Topics:
    sheet = read_sheet(path, (Column("label", ("label",)), Column("text", ("text",))), encoding=encoding)
    rows = sheet.sound_rows(None)
    for row in rows:
        if not row.cells[0]:
            raise sheet.error(row, "the text has no label.")
    # At random, since a set is often sorted by label.
    rows = [rows[at] for at in np.sort(np.random.default_rng(0).permutation(len(rows))[:limit])]
    names, labels = np.unique([row.cells[0] for row in rows], return_inverse=True)
    if not 2 <= len(names) < len(rows):
        raise TsqaError(f"{path}: clustering needs at least two labels, and more texts than labels.")
    return Topics([row.cells[1] for row in rows], labels)


def evaluate(
    topics: Topics, vectors: Vectors, measures: Sequence[str], on_progress: Callable[[int, int], None]
) -> list[Scores]:
    if unknown := [measure for measure in measures if measure not in MEASURES]:
        raise TsqaError(f"the method {unknown[0]} does not cluster texts. Choose from {', '.join(MEASURES)}.")
    labels, scores = topics.labels, []
    runs = list(product(_features(topics.texts, vectors).items(), measures))
    for (features, points), measure in runs:
        space = Space(points, measure)
        purities = [purity(space.clusters(int(labels.max()) + 1, seed), labels) for seed in range(SEEDS)]
        probes = np.random.default_rng(0).permutation(len(labels))[:MOST_PROBES]
        accuracy = np.mean(labels[space.neighbours(probes)] == labels[probes])
        scores.append(Scores(features, measure, float(np.mean(purities)), float(np.std(purities)), float(accuracy)))
        on_progress(len(scores), len(runs))
    return scores


def purity(clusters: Ints, labels: Ints) -> float:
    """The share of texts that have the commonest label of their cluster."""
    return sum(int(np.bincount(labels[clusters == cluster]).max()) for cluster in np.unique(clusters)) / len(labels)


def _features(texts: list[str], vectors: Vectors) -> dict[str, Points]:
    """Neither is brought to unit length, where TS-SS, cosine and Euclidean distance would all agree."""
    joined = "\n".join([*texts, ""])
    index = postings.Postings(postings.build(joined, offsets([len(text) + 1 for text in texts]), detect(joined)))
    bags = []
    for words in np.split(index.token_words, index.bounds[1:-1]):
        terms, counts = np.unique(index.word_terms[words[~index.stops[words]]], return_counts=True)
        bags.append(list(zip(terms.tolist(), counts.tolist(), strict=True)))
    weighted = TfidfModel(bags, normalize=False)[bags]
    return {
        "tfidf": sparse.csr_array(corpus2csc(weighted, len(index.idf), num_docs=len(bags)).T),
        "vectors": Embedding(index, vectors).mean(np.arange(len(texts))).astype(np.float64),
    }


class Space:
    """Texts as points, with one measure between them."""

    def __init__(self, points: Points, measure: str) -> None:
        self.points, self.measure = points, measure
        self._lengths = _lengths(points)
        self._by_term = None if isinstance(points, np.ndarray) else points.tocsc()

    def clusters(self, count: int, seed: int) -> Ints:
        """k-means, from a random partition: single sparse texts as first centres draw everything to the shortest."""
        texts = np.arange(len(self._lengths))
        clusters = np.random.default_rng(seed).permutation(texts) % count
        for _ in range(MOST_ROUNDS):
            _, members, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
            centres = _dense(sparse.csr_array((1 / sizes[members], (members, texts))) @ self.points)
            geometry = Geometry.from_dots(self.points @ centres.T, self._lengths[:, None], _lengths(centres))
            clusters = (self._manhattan(centres) if self.measure == "manhattan" else self._by(geometry)).argmin(1)
            if np.array_equal(clusters, members):
                break
        return clusters

    def neighbours(self, probes: Ints) -> Ints:
        """The nearest other text to each."""
        found = []
        for own in np.array_split(probes, len(probes) // PROBES_AT_ONCE + 1):
            if self.measure == "manhattan":
                distances = self._manhattan(self.points[own]).T
            else:
                dots = _dense(self.points @ self.points[own].T).T
                distances = self._by(Geometry.from_dots(dots, self._lengths[own, None], self._lengths))
            # A text without words would be everyone's neighbour under TS-SS.
            distances[:, self._lengths == 0] = np.inf
            distances[np.arange(len(own)), own] = np.inf
            found.append(distances.argmin(1))
        return np.concatenate(found)

    def _by(self, geometry: Geometry) -> Floats:
        if self.measure == "cosine":
            return -geometry.cosine
        return getattr(geometry, {"tsss": "ts_ss", "tsss-guarded": "ranking_ts_ss"}.get(self.measure, self.measure))

    def _manhattan(self, others: Points) -> Floats:
        """(texts, others)"""
        if self._by_term is None:
            return cdist(self.points, others, "cityblock")
        # Between weights that are never negative, |a - b| = a + b - 2 min(a, b), and only shared terms have a min.
        rows, shared = sparse.csr_array(others), []
        for first, end in pairwise(rows.indptr):
            terms, weights = rows.indices[first:end], rows.data[first:end]
            held = self._by_term[:, terms]
            least = np.minimum(held.data, np.repeat(weights, np.diff(held.indptr)))
            shared.append(np.bincount(held.indices, least, len(self._lengths)))
        return self.points.sum(axis=1)[:, None] + rows.sum(axis=1) - 2 * np.transpose(shared)


def _lengths(points: Points) -> Floats:
    return np.sqrt((points * points).sum(axis=1))


def _dense(points: Points) -> np.ndarray:
    return points if isinstance(points, np.ndarray) else points.toarray()
