"""Agglomerative clustering: merge the closest pair of clusters, until one cluster is left.

Clusters 0 to n − 1 are the points, and cluster n + m is the one that merge m makes. A cut into k
clusters is the state after n − k merges, which `Tree.clusters` looks up.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...data import Features
from ...engine.clusters.distances import distances_between
from ...numerics import Integers
from .closest_pairs import closest_pairs
from .spaces import Space


class Merge(NamedTuple):
    clusters: tuple[int, int]  #: The one with the earlier row comes first.
    height: float  #: Their distance.
    points: tuple[int, int]  #: One of each. Under single linkage, they are the closest two.


def agglomerate(space: Space, linkage: str) -> Iterator[Merge]:
    clusters = Partition(len(space.points))  # Every point starts as a cluster of its own.
    pairs = iter(closest_pairs(space, linkage))
    while len(clusters) > 1:
        first, second, height = next(pairs)  # The closest pair of clusters, by a point of each.
        yield Merge(clusters.merge(first, second), height, (first, second))


def distance(features: Features, first: Integers, second: Integers, linkage: str) -> float:
    """Between two clusters, each given by the positions of its points."""
    if linkage == "ward":
        a, b = features.points[first], features.points[second]
        gap = (a - a[0]).mean(axis=0) - (b - a[0]).mean(axis=0)
        return float(np.sqrt(2 * len(a) * len(b) / (len(a) + len(b))) * np.linalg.norm(gap))
    pairs = distances_between(features, first, second)
    if linkage == "average":
        return float(pairs.mean())
    return float(pairs.min() if linkage == "single" else pairs.max())


class Partition:
    """Which cluster each point is in, as a union-find forest."""

    def __init__(self, points: int) -> None:
        self._parents, self._first_rows = list(range(points)), list(range(points))
        self._count = points

    def __len__(self) -> int:
        return self._count

    def cluster_of(self, node: int) -> int:
        while self._parents[node] != node:
            self._parents[node] = self._parents[self._parents[node]]
            node = self._parents[node]
        return node

    def merge(self, first: int, second: int) -> tuple[int, int]:
        """Make one cluster of those of two points, and give the two that it is made of."""
        a, b = self.cluster_of(first), self.cluster_of(second)
        if self._first_rows[b] < self._first_rows[a]:
            a, b = b, a
        self._parents[a] = self._parents[b] = merged = len(self._parents)
        self._parents.append(merged)
        self._first_rows.append(self._first_rows[a])
        self._count -= 1
        return a, b
