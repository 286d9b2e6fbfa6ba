"""Agglomerative clustering: merge the closest pair of clusters, until one cluster is left.

Clusters 0 to n − 1 are the points, and cluster n + m is the one that merge m makes.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...numerics import Floats
from .closest_pairs import closest_pairs


class Merge(NamedTuple):
    clusters: tuple[int, int]  #: The one with the earlier row comes first.
    height: float  #: Their distance.
    points: tuple[int, int]  #: One of each. Under single linkage, they are the closest two.


def agglomerate(points: Floats, linkage: str) -> Iterator[Merge]:
    clusters = Partition(len(points))  # Every point starts as a cluster of its own.
    pairs = iter(closest_pairs(points, linkage))
    while len(clusters) > 1:
        first, second, height = next(pairs)  # The closest pair of clusters, by a point of each.
        yield Merge(clusters.merge(first, second), height, (first, second))


def distance(a: Floats, b: Floats, linkage: str) -> float:
    """Between two clusters, each given by its points."""
    if linkage == "ward":
        gap = (a - a[0]).mean(axis=0) - (b - a[0]).mean(axis=0)
        return float(np.sqrt(2 * len(a) * len(b) / (len(a) + len(b))) * np.linalg.norm(gap))
    pairs = np.linalg.norm(a[:, None] - b, axis=2)
    return float({"single": pairs.min, "complete": pairs.max, "average": pairs.mean}[linkage]())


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
        a, b = sorted(map(self.cluster_of, (first, second)), key=self._first_rows.__getitem__)
        self._parents[a] = self._parents[b] = merged = len(self._parents)
        self._parents.append(merged)
        self._first_rows.append(self._first_rows[a])
        self._count -= 1
        return a, b
