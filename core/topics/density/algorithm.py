"""DBSCAN: a cluster grows from a core point, wave by wave, through the core points it reaches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...numerics import Integers, Mask, checkpoint, slices
from .neighbors import Index, reach_of

NOISE = -1


class Growth(NamedTuple):
    is_core: Mask  #: (n,)
    labels: Integers  #: (n,) Clusters are numbered in the order of their first core points.
    waves: Integers  #: (n,) In which wave each point joined. A cluster's first point has 0.


def dbscan(index: Index, radius: float, min_points: int) -> Growth:
    """A border point goes to the first cluster that reaches it. What none reaches stays noise."""
    neighborhoods = index.within(reach_of(radius), min_points)
    is_core = neighborhoods.is_core  # With at least `min_points` within the radius, itself too.
    labels, waves = np.full(len(is_core), NOISE), np.zeros(len(is_core), dtype=int)
    for cluster, seed in enumerate(_unreached(np.flatnonzero(is_core), labels)):
        reached, wave = np.array([seed]), 0
        while len(reached):
            labels[reached], waves[reached] = cluster, wave
            frontier = reached[is_core[reached]]  # Only core points pass the cluster on.
            reached = neighborhoods.around(frontier, lambda points: labels[points] == NOISE)
            wave += 1
    return Growth(is_core, labels, waves)


def _unreached(cores: Integers, labels: Integers) -> Iterator[int]:
    """Each core point that no cluster has reached by the time of its turn."""
    for block in slices(len(cores), 1024):
        checkpoint(block.start / len(cores))
        for point in cores[block][labels[cores[block]] == NOISE].tolist():
            if labels[point] == NOISE:
                yield point
