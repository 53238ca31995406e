"""TS-SS and its rivals, over whole arrays. All but cosine are distances: lower is closer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ts_ss_qa.arrays import Floats

# The paper widens every angle by this, so that parallel vectors still span a triangle.
MINIMUM_ANGLE = float(np.radians(10))
# In a ranking no vector counts as shorter than this share of the question's: the triangle vanishes with its side.
SHORTEST_SHARE = 0.5


class Geometry(NamedTuple):
    """Pairs of vectors, reduced to all that TS-SS needs. The three arrays broadcast together."""

    cosine: Floats  # 0 where either vector is zero
    length_a: Floats
    length_b: Floats

    @classmethod
    def from_dots(cls, dots: Floats, length_a: Floats, length_b: Floats) -> "Geometry":
        product = length_a * length_b
        # Rounding can put the cosine of parallel vectors just above 1, where arccos is NaN.
        return cls(np.clip(dots / np.where(product > 0, product, 1), -1, 1), length_a, length_b)

    @classmethod
    def paired(cls, a: Floats, b: Floats) -> "Geometry":
        """Each vector of `a` with the one at the same place in `b`, along the last axis."""
        return cls.from_dots(np.vecdot(a, b), length(a), length(b))

    @classmethod
    def crossed(cls, a: Floats, b: Floats) -> "Geometry":
        """Every row of `a` with every row of `b`."""
        return cls.from_dots(a @ b.T, length(a)[:, None], length(b))

    @property
    def empty(self) -> np.ndarray:
        return self.length_a * self.length_b == 0

    @property
    def angle(self) -> Floats:
        return np.arccos(self.cosine)

    @property
    def euclidean(self) -> Floats:
        # This form of the law of cosines cannot round to below zero.
        return np.sqrt((self.length_a - self.length_b) ** 2 + 2 * self.length_a * self.length_b * (1 - self.cosine))

    @property
    def triangle(self) -> Floats:
        return self.length_a * self.length_b * np.sin(self.angle + MINIMUM_ANGLE) / 2

    @property
    def sector(self) -> Floats:
        return (self.euclidean + np.abs(self.length_a - self.length_b)) ** 2 * (self.angle + MINIMUM_ANGLE) / 2

    @property
    def ts_ss(self) -> Floats:
        """The paper's value."""
        return self.triangle * self.sector

    @property
    def ranking_ts_ss(self) -> Floats:
        """TS-SS from `a`, made safe to rank `b` by.

        The paper's value calls a tiny vector close to everything, and falls again as vectors turn opposite. Here a
        tiny one is stretched, the triangle stops at its largest, and a zero vector is infinitely far.
        """
        safe = self._replace(length_b=np.maximum(self.length_b, SHORTEST_SHARE * self.length_a))
        triangle = safe._replace(cosine=np.maximum(self.cosine, float(np.sin(MINIMUM_ANGLE)))).triangle
        return np.where(self.empty, np.inf, triangle * safe.sector)


def length(vectors: Floats) -> Floats:
    return np.sqrt(np.vecdot(vectors, vectors))


def unit(vectors: Floats) -> Floats:
    """The vectors at length one. A zero vector stays zero."""
    lengths = length(vectors)[..., None]
    return vectors / np.where(lengths > 0, lengths, 1)


def manhattan(a: Floats, b: Floats) -> Floats:
    return np.abs(a - b).sum(axis=-1)


def ts_ss(a: ArrayLike, b: ArrayLike) -> Floats:
    """TS-SS as Heidarian and Dinneen (2016) define it, along the last axis: a number for two vectors."""
    return Geometry.paired(np.asarray(a, np.float64), np.asarray(b, np.float64)).ts_ss
