"""The outcome of DBSCAN for one radius."""

from functools import cached_property
from typing import Any

import numpy as np

from ...numerics.arrays import Integers, Mask
from ...numerics.memory import remember
from ...numerics.progress import checkpoint
from .algorithm import NOISE, Batch, Cores, End, Grow, Growth, Start, Step, grow
from .neighbors import Neighbors, PointIndex, reach_of

_MOST_PAIRS = 1_000_000
_PAIRS_A_POINT = 4


class Outcome:
    """Arrays have an entry for each point, copies included."""

    def __init__(self, index: PointIndex, radius: float, min_points: int) -> None:
        is_core, growth = _grown(index, reach_of(radius), min_points)
        self.is_core: Mask = is_core[index.places]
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

    def sizes_at(self, step: Step) -> tuple[Integers, Integers]:
        """For each cluster so far, how many points it has, and how many of them are core."""
        if isinstance(step, End):
            return self.sizes, self.cores
        begun = step.cluster + 1 if isinstance(step, Grow | Batch) else 0
        sizes, cores = self.sizes[:begun].copy(), self.cores[:begun].copy()
        if isinstance(step, Grow):
            inside = self.joined(step) & (self.labels == step.cluster)
            sizes[-1], cores[-1] = map(np.count_nonzero, (inside, inside & self.is_core))
        return sizes, cores


@remember(last=2)
def outcome_of(index: PointIndex, radius: float, min_points: int) -> Outcome:
    return Outcome(index, radius, min_points)


def _grown(index: PointIndex, reach: float, min_points: int) -> tuple[Mask, Growth]:
    """A small radius makes many waves but few pairs, and a large one the reverse."""
    rows = len(index.points)
    most = max(_MOST_PAIRS, _PAIRS_A_POINT * rows)
    estimates = (index.count_pairs(reach, among) for among in (16, 1024))
    if rows * rows / 2 > most and any(pairs > most for pairs in estimates):
        is_core = index.k_distances(min_points) <= reach
        return is_core, grow(Neighbors(index.points, reach), is_core)
    pairs = index.tree.query_pairs(reach, output_type="ndarray")
    weights = index.copies.take(pairs[:, ::-1]).ravel() if rows < len(index.places) else None
    is_core = index.copies + np.bincount(pairs.ravel(), weights, rows) >= min_points
    return is_core, grow_at_once(pairs, is_core)


def grow_at_once(pairs: Integers, is_core: Mask) -> Growth:
    """What `grow` finds, from the (m, 2) pairs of neighbors: the clusters are the connected parts
    of the core points' graph, and the waves are the numbers of hops from their first points."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    rows = len(is_core)
    if not is_core.any():
        return Growth(np.full(rows, NOISE), np.zeros(rows, dtype=int))
    first, second = pairs.T.astype(np.int32)
    first_is_core, second_is_core = is_core[first], is_core[second]
    both = first_is_core & second_is_core
    graph = csr_array((np.ones(both.sum()), (first[both], second[both])), shape=(rows, rows))
    checkpoint()
    parts, cores = connected_components(graph, directed=False)[1], np.flatnonzero(is_core)
    seeds = np.sort(cores[np.unique(parts[cores], return_index=True)[1]])
    checkpoint()
    hops = _hops(graph, seeds)[cores]
    numbers = np.empty(rows, dtype=int)
    numbers[parts[seeds]] = np.arange(len(seeds))

    # A turn orders the points by cluster and then by wave. A border point takes the earliest.
    never = rows * (rows + 1)
    turns = np.full(rows, never)
    turns[cores] = numbers[parts[cores]] * (rows + 1) + hops
    one = np.flatnonzero(first_is_core != second_is_core)
    core = np.where(first_is_core[one], first[one], second[one])
    np.minimum.at(turns, first[one] + second[one] - core, turns[core] + 1)
    labels, waves = np.divmod(turns, rows + 1)
    return Growth(np.where(turns == never, NOISE, labels), waves)


def _hops(graph: Any, seeds: Integers) -> Integers:
    """From each point's seed. One search sets out from an extra node that links to all seeds."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    root, links = graph.shape[0], np.append(graph.indices, seeds.astype(graph.indices.dtype))
    starts = np.append(graph.indptr, graph.indptr[-1:] + len(seeds))
    rooted = csr_array((np.ones(len(links)), links, starts), shape=(root + 1, root + 1))
    parents = breadth_first_order(rooted, root, directed=False, return_predecessors=True)[1]
    hops = (parents >= 0).astype(int)
    ancestors = np.where(parents >= 0, parents, root)
    while (ancestors != root).any():  # Each round looks twice as far back.
        hops, ancestors = hops + hops[ancestors], ancestors[ancestors]
    return np.asarray(hops - 1)
