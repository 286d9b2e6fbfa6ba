"""Two ways to keep track of clusters while they merge, so that a nearest one is found quickly."""

from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Floats, Integers
from ..parallel import in_blocks

_FEW_COLUMNS = 3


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


class Clusters(ABC):
    """Each is named after its last point, and has a slot. Slots are packed when many are empty."""

    fullest_to_pack: float

    def __init__(self, rows: int) -> None:
        self._names, self._slots = np.arange(rows), np.arange(rows)
        self._sizes = np.ones(rows)
        self._count = rows

    def __len__(self) -> int:
        return self._count

    def first(self) -> int:
        return int(self._names[(self._sizes > 0).argmax()])

    def nearest(self, cluster: int, preferring: int | None) -> tuple[int, float]:
        """The nearest other cluster and its distance. Of equals, `preferring` or else the first."""
        slot = self._slots[cluster]
        gaps = self._gaps(slot)
        gaps[slot] = np.inf
        best = gaps.argmin()
        if preferring is not None and gaps[self._slots[preferring]] <= gaps[best]:
            best = self._slots[preferring]
        return int(self._names[best]), self._height(float(gaps[best]))

    def merge(self, cluster: int, into: int) -> None:
        gone, kept = self._slots[cluster], self._slots[into]
        self._combine(gone, kept)
        self._sizes[kept] += self._sizes[gone]
        self._sizes[gone] = 0
        self._count -= 1
        if self._count < self.fullest_to_pack * len(self._names):
            used = np.flatnonzero(self._sizes)
            self._names, self._sizes = self._names[used], self._sizes[used]
            self._slots[self._names] = np.arange(len(used))
            self._keep(used)

    @abstractmethod
    def _gaps(self, slot: int) -> Floats:
        """To every slot, numbers that rise with the distance. Infinite for an empty one."""

    def _height(self, gap: float) -> float:
        return gap

    @abstractmethod
    def _combine(self, gone: int, kept: int) -> None: ...

    @abstractmethod
    def _keep(self, slots: Integers) -> None: ...


class Centroids(Clusters):
    """Ward's distance needs only sizes and centroids, so memory stays linear."""

    fullest_to_pack = 0.95

    def __init__(self, points: Floats) -> None:
        super().__init__(len(points))
        self._centroids = laid_out(points)
        self._halves = np.full(len(points), 0.5)  # 1 / 2n

    def _gaps(self, slot: int) -> Floats:
        squares = squares_from(self._centroids[slot], self._centroids)
        squares /= self._halves + self._halves[slot]
        return squares

    def _height(self, gap: float) -> float:
        return float(gap**0.5)

    def _combine(self, gone: int, kept: int) -> None:
        size, centroids = self._sizes[gone] + self._sizes[kept], self._centroids
        centroids[kept] += (centroids[gone] - centroids[kept]) * (self._sizes[gone] / size)
        centroids[gone] = np.inf
        self._halves[kept] = 0.5 / size

    def _keep(self, slots: Integers) -> None:
        self._centroids = laid_out(self._centroids[slots])
        self._halves = self._halves[slots]


class Matrix(Clusters):
    """All distances. Those of a merged cluster follow from its two parts' (Lance and Williams)."""

    fullest_to_pack = 0.4

    def __init__(self, points: Floats, linkage: str) -> None:
        from scipy.spatial.distance import cdist

        rows, points = len(points), np.ascontiguousarray(points)
        super().__init__(rows)
        self._is_complete = linkage == "complete"
        self._matrix = np.empty((rows, rows))
        self._absent = np.zeros(rows)  # Infinite for an empty slot.

        def fill(block: slice) -> None:
            start = block.start
            self._matrix[block, start:] = part = cdist(points[block], points[start:])
            self._matrix[start:, block] = part.T

        in_blocks(fill, rows, 128)

    def _gaps(self, slot: int) -> Floats:
        gaps: Floats = self._matrix[slot] + self._absent
        return gaps

    def _combine(self, gone: int, kept: int) -> None:
        (a, b), (size_a, size_b) = self._matrix[[gone, kept]], self._sizes[[gone, kept]]
        row = (
            np.maximum(a, b) if self._is_complete else (size_a * a + size_b * b) / (size_a + size_b)
        )
        self._matrix[kept] = self._matrix[:, kept] = row
        self._absent[gone] = np.inf

    def _keep(self, slots: Integers) -> None:
        self._matrix, self._absent = self._matrix[np.ix_(slots, slots)], self._absent[slots]
