"""Clusters as the matrix of the distances between them, for complete and average linkage."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...numerics import Floats, Integers, checkpoint, in_blocks
from .merging import Clusters

_BLOCK = 64


class Matrix(Clusters):
    """All the gaps. Those of a merged cluster follow from its two parts' (Lance and Williams)."""

    fullest_to_pack = 0.4

    def __init__(self, points: Floats, linkage: str) -> None:
        from scipy.spatial.distance import cdist

        super().__init__(len(points), linkage)
        points = np.ascontiguousarray(points)
        self._absent = np.zeros(len(points))  # Infinite for an empty slot.
        self._matrix = _symmetric(
            len(points), lambda start, stop: cdist(points[start:stop], points[start:])
        )

    def _joined(self, a: Floats, b: Floats, gone: Any, kept: Any) -> Floats:
        """The gaps from some others to a merged cluster, given theirs to its two parts."""
        if self._linkage == "complete":
            return np.maximum(a, b)
        size_a, size_b = self._sizes[gone], self._sizes[kept]
        return np.asarray((size_a * a + size_b * b) / (size_a + size_b))

    def _gaps(self, slot: int) -> Floats:
        gaps: Floats = self._matrix[slot] + self._absent
        return gaps

    def _all_nearest(self) -> tuple[Integers, Floats]:
        parts = in_blocks(lambda block: self._matrix[block].argmin(axis=1), len(self), 4 * _BLOCK)
        nearest = np.concatenate(parts)
        return nearest, self._matrix[np.arange(len(self)), nearest]

    def _combine(self, gone: int, kept: int) -> None:
        matrix = self._matrix
        row = self._joined(matrix[gone], matrix[kept], gone, kept)
        matrix[kept] = matrix[:, kept] = row
        self._absent[gone] = np.inf

    def _keep(self, slots: Integers) -> None:
        self._matrix, self._absent = self._matrix[np.ix_(slots, slots)], self._absent[slots]

    def _combine_all(self, gone: Integers, used: Integers) -> None:
        matrix, kept = self._matrix, used[: len(gone)]

        def part(start: int, stop: int) -> Floats:
            """First the rows merge, and then the columns."""
            rows = matrix[used[start:stop]]
            a, b = gone[start:stop], kept[start:stop]
            merging = rows[: len(a)]
            merging[:] = self._joined(matrix[a], merging, a[:, None], b[:, None])
            gaps, a, b = rows.take(used[start:], axis=1), gone[start:], kept[start:]
            merging = gaps[:, : len(a)]
            merging[:] = self._joined(rows.take(a, axis=1), merging, a, b)
            return gaps

        self._matrix, self._absent = _symmetric(len(used), part), self._absent[used]


def _symmetric(side: int, part: Callable[[int, int], Floats]) -> Floats:
    """A matrix with an infinite diagonal, whose [start:stop, start:] is `part(start, stop)`.

    It is symmetric to the last digit, or a chain of nearest neighbors could run in a circle.
    """
    matrix = np.empty((side, side))

    def fill(first: int, block: slice) -> None:
        start, stop = first + block.start, first + block.stop
        gaps = part(start, stop)
        corner = gaps[:, : stop - start]
        corner[:] = np.minimum(corner, corner.T)
        matrix[start:stop, start:], matrix[start:, start:stop] = gaps, gaps.T

    for first in range(0, side, 16 * _BLOCK):
        checkpoint()
        in_blocks(partial(fill, first), min(16 * _BLOCK, side - first), _BLOCK)
    np.fill_diagonal(matrix, np.inf)
    return matrix
