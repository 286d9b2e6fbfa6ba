"""The outcome of DBSCAN for one radius."""

from functools import cached_property

import numpy as np

from ...numerics import Integers, Mask, remember
from .algorithm import NOISE, dbscan
from .neighbors import Index
from .steps import Batch, Cores, End, Grow, Start, Step


class Outcome:
    """Arrays have an entry for each point, copies included."""

    def __init__(self, index: Index, radius: float, min_points: int) -> None:
        growth = dbscan(index, radius, min_points)
        self.is_core: Mask = growth.is_core[index.places]
        self.labels: Integers = growth.labels.astype(np.int32)[index.places]
        self.waves: Integers = growth.waves.astype(np.int32)[index.places]
        self.sizes: Integers = np.bincount(self.labels + 1)[1:]
        self.cores: Integers = np.bincount(self.labels[self.is_core], minlength=len(self.sizes))
        last_waves = np.zeros(len(self.sizes) + 1, np.int32)
        np.maximum.at(last_waves, self.labels, self.waves)
        self.last_waves: Integers = last_waves[:-1]

    @cached_property
    def seeds(self) -> Integers:
        """Each cluster's first point."""
        firsts = np.flatnonzero((self.waves == 0) & self.is_core)
        return firsts[np.unique(self.labels[firsts], return_index=True)[1]]

    @remember(last=3)
    def joined(self, step: Step) -> Mask:
        """Which points are in a cluster at `step`."""
        if isinstance(step, Start | Cores):
            return np.zeros(len(self.labels), dtype=bool)
        joined: Mask = self.labels != NOISE
        if not isinstance(step, End):
            joined &= self.labels <= step.cluster
        if isinstance(step, Grow):
            joined &= (self.labels < step.cluster) | (self.waves <= step.wave)
        return joined

    @remember(last=3)
    def newest(self, step: Grow) -> Integers:
        """The points that have joined since the step before."""
        is_new = (self.waves > step.before) & (self.waves <= step.wave)
        return np.flatnonzero(is_new & (self.labels == step.cluster))

    def begun(self, step: Step) -> int:
        """How many clusters there are so far."""
        if isinstance(step, End):
            return len(self.sizes)
        return step.cluster + 1 if isinstance(step, Grow | Batch) else 0

    def sizes_at(self, step: Step) -> tuple[Integers, Integers]:
        """For each cluster so far, how many points it has, and how many of them are core."""
        begun = self.begun(step)
        sizes, cores = self.sizes[:begun].copy(), self.cores[:begun].copy()
        if isinstance(step, Grow):
            inside = self.joined(step) & (self.labels == step.cluster)
            sizes[-1], cores[-1] = map(np.count_nonzero, (inside, inside & self.is_core))
        return sizes, cores


@remember(last=2)
def outcome_of(index: Index, radius: float, min_points: int) -> Outcome:
    return Outcome(index, radius, min_points)
