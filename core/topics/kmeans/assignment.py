"""Which cluster each point is in, kept up to date without looking at every point every time."""

import numpy as np

from ...numerics import Floats, Integers, even_block, in_blocks, slices
from .nearest import Labels
from .space import Space

_CELLS_PER_BLOCK = 2**17
# A running total keeps the rounding errors of its largest value, so once it has shrunk by this
# factor it is recomputed.
_RECOUNT_BELOW = 1e-3


class Assignment:
    """The points, each in a cluster, with the clusters' sizes, sums and cost.

    It never changes an array in place, so a shallow copy is independent of the original.
    """

    sizes: Integers  #: (k,)
    _sums: Floats  #: (k, d) Of the points, measured from the space's origin.
    _squares: float  #: The sum of squared distances to the centroids.
    _largest_term: float  #: The largest value in `_squares` since it was recomputed.

    def __init__(self, space: Space, centroids: Floats) -> None:
        self._space = space
        self._centroids = centroids
        self._nearest = space.nearest(centroids)
        self._recompute()

    @property
    def inertia(self) -> float:
        return self._squares * self._space.cost_per_square

    def centers(self, if_empty: Floats) -> Floats:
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
        before = self._nearest.labels
        self._nearest = self._space.nearest(self._centroids, self._nearest)
        changed, sizes, sums = self._changes_since(before)
        if not changed:
            return 0
        self.sizes = self.sizes + sizes
        self._sums = (self._sums + sums) * (self.sizes > 0)[:, None]

        # From the mean, ‖x − c‖² = ‖x‖² − 2 x·c + ‖c‖², and ‖x‖² is the same in any cluster.
        mean = self._sums.sum(axis=0) / self.sizes.sum()
        sums, centroids = sums - sizes[:, None] * mean, self._centroids - self._space.origin - mean
        change = (centroids * (sizes[:, None] * centroids - 2 * sums)).sum()
        self._add_to_squares(float(change), changed * float(np.square(centroids).sum(axis=1).max()))
        return changed

    def _add_to_squares(self, change: float, largest_term: float = 0) -> None:
        self._squares += change
        self._largest_term = max(self._largest_term, self._squares, largest_term)
        if not self._squares >= _RECOUNT_BELOW * self._largest_term:
            self._recompute()

    def _recompute(self) -> None:
        points, weights, labels = self._space.points, self._space.weights, self._nearest.labels
        coordinates = np.ascontiguousarray(self._centroids.T)

        def squares(block: slice) -> float:
            offsets = coordinates.take(labels[block], axis=1, mode="clip")
            offsets -= points[block].T
            return float(np.vdot(offsets if weights is None else offsets * weights[block], offsets))

        total = np.sum(in_blocks(self._added_by, len(labels), self._block), axis=0)
        self.sizes, self._sums = total[:, 0].astype(np.intp), total[:, 1:]
        self._squares = self._largest_term = sum(in_blocks(squares, len(labels), self._block))

    def _changes_since(self, before: Labels) -> tuple[int, Integers, Floats]:
        """How many points have a new cluster, and what that adds to the sizes and to the sums."""
        labels, weights = self._nearest.labels, self._space.weights

        def count(block: slice) -> tuple[int, list[Floats]]:
            rows = np.flatnonzero(labels[block] != before[block])
            rows += block.start
            parts = [self._added_by(rows[some], before) for some in slices(len(rows), self._block)]
            return len(rows) if weights is None else int(weights[rows].sum()), parts

        found = in_blocks(count, len(labels), max(even_block(len(labels), 2**18), 4 * self._block))
        total = sum((each for _, parts in found for each in parts), np.zeros((len(self.sizes), 1)))
        return sum(changed for changed, _ in found), total[:, 0].astype(np.intp), total[:, 1:]

    def _added_by(self, rows: slice | Integers, left: Labels | None = None) -> Floats:
        """(k, 1 + d) What `rows` add to the sizes and sums, minus what they had in `left`."""
        space, columns = self._space, self._space.points.T
        values = columns[:, rows] if isinstance(rows, slice) else columns.take(rows, 1, mode="wrap")
        return _sums_by_cluster(
            values - space.origin[:, None] if space.origin.any() else values,
            None if space.weights is None else space.weights[rows],
            len(self._centroids),
            self._nearest.labels[rows],
            None if left is None else left[rows],
        )

    @property
    def _block(self) -> int:
        return max(_CELLS_PER_BLOCK // max(self._centroids.shape[1], 4), 64)


def _sums_by_cluster(
    values: Floats, weights: Integers | None, k: int, joined: Labels, left: Labels | None
) -> Floats:
    """(k, 1 + d) The sizes and sums of (d, m) `values`, as they join clusters and leave others."""
    if k > 4 * (len(values) + 1):  # A product costs k times as much, but is far quicker for each.
        rows = [weights, *(values if weights is None else values * weights)]

        def sums(labels: Labels) -> Floats:
            return np.array([np.bincount(labels, row, k) for row in rows], dtype=float).T

        return sums(joined) if left is None else sums(joined) - sums(left)
    clusters = np.arange(k, dtype=np.uint8)[:, None]
    signs = (joined == clusters).view(np.int8)
    if left is not None:
        signs -= (left == clusters).view(np.int8)
    shares = signs.astype(float) if weights is None else signs * weights.astype(float)
    return np.column_stack([shares.sum(axis=1), shares @ values.T])
