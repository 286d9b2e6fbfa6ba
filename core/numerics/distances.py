"""Distances, and the order of neighbors: the nearer first, and of equals the lower index."""

import math
import operator
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from .arrays import Floats
from .parallel import slices

Number = TypeVar("Number", float, Floats)
MANHATTAN, EUCLIDEAN = 1, 2  #: The power of the norm.


def distance(a: Sequence[float], b: Sequence[float], power: int) -> float:
    return math.dist(a, b) if power == EUCLIDEAN else math.fsum(map(abs, map(operator.sub, a, b)))


def distances(points: Floats, query: Sequence[float], power: int) -> Floats:
    return np.asarray(np.linalg.norm(points - query, power, axis=1))


def rounded(value: Number) -> Number:
    """To about 11 digits, so that what is equal on paper, as 0.3 − 0.2 and 0.2 − 0.1, ties."""
    stretched = value * (2.0**17 + 1)  # Veltkamp's split, which drops the last 17 bits.
    return stretched - (stretched - value)


class Neighbor(NamedTuple):
    """Neighbors compare as tuples."""

    rank: float  #: The rounded distance.
    number: int  #: The point's index.
    distance: float

    @classmethod
    def at(cls, distance: float, index: int) -> "Neighbor":
        return cls(rounded(distance), index, distance)


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """(k, n) By direct differences."""
    squares = np.zeros((len(centroids), len(points)))
    width = max(_FEW_CELLS // max(squares.size, 1), 1)
    for columns in slices(points.shape[1], width):
        offsets = points.T[columns, None, :] - centroids.T[columns, :, None]
        squares += np.square(offsets, out=offsets).sum(axis=0)
    return squares


_FEW_CELLS = 2**16
