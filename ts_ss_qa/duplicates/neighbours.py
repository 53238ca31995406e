"""Each vector's nearest few, without comparing all pairs."""

from collections.abc import Iterator

import numpy as np

from ts_ss_qa.arrays import Floats, Ints, offsets, sum_rows
from ts_ss_qa.metrics import unit

LARGEST_CELL = 4096  # vectors that are all compared with each other: a 64 MB matrix
VECTORS_PER_CENTRE = 200
CELLS_PER_VECTOR = 3  # so that two neighbours on either side of a border still meet
SAMPLES_PER_CENTRE = 30
REFINEMENTS = 3  # of k-means; the cells need only be roughly even


def near_pairs(vectors: Floats, count: int, least: float) -> Ints:
    """(pairs, 2) each unit vector with up to `count` of its nearest, at a cosine of `least` or more. Lower first."""
    found = [part for cell in _cells(vectors) for part in _nearest_within(vectors, cell, count, least)]
    if not found:
        return np.zeros((0, 2), np.int64)
    owners, others, cosines = map(np.concatenate, zip(*found, strict=True))
    distinct = np.unique(owners * len(vectors) + others, return_index=True)[1]
    order = distinct[np.lexsort((-cosines[distinct], owners[distinct]))]
    owners, others = owners[order], others[order]
    kept = np.arange(len(owners)) - np.searchsorted(owners, owners) < count
    return np.unique(np.sort(np.column_stack((owners[kept], others[kept]))), axis=0)


def _cells(vectors: Floats) -> Iterator[Ints]:
    if len(vectors) <= LARGEST_CELL:
        yield np.arange(len(vectors))
        return
    count = len(vectors) // VECTORS_PER_CENTRE
    sample = vectors[np.random.default_rng(0).choice(len(vectors), count * SAMPLES_PER_CENTRE, replace=False)]
    centres = sample[:count]
    for _ in range(REFINEMENTS):
        nearest = _nearest_centres(sample, centres, 1)
        order = np.argsort(nearest)
        centres = unit(sum_rows(sample, order, nearest[order], count))
    nearest = _nearest_centres(vectors, centres, CELLS_PER_VECTOR)
    members = np.argsort(nearest, kind="stable") // CELLS_PER_VECTOR
    for centre, cell in zip(centres, np.split(members, offsets(np.bincount(nearest))[1:-1]), strict=False):
        # Questions from one template crowd a cell. In this order, near ones mostly stay together when it is cut.
        crowded = len(cell) > LARGEST_CELL
        ordered = cell[np.argsort(vectors[cell] @ centre)] if crowded else cell
        yield from np.array_split(ordered, len(cell) // LARGEST_CELL + 1)


def _nearest_centres(vectors: Floats, centres: Floats, count: int) -> Ints:
    """(vectors * count,)"""
    parts = (vectors[at : at + LARGEST_CELL] @ centres.T for at in range(0, len(vectors), LARGEST_CELL))
    return np.concatenate([np.column_stack([best for best, _ in _largest(part, count)]).ravel() for part in parts])


def _nearest_within(vectors: Floats, cell: Ints, count: int, least: float) -> Iterator[tuple[Ints, Ints, Floats]]:
    if len(cell) < 2:
        return
    members = vectors[cell]
    cosines = members @ members.T
    np.fill_diagonal(cosines, -np.inf)
    for best, values in _largest(cosines, count):
        near = values >= least
        yield cell[near], cell[best[near]], values[near]


def _largest(matrix: Floats, count: int) -> Iterator[tuple[Ints, Floats]]:
    """Each row's largest, then its next, overwriting them. For a few, this is much faster than argpartition."""
    rows = np.arange(len(matrix))
    for _ in range(count):
        best = matrix.argmax(1)
        yield best, matrix[rows, best]
        matrix[rows, best] = -np.inf
