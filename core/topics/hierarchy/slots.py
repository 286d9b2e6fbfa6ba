"""The clusters that are left, in arrays that shrink as they merge."""

from abc import ABC, abstractmethod

import numpy as np

from ...numerics import Floats, Integers
from ...numerics.estimates import Singles


class Slots(ABC):
    """Each cluster is named after one of its points, and has a slot in the arrays."""

    fullest_to_pack: float  #: The empty slots are removed when less than this share is in use.

    def __init__(self, count: int) -> None:
        self._count, self._sizes = count, np.ones(count)
        self._names, self._slots = np.arange(count), np.arange(count)

    def __len__(self) -> int:
        return self._count

    def first(self) -> int:
        return int(self._names[(self._sizes > 0).argmax()])

    def nearest(self, cluster: int, preferring: int | None) -> tuple[int, float]:
        """The gap is for a merge, so it need be right only if the preferred one is nearest."""
        gaps = self._gaps(slot := self._slots.item(cluster))
        best = least(gaps, slot)
        if preferring is not None and gaps[self._slots.item(preferring)] <= gaps[best]:
            return preferring, gaps.item(best)
        return self._names.item(best), gaps.item(best)

    def height(self, gap: float) -> float:
        return gap

    def merge(self, cluster: int, into: int) -> None:
        self._combine(self._slots.item(cluster), self._slots.item(into))
        self._count -= 1
        if self._count < self.fullest_to_pack * len(self._names):
            self._pack(np.flatnonzero(self._sizes))

    @abstractmethod
    def _gaps(self, slot: int) -> Floats:
        """To every slot, and infinite to an empty one."""

    @abstractmethod
    def _combine(self, gone: int, kept: int) -> None: ...

    def _pack(self, used: Integers) -> None:
        self._names, self._sizes = self._names[used], self._sizes[used]
        self._slots[self._names] = np.arange(len(used))


def least(gaps: Floats | Singles, own: int) -> int:
    """Where the smallest gap to another cluster is. Of equals, the first."""
    gaps[own] = np.inf
    return int(gaps.argmin())
