"""Keeping track of clusters while they merge, so that a nearest one is found quickly."""

from abc import ABC, abstractmethod

import numpy as np

from ...numerics import Floats, Integers
from .spaces import laid_out, squares_from


class Clusters(ABC):
    """Each is named after one of its points, and has a slot. Slots are packed when many are empty.

    Between slots there are gaps: distances, or under Ward linkage their squares.
    """

    fullest_to_pack: float

    def __init__(self, rows: int, linkage: str) -> None:
        self._names, self._slots = np.arange(rows), np.arange(rows)
        self._sizes = np.ones(rows)
        self._count = rows
        self._linkage, self._power = linkage, 0.5 if linkage == "ward" else 1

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
        return int(self._names[best]), float(gaps[best]) ** self._power

    def merge(self, cluster: int, into: int) -> None:
        gone, kept = self._slots[cluster], self._slots[into]
        self._combine(gone, kept)
        self._sizes[kept] += self._sizes[gone]
        self._sizes[gone] = 0
        self._count -= 1
        if self._count < self.fullest_to_pack * len(self._names):
            used = np.flatnonzero(self._sizes)
            self._keep(used)
            self._names, self._sizes = self._names[used], self._sizes[used]
            self._slots[self._names] = np.arange(len(used))

    @abstractmethod
    def _gaps(self, slot: int) -> Floats:
        """To every slot. Infinite for an empty one."""

    @abstractmethod
    def _combine(self, gone: int, kept: int) -> None: ...

    @abstractmethod
    def _keep(self, slots: Integers) -> None: ...


class Matrix(Clusters):
    """All the gaps. Those of a merged cluster follow from its two parts' (Lance and Williams)."""

    fullest_to_pack = 0.4

    def __init__(self, matrix: Floats, linkage: str) -> None:
        """It changes `matrix`."""
        super().__init__(len(matrix), linkage)
        self._absent = np.zeros(len(matrix))  # Infinite for an empty slot.
        self._matrix = matrix

    def _gaps(self, slot: int) -> Floats:
        gaps: Floats = self._matrix[slot] + self._absent
        return gaps

    def _combine(self, gone: int, kept: int) -> None:
        matrix, sizes = self._matrix, self._sizes
        if self._linkage == "complete":
            row = np.maximum(matrix[gone], matrix[kept])
        else:
            total = sizes[gone] * matrix[gone] + sizes[kept] * matrix[kept]
            row = total / (sizes[gone] + sizes[kept])
        matrix[kept] = matrix[:, kept] = row
        self._absent[gone] = np.inf

    def _keep(self, slots: Integers) -> None:
        self._matrix, self._absent = self._matrix[np.ix_(slots, slots)], self._absent[slots]


class Centroids(Clusters):
    """Ward's distance needs only sizes and centroids, so memory stays linear."""

    fullest_to_pack = 0.95

    def __init__(self, points: Floats) -> None:
        super().__init__(len(points), "ward")
        self._centroids = laid_out(points)
        self._halves = np.full(len(points), 0.5)  # 1 / 2n

    def _gaps(self, slot: int) -> Floats:
        squares = squares_from(self._centroids[slot], self._centroids)
        squares /= self._halves + self._halves[slot]
        return squares

    def _combine(self, gone: int, kept: int) -> None:
        size, centroids = self._sizes[gone] + self._sizes[kept], self._centroids
        centroids[kept] += (centroids[gone] - centroids[kept]) * (self._sizes[gone] / size)
        centroids[gone] = np.inf
        self._halves[kept] = 0.5 / size

    def _keep(self, slots: Integers) -> None:
        self._centroids = laid_out(self._centroids[slots])
        self._halves = self._halves[slots]
