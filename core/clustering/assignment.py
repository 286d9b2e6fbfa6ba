"""Which cluster each point is in, kept up to date without looking at every point every time."""

import numpy as np

from ..arrays import Floats, Integers
from ..parallel import in_blocks
from .nearest import Labels
from .space import Space

_BLOCK = 2**15
# A running total keeps the rounding errors of its largest value, so once it has shrunk by this
# factor it is counted afresh.
_RECOUNT_BELOW = 1e-3


class Assignment:
    """The points, each assigned to its nearest centroid.

    A point's margin is how much farther its second nearest centroid is than its own. A move uses
    up at most the two longest centroid moves of it, so only points with no margin left can change.
    """

    def __init__(self, space: Space, centroids: Floats) -> None:
        self._space = space
        self._centroids = centroids
        self._labels, self._margins = space.labels_and_margins(centroids)
        self._used_up = 0.0
        self._sums: Floats | None = None  # A drag does not need them, so they wait for a move.
        self.sizes, self._squares = _tally(space.points, self._labels, centroids)
        self._largest_squares = self._squares

    @property
    def inertia(self) -> float:
        return self._squares * self._space.cost_per_square

    def means(self, if_empty: Floats) -> Floats:
        sizes = self.sizes[:, None]
        means = self._cluster_sums() / np.maximum(sizes, 1) + self._space.origin
        return np.where(sizes > 0, self._space.as_centroids(means, if_flat=if_empty), if_empty)

    def move_centroids(self, centroids: Floats) -> None:
        """Put the centroids elsewhere. Each point stays in its cluster."""
        moves, sizes = centroids - self._centroids, self.sizes[:, None]
        offsets = self._cluster_sums() - sizes * (self._centroids - self._space.origin)
        self._centroids = centroids
        self._add_to_squares(float((moves * (sizes * moves - 2 * offsets)).sum()))
        lengths = np.linalg.norm(moves / self._space.search.unit, axis=1)
        self._used_up += float(np.sort(lengths)[-2:].sum())

    def assign_to_nearest(self) -> int:
        """Assign every point to its nearest centroid, and return how many changed cluster."""
        due = np.flatnonzero(self._margins <= np.float32(min(self._used_up * (1 + 1e-6), 1e30)))
        if len(due) > len(self._labels) // 2:
            labels, self._margins = self._space.search.find(self._centroids)
            self._used_up = 0.0
            rows = np.flatnonzero(labels != self._labels)
            joined = labels[rows]
        else:
            labels, margins = self._space.search.find(self._centroids, due)
            self._margins[due] = margins + np.float32(self._used_up)
            differs = np.flatnonzero(labels != self._labels[due])
            rows, joined = due[differs], labels[differs]
        if len(rows):
            self._transfer(rows, joined)
        return len(rows)

    def _transfer(self, rows: Integers, joined: Labels) -> None:
        points, left, k = self._space.points.T.take(rows, axis=1).T, self._labels[rows], self._k
        gained, new_squares = _tally(points, joined, self._centroids)
        lost, old_squares = _tally(points, left, self._centroids)
        origin = self._space.origin
        sums = self._cluster_sums() + _sums(points, joined, k, origin)
        self.sizes = self.sizes + gained - lost
        self._sums = (sums - _sums(points, left, k, origin)) * (self.sizes > 0)[:, None]
        self._labels[rows] = joined
        self._add_to_squares(new_squares - old_squares)

    def _cluster_sums(self) -> Floats:
        if self._sums is None:
            # From here on these change, and the space shares its arrays with the picture.
            self._labels, self._margins = self._labels.copy(), self._margins.copy()
            self._sums = _sums(self._space.points, self._labels, self._k, self._space.origin)
        return self._sums

    def _add_to_squares(self, change: float) -> None:
        self._squares += change
        if self._squares < _RECOUNT_BELOW * self._largest_squares:
            self._squares = _tally(self._space.points, self._labels, self._centroids)[1]
            self._largest_squares, self._sums = self._squares, None

    @property
    def _k(self) -> int:
        return len(self._centroids)


def _tally(points: Floats, labels: Labels, centroids: Floats) -> tuple[Integers, float]:
    """The clusters' sizes, and the sum of squared distances by direct differences."""
    coordinates = np.ascontiguousarray(centroids.T)

    def count(block: slice) -> tuple[Integers, float]:
        own = labels[block].astype(np.intp)
        offsets = coordinates.take(own, axis=1, mode="clip")
        offsets -= points[block].T
        return np.bincount(own, minlength=len(centroids)), np.einsum("ij,ij->", offsets, offsets)

    sizes, squares = zip(*in_blocks(count, len(labels), _rows_per_block(points)), strict=True)
    return sum(sizes[1:], sizes[0]), float(sum(squares))


def _sums(points: Floats, labels: Labels, k: int, origin: Floats) -> Floats:
    """(k, d) The sum of each cluster's points, measured from `origin`."""

    def add(block: slice) -> Floats:
        own, offsets = labels[block].astype(np.intp), points[block].T - origin[:, None]
        if len(origin) > k:
            return np.asarray(offsets @ (own[:, None] == np.arange(k)).astype(float)).T
        return np.array([np.bincount(own, column, k) for column in offsets], dtype=float).T

    return np.asarray(sum(in_blocks(add, len(labels), _rows_per_block(points))))


def _rows_per_block(points: Floats) -> int:
    return max(4 * _BLOCK // points.shape[1], 64)
