"""Finding each point's nearest other points, exactly."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Integers, checkpoint, in_blocks

_TREE_COLUMNS = 8  # With more columns than this, a tree is slower than measuring every pair.
_BLOCK_CELLS = 2**19
_ROWS_BETWEEN_CHECKS = 2000
#: ‖x‖² − 2x·y + ‖y‖² has lost half of its digits where it is below this share of ‖x‖².
_DOUBTFUL = 1e-8


class Neighbors(NamedTuple):
    """Each point's nearest other points, the nearest first."""

    positions: Integers  #: (n, k)
    distances: Floats  #: (n, k)


Search = Callable[[Integers, int], Neighbors]  #: For these points, so many neighbors.


def nearest_neighbors(points: Floats, count: int) -> Neighbors:
    """The `count` nearest others of each of (n, d) `points`."""
    # Around the median, a far outlier does not cost the other rows their digits.
    centered = np.ascontiguousarray(points - np.median(points, axis=0))
    unit = 2.0 ** math.frexp(np.abs(centered).max())[1]  # Squares neither overflow nor vanish.
    centered /= unit
    rows = len(points)
    positions, distances = np.empty((rows, count), np.int32), np.empty((rows, count))
    search = (by_tree if points.shape[1] <= _TREE_COLUMNS else _by_all_pairs)(centered)
    for start in range(0, rows, _ROWS_BETWEEN_CHECKS):
        checkpoint(start / rows)
        queries = np.arange(start, min(start + _ROWS_BETWEEN_CHECKS, rows))
        positions[queries], distances[queries] = search(queries, count)
    return Neighbors(positions, distances * unit)


def by_tree(points: Floats, for_few: bool = False) -> Search:
    """`for_few` queries, a rougher tree is made in half the time."""
    from scipy.spatial import KDTree

    tree = (
        KDTree(points, 64, compact_nodes=False, balanced_tree=False) if for_few else KDTree(points)
    )

    def search(queries: Integers, count: int) -> Neighbors:
        distances, positions = map(np.asarray, tree.query(points[queries], count + 1))
        # Among equal rows, a point need not come first in its own list, or come at all.
        is_other = positions != queries[:, None]
        is_other[is_other.all(axis=1), -1] = False
        return Neighbors(*(each[is_other].reshape(-1, count) for each in (positions, distances)))

    return search


def _by_all_pairs(points: Floats) -> Search:
    from scipy.spatial.distance import cdist

    lengths = np.einsum("ij,ij->i", points, points)

    def of_block(own: Integers, count: int) -> tuple[Integers, Floats]:
        nearest, squares = _least((-2 * points[own]) @ points.T + lengths, own, count)
        squares += lengths[own, None]
        # Close pairs, such as equal rows or a tight group far out, are measured directly.
        is_doubtful = squares < _DOUBTFUL * lengths[own, None]
        lost = is_doubtful.all(axis=1)
        direct = cdist(points[own[lost]], points, "sqeuclidean")
        nearest[lost], squares[lost] = _least(direct, own[lost], count)
        for line in np.flatnonzero(is_doubtful.any(axis=1) & ~lost):
            squares[line] = cdist(points[own[line], None], points[nearest[line]], "sqeuclidean")
        order = np.lexsort((nearest, squares))
        return np.take_along_axis(nearest, order, 1), np.take_along_axis(squares, order, 1)

    def search(queries: Integers, count: int) -> Neighbors:
        block = max(_BLOCK_CELLS // len(points), 64)
        parts = in_blocks(lambda some: of_block(queries[some], count), len(queries), block)
        positions, squares = map(np.vstack, zip(*parts, strict=True))
        return Neighbors(positions, np.sqrt(squares))

    return search


def _least(squares: Floats, own: Integers, count: int) -> tuple[Integers, Floats]:
    """Where the `count` least of each line are, and what they are, leaving out its `own` point."""
    squares[np.arange(len(own)), own] = np.inf
    nearest = np.argpartition(squares, count - 1, axis=1)[:, :count]
    return nearest, np.take_along_axis(squares, nearest, 1)
