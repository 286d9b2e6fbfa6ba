"""DBSCAN: a cluster grows from a core point, wave by wave, through the core points it reaches.

`grow` is the definition, and runs where points have very many neighbors. Where all the pairs of
neighbors fit in memory, `density_clusters.grow_at_once` finds the same waves from their graph.
The searches are in `density_neighbors`. A step only says how far the growth has come.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Integers, Mask
from ...numerics.progress import checkpoint
from .neighbors import Neighbors

NOISE = -1
_ALL_IN_WAVES = 8  # Of more clusters than this, only the first few grow step by step.
_FIRST_FEW = 3
_MOST_WAVE_STEPS = 200


class Growth(NamedTuple):
    labels: Integers  #: (n,) Clusters are numbered in the order of their first core points.
    waves: Integers  #: (n,) In which wave each point joined. A cluster's first point has 0.


def grow(neighbors: Neighbors, is_core: Mask) -> Growth:
    """A border point goes to the first cluster that reaches it. Memory stays linear."""
    labels, waves = np.full(len(is_core), NOISE), np.zeros(len(is_core), dtype=int)
    is_waiting = is_core.copy()  # The core points that have no cluster yet.
    cluster, seed, claimed = 0, 0, 0
    while is_waiting[seed := seed + int(is_waiting[seed:].argmax())]:
        reached, wave = np.array([seed]), 0
        while len(reached):
            labels[reached], waves[reached], is_waiting[reached] = cluster, wave, False
            checkpoint((claimed := claimed + len(reached)) / len(labels))
            frontier = reached[is_core[reached]]
            reached, wave = neighbors.near(frontier, lambda each: labels[each] == NOISE), wave + 1
        cluster += 1
    return Growth(labels, waves)


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Cores:
    """Every point's neighbors have been counted."""


@dataclass(frozen=True)
class Grow:
    cluster: int
    wave: int
    before: int  #: The wave of the step before, or −1 where the cluster begins.
    last: int  #: The cluster's last wave.


@dataclass(frozen=True)
class Batch:
    """Whole clusters at once."""

    first: int
    cluster: int  #: The last of them.


@dataclass(frozen=True)
class End:
    """What no cluster has reached is noise."""


Step = Start | Cores | Grow | Batch | End


def steps(last_waves: Integers) -> Iterator[Step]:
    """`last_waves` has an entry for each cluster."""
    yield Start()
    yield Cores()
    clusters = len(last_waves)
    done = clusters if clusters <= _ALL_IN_WAVES else _FIRST_FEW
    for cluster, last in enumerate(last_waves[:done].tolist()):
        before = -1
        for wave in [*range(0, last, last // _MOST_WAVE_STEPS + 1), last]:
            yield Grow(cluster, wave, before, last)
            before = wave
    while done < clusters:
        first, done = done, min(4 * done, clusters)
        yield Batch(first, done - 1)
    yield End()
