"""Keeping track of clusters while they merge, so that a nearest one is found quickly.

Each cluster is named after one of its points.
"""

import numpy as np

from ...numerics import Floats
from .spaces import Space, laid_out, squares_from

_FULLEST_TO_PACK = 0.95


def _least(gaps: Floats, own: int, preferring: int | None) -> int:
    """Where the smallest gap to another cluster is. Of equals, `preferring` or else the first."""
    gaps[own] = np.inf
    best = int(gaps.argmin())
    return preferring if preferring is not None and gaps[preferring] <= gaps[best] else best


class Matrix:
    """The distances of a merged cluster follow from those of its two parts (Lance and Williams).

    A row is made, or brought up to date, only when it is read. Writing a whole column after every
    merge would take longer than all the rest.
    """

    def __init__(self, space: Space, linkage: str) -> None:
        count = len(space.points)
        self._space, self._linkage = space, linkage
        self._sizes = np.ones(count)
        self._absent = np.zeros(count)  # Infinite for a name that is no longer used.
        self._rows = np.empty((count, count))
        # Rows are used again, so that most of the memory is never touched.
        self._free, self._places = list(range(count))[::-1], np.full(count, -1)
        self._merges = 0
        # After how many merges each cluster was made, and its row was last read.
        self._made, self._read = np.zeros(count, np.int32), [0] * count

    def first(self) -> int:
        return int(self._absent.argmin())

    def nearest(self, cluster: int, preferring: int | None) -> tuple[int, float]:
        gaps = self._row(cluster) + self._absent
        best = _least(gaps, cluster, preferring)
        return best, float(gaps[best])

    def merge(self, cluster: int, into: int) -> None:
        gone, kept, sizes = self._row(cluster), self._row(into), self._sizes
        if self._linkage == "complete":
            np.maximum(gone, kept, out=kept)
        else:
            total = sizes[cluster] * gone + sizes[into] * kept
            np.divide(total, sizes[cluster] + sizes[into], out=kept)
        sizes[into] += sizes[cluster]
        self._merges += 1
        self._made[into] = self._read[into] = self._merges
        self._made[cluster], self._absent[cluster] = 0, np.inf
        self._free.append(self._places[cluster])

    def _row(self, cluster: int) -> Floats:
        if self._places[cluster] < 0:
            self._places[cluster] = self._free.pop()
            self._rows[self._places[cluster]] = self._space.distances_from(cluster)
        row: Floats = self._rows[self._places[cluster]]
        if self._read[cluster] < self._merges:
            newer = (self._made > self._read[cluster]).nonzero()[0]
            row[newer] = self._rows[:, cluster][self._places[newer]]
            self._read[cluster] = self._merges
        return row


class Centroids:
    """Ward's distance needs only sizes and centroids, so memory stays linear.

    Each cluster has a slot, and the slots are packed when many are empty.
    """

    def __init__(self, points: Floats) -> None:
        self._count = len(points)
        self._names, self._slots = np.arange(len(points)), np.arange(len(points))
        self._centroids, self._sizes = laid_out(points), np.ones(len(points))
        self._halves = np.full(len(points), 0.5)  # 1 / 2n

    def first(self) -> int:
        return int(self._names[(self._sizes > 0).argmax()])

    def nearest(self, cluster: int, preferring: int | None) -> tuple[int, float]:
        slot = self._slots[cluster]
        squares = squares_from(self._centroids[slot], self._centroids)
        squares /= self._halves + self._halves[slot]
        best = _least(squares, slot, None if preferring is None else self._slots[preferring])
        return int(self._names[best]), float(squares[best]) ** 0.5

    def merge(self, cluster: int, into: int) -> None:
        gone, kept = self._slots[cluster], self._slots[into]
        size, centroids = self._sizes[gone] + self._sizes[kept], self._centroids
        centroids[kept] += (centroids[gone] - centroids[kept]) * (self._sizes[gone] / size)
        self._sizes[kept], self._halves[kept] = size, 0.5 / size
        self._sizes[gone], centroids[gone] = 0, np.inf
        self._count -= 1
        if self._count < _FULLEST_TO_PACK * len(self._names):
            self._pack()

    def _pack(self) -> None:
        used = np.flatnonzero(self._sizes)
        self._centroids, self._halves = laid_out(self._centroids[used]), self._halves[used]
        self._names, self._sizes = self._names[used], self._sizes[used]
        self._slots[self._names] = np.arange(len(used))
