"""Clusters as their centroids, and distances that are worked out when they are needed."""

from typing import Any

import numpy as np

from ...numerics import Floats, Integers
from .merging import Clusters

_FEW_COLUMNS = 3
TREE_COLUMNS = 8  #: With more, a kd-tree rules out too few centroids to be of use.
_CANDIDATES = 12


def laid_out(points: Floats) -> Floats:
    """A copy, in the order in memory that `squares_from` is fastest with."""
    return np.array(points, order="C" if points.shape[1] > _FEW_COLUMNS else "F")


def squares_from(point: Floats, others: Floats) -> Floats:
    """Squared distances, by direct differences."""
    if len(point) > _FEW_COLUMNS:
        from scipy.spatial.distance import cdist

        return np.asarray(cdist(point[None], others, "sqeuclidean")[0])
    squares: Floats = others[:, 0] - point[0]
    squares *= squares
    for position in range(1, len(point)):
        column = others[:, position] - point[position]
        column *= column
        squares += column
    return squares


class Centroids(Clusters):
    """Ward's distance needs only sizes and centroids, so memory stays linear."""

    fullest_to_pack = 0.95

    def __init__(self, points: Floats) -> None:
        super().__init__(len(points), "ward")
        self._centroids = laid_out(points)
        self._halves = np.full(len(points), 0.5)  # 1 / 2n

    def _gaps(self, slot: int) -> Floats:
        squares = squares_from(self._centroids[slot], self._centroids)
        squares /= self._halves + self._halves[slot]
        return squares

    def _all_nearest(self) -> tuple[Integers, Floats]:
        """The best of the few closest centroids, if no farther one could be small enough to win."""
        from scipy.spatial import cKDTree

        centroids, halves, slots = self._centroids, self._halves, np.arange(len(self))
        if centroids.shape[1] > TREE_COLUMNS:
            return slots, np.zeros(len(self))
        tree: Any = cKDTree(centroids)
        distances, others = tree.query(centroids, _CANDIDATES, workers=-1)
        gaps = distances**2 / (halves[others] + halves[:, None])
        gaps[others == slots[:, None]] = np.inf
        best = gaps.argmin(axis=1)
        least = gaps[slots, best]
        is_sure = least <= distances[:, -1] ** 2 / (halves.max() + halves)
        return np.where(is_sure, others[slots, best], slots), least

    def _combine(self, gone: int | Integers, kept: int | Integers) -> None:
        size, columns = self._sizes[gone] + self._sizes[kept], self._centroids.T
        columns[:, kept] += (columns[:, gone] - columns[:, kept]) * (self._sizes[gone] / size)
        columns[:, gone] = np.inf
        self._halves[kept] = 0.5 / size

    def _keep(self, slots: Integers) -> None:
        self._centroids = laid_out(self._centroids[slots])
        self._halves = self._halves[slots]

    def _combine_all(self, gone: Integers, used: Integers) -> None:
        self._combine(gone, used[: len(gone)])
        self._keep(used)
