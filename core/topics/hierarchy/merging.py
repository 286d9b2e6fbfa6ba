"""Keeping track of clusters while they merge, so that a nearest one is found quickly."""

from abc import ABC, abstractmethod

import numpy as np

from ...numerics import Floats, Integers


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

    # One at a time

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
            self._renumber(used)

    # Many at once, before any slot is empty

    def mutual_pairs(self) -> tuple[Integers, Integers, Floats]:
        """Clusters that are each other's nearest, and their distances."""
        (nearest, gaps), slots = self._all_nearest(), np.arange(len(self))
        firsts = np.flatnonzero((nearest[nearest] == slots) & (slots < nearest))
        return self._names[firsts], self._names[nearest[firsts]], gaps[firsts] ** self._power

    def merge_all(self, clusters: Integers, into: Integers) -> None:
        gone, kept = self._slots[clusters], self._slots[into]
        is_alone = np.ones(len(self), dtype=bool)
        is_alone[gone] = is_alone[kept] = False
        used = np.append(kept, np.flatnonzero(is_alone))
        self._combine_all(gone, used)
        self._sizes[kept] += self._sizes[gone]
        self._renumber(used)

    def _renumber(self, used: Integers) -> None:
        self._names, self._sizes, self._count = self._names[used], self._sizes[used], len(used)
        self._slots[self._names] = np.arange(len(used))

    @abstractmethod
    def _gaps(self, slot: int) -> Floats:
        """To every slot. Infinite for an empty one."""

    @abstractmethod
    def _all_nearest(self) -> tuple[Integers, Floats]:
        """For each slot, the nearest and its gap. Where that is not known, the slot itself."""

    @abstractmethod
    def _combine(self, gone: int, kept: int) -> None: ...

    @abstractmethod
    def _keep(self, slots: Integers) -> None: ...

    @abstractmethod
    def _combine_all(self, gone: Integers, used: Integers) -> None:
        """Keep the `used` slots, the first of which take in those that are `gone`."""
