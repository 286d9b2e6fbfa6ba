"""Which cluster each point is in, kept up to date without looking at every point every time."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..parallel import in_blocks
from .nearest import Labels
from .space import Space

_CELLS_PER_BLOCK = 2**16
# A running total keeps the rounding errors of its largest value, so once it has shrunk by this
# factor it is counted afresh.
_RECOUNT_BELOW = 1e-3


class _Tally(NamedTuple):
    sizes: Integers  #: (k,)
    sums: Floats  #: (k, d) Of the points, measured from the space's origin.
    squares: float  #: The sum of squared distances to the centroids, by direct differences.


class Assignment:
    """The points, each in a cluster, with the clusters' sizes, sums and cost.

    It never changes an array in place, so a shallow copy can go its own way.
    """

    sizes: Integers
    _sums: Floats
    _squares: float
    _largest_squares: float

    def __init__(self, space: Space, centroids: Floats) -> None:
        self._space = space
        self._centroids = centroids
        self._nearest = space.nearest(centroids)
        self._count_afresh()

    @property
    def inertia(self) -> float:
        return self._squares * self._space.cost_per_square

    def means(self, if_empty: Floats) -> Floats:
        sizes = self.sizes[:, None]
        means = self._sums / np.maximum(sizes, 1) + self._space.origin
        return np.where(sizes > 0, self._space.as_centroids(means, if_flat=if_empty), if_empty)

    def move_centroids(self, centroids: Floats) -> None:
        """Put the centroids elsewhere. Each point stays in its cluster."""
        moves, sizes = centroids - self._centroids, self.sizes[:, None]
        offsets = self._sums - sizes * (self._centroids - self._space.origin)
        self._centroids = centroids
        self._add_to_squares(float((moves * (sizes * moves - 2 * offsets)).sum()))

    def assign_to_nearest(self) -> int:
        """Assign every point to its nearest centroid, and return how many changed cluster."""
        nearest = self._space.nearest(self._centroids, self._nearest)
        rows = np.flatnonzero(nearest.labels != self._labels)
        left, joined = self._labels[rows], nearest.labels[rows]
        weights = None if self._space.weights is None else self._space.weights[rows]
        self._nearest = nearest
        if len(rows):
            points = self._space.points.T.take(rows, axis=1).T
            gained, lost = self._tally(points, joined, weights), self._tally(points, left, weights)
            self.sizes = self.sizes + gained.sizes - lost.sizes
            self._sums = (self._sums + gained.sums - lost.sums) * (self.sizes > 0)[:, None]
            self._add_to_squares(gained.squares - lost.squares)
        return len(rows) if weights is None else int(weights.sum())

    def _add_to_squares(self, change: float) -> None:
        self._squares += change
        self._largest_squares = max(self._largest_squares, self._squares)
        if self._squares < _RECOUNT_BELOW * self._largest_squares:
            self._count_afresh()

    def _count_afresh(self) -> None:
        points, weights = self._space.points, self._space.weights
        self.sizes, self._sums, self._squares = self._tally(points, self._labels, weights)
        self._largest_squares = self._squares

    @property
    def _labels(self) -> Labels:
        return self._nearest.labels

    def _tally(self, points: Floats, labels: Labels, weights: Integers | None) -> _Tally:
        coordinates, origin = np.ascontiguousarray(self._centroids.T), self._space.origin
        columns, k = coordinates.shape

        def count(block: slice) -> _Tally:
            own, values = labels[block].astype(np.intp), points[block].T
            offsets = coordinates.take(own, axis=1, mode="clip")
            offsets -= values
            values = values - origin[:, None] if origin.any() else values
            times, weighted = None, offsets
            if weights is not None:
                times = weights[block].astype(float)
                values, weighted = values * times, offsets * times
            sizes = np.bincount(own, times, k).astype(np.intp, copy=False)
            if columns > k:
                sums = values @ (own[:, None] == np.arange(k)).astype(float)
            else:
                sums = np.array([np.bincount(own, column, k) for column in values], dtype=float)
            return _Tally(sizes, sums.T, float(np.vdot(weighted, offsets)))

        parts = in_blocks(count, len(labels), max(_CELLS_PER_BLOCK // columns, 64))
        return _Tally(*(sum(each[1:], each[0]) for each in zip(*parts, strict=True)))
