"""Clusters as the matrix of their distances, for complete and average linkage."""

import numpy as np

from ...numerics import Floats
from ...numerics.estimates import Singles
from .spaces import Space


def least(gaps: Floats | Singles, own: int, preferring: int | None) -> int:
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
        self._sizes = [1.0] * count
        self._absent = np.zeros(count)  # Infinite for a name that is no longer used.
        self._rows = np.empty((count, count))
        # Rows are used again, so that most of the memory is never touched.
        self._free, self._places = list(range(count))[::-1], np.full(count, -1)
        self._merges = 0
        # After how many merges each cluster was made, and its row was last read.
        self._made, self._read = np.zeros(count, np.int32), [0] * count

    def __len__(self) -> int:
        return len(self._sizes) - self._merges

    def first(self) -> int:
        return int(self._absent.argmin())

    def nearest(self, cluster: int, preferring: int | None) -> tuple[int, float]:
        gaps = self._row(cluster) + self._absent
        best = least(gaps, cluster, preferring)
        return best, gaps.item(best)

    def merge(self, cluster: int, into: int) -> None:
        gone, kept, sizes = self._row(cluster), self._row(into), self._sizes
        if self._linkage == "complete":
            np.maximum(gone, kept, out=kept)
        else:
            kept *= sizes[into]
            kept += sizes[cluster] * gone
            kept /= sizes[cluster] + sizes[into]
        sizes[into] += sizes[cluster]
        self._merges += 1
        self._made[into] = self._read[into] = self._merges
        self._made[cluster], self._absent[cluster] = 0, np.inf
        self._free.append(self._places.item(cluster))

    def _row(self, cluster: int) -> Floats:
        if (place := self._places.item(cluster)) < 0:
            place = self._places[cluster] = self._free.pop()
            self._rows[place] = self._space.distances_from(cluster)
        row: Floats = self._rows[place]
        if self._read[cluster] < self._merges:
            newer = (self._made > self._read[cluster]).nonzero()[0]
            row[newer] = self._rows[:, cluster][self._places[newer]]
            self._read[cluster] = self._merges
        return row
