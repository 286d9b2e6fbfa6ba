"""Who is near whom, in memory that grows only with the number of points."""

from functools import partial
from typing import Any

import numpy as np

from ...data import Features
from ...engine.clusters.distances import DistanceMatrix
from ...numerics import Floats, Integers, checkpoint, in_blocks, remember
from .given import MatrixIndex
from .neighborhoods import TOLERANCE, Listed, Searched

_QUERIES_AT_ONCE = 2**17  # Neighbors in all. Between such batches, the search can be canceled.
_CROWD = 48  # Neighbors of one point. So many are quicker to search than to list.
_MOST_LISTED = 2**24
_LISTED_COLUMNS = 3  # With more, listing takes long, and it cannot be canceled.
_SAMPLE_STRIDE = 128


class PointIndex:
    """The distinct points in a kd-tree, which would be slow to search among many equal ones."""

    def __init__(self, points: Floats) -> None:
        from scipy.spatial import cKDTree

        #: For each of the given points, its position among the distinct ones.
        self.places, self.points = _distinct(points)
        self.copies = np.bincount(self.places)
        self.tree: Any = cKDTree(self.points, balanced_tree=False, compact_nodes=False)

    @remember(last=3)
    def k_distances(self, k: int) -> Floats:
        """To each distinct point's kth nearest, counting itself. Infinite if there are fewer."""
        found, order = np.empty(len(self.points)), self.tree.indices
        has_copies, copies = len(self.points) < len(self.places), np.append(self.copies, k)

        def search(positions: Integers, block: slice) -> None:
            wanted = list(range(1, k + 1)) if has_copies else [k]
            distances, others = self.tree.query(self.points.take(positions[block], 0), wanted)
            kth = (copies[others].cumsum(axis=1) >= k).argmax(axis=1) if has_copies else 0
            found[positions[block]] = distances[np.arange(len(distances)), kth]

        # In the tree's own order, one query after another looks at the same leaves.
        batch = max(_QUERIES_AT_ONCE // (k * max(self.points.shape[1] - 2, 1) ** 2), 1024)
        for start in range(0, len(order), batch):
            checkpoint(start / len(order))
            part = order[start : start + batch]
            in_blocks(partial(search, part), len(part), max(batch // 8, 512))
        return found

    def within(self, reach: float, min_points: int) -> Listed | Searched:
        if self.points.shape[1] > _LISTED_COLUMNS or self._is_crowded(reach):
            return Searched(self.points, reach, self.k_distances(min_points) <= reach)
        return Listed(self.tree.query_pairs(reach, output_type="ndarray"), self.copies, min_points)

    def _is_crowded(self, reach: float) -> bool:
        """A sample in the tree's order has a point of every crowded place."""
        sample = self.points[self.tree.indices[::_SAMPLE_STRIDE]]
        crowd = min(_CROWD, _MOST_LISTED // len(self.points))
        return bool((self.tree.query(sample, [crowd])[0] <= reach).any())


Index = PointIndex | MatrixIndex


@remember(last=1)
def index_of(features: Features) -> Index:
    if isinstance(features, DistanceMatrix):
        return MatrixIndex(features.matrix)
    return PointIndex(features.points)


def reach_of(radius: float) -> float:
    return radius * TOLERANCE


def _distinct(points: Floats) -> tuple[Integers, Floats]:
    """They stay in the order of their first rows. A rare repeat may be left in."""
    some = points[:: len(points) // 4096 + 1]
    if len(np.unique(some[:, 0])) == len(some):
        return np.arange(len(points)), np.ascontiguousarray(points)
    order = np.lexsort(points.T)
    is_new = np.append(True, (np.diff(points[order], axis=0) != 0).any(axis=1))
    firsts = np.empty(len(points), dtype=int)
    firsts[order] = order[is_new][is_new.cumsum() - 1]
    is_first = firsts == np.arange(len(points))
    return (is_first.cumsum() - 1)[firsts], np.ascontiguousarray(points[is_first])
