"""Who is near whom, where all the distances are at hand in a matrix."""

from collections.abc import Callable

import numpy as np

from ...numerics import Floats, Integers, Mask, remember


class MatrixIndex:
    """It answers the same questions as `PointIndex`."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self.places = np.arange(len(matrix))

    @remember(last=3)
    def k_distances(self, k: int) -> Floats:
        if k > len(self.matrix):
            return np.full(len(self.matrix), np.inf)
        return np.partition(self.matrix, k - 1, axis=1)[:, k - 1].copy()

    def within(self, reach: float, min_points: int) -> "MatrixNeighborhoods":
        return MatrixNeighborhoods(self.matrix <= reach, self.k_distances(min_points) <= reach)


class MatrixNeighborhoods:
    def __init__(self, is_near: Mask, is_core: Mask) -> None:
        self._is_near, self.is_core = is_near, is_core

    def around(self, sources: Integers, is_wanted: Callable[[Integers], Mask]) -> Integers:
        near = np.flatnonzero(self._is_near[sources].any(axis=0))
        return near[is_wanted(near)]
