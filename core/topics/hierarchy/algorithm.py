"""Agglomerative clustering: merge the two nearest clusters, until one is left.

`distance` is the definition of "nearest". Searching all pairs before every merge would take n³
steps, so the merges are found in another order and then sorted, which gives the same tree.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...engine.pacing import SHORT_RUN
from ...numerics.arrays import Floats
from ...numerics.progress import checkpoint
from ..kmeans.nearest import TIE
from .centroids import TREE_COLUMNS, Centroids, laid_out, squares_from
from .matrix import Matrix
from .merging import Clusters
from .settings import MOST_IN_MATRIX

ONE_BY_ONE = 12  # Large data is halved at each step, until this many clusters are left.
_FEW_CLUSTERS = 200
_WORTH_A_ROUND = 0.04  # As a share of the clusters, this many pairs repay a look at them all.


class Merge(NamedTuple):
    first: int  #: A point of the one cluster,
    second: int  #: and one of the other. Under single linkage, they are the closest pair.
    height: float


@dataclass(frozen=True)
class Step:
    merged: int  #: How many merges are done.
    before: int  #: How many were done at the step before.


def distance(a: Floats, b: Floats, linkage: str) -> float:
    """Between two clusters, each given by its points."""
    if linkage == "ward":
        gap = (a - a[0]).mean(axis=0) - (b - a[0]).mean(axis=0)
        return float(np.sqrt(2 * len(a) * len(b) / (len(a) + len(b))) * np.linalg.norm(gap))
    pairs = np.linalg.norm(a[:, None] - b, axis=2)
    return float({"single": pairs.min, "complete": pairs.max, "average": pairs.mean}[linkage]())


def merges(points: Floats, linkage: str) -> list[Merge]:
    """All n − 1 of them, the lowest first."""
    if linkage == "single":
        found = spanning_tree(points)
    else:
        found = mutual_neighbors(_ward(points) if linkage == "ward" else Matrix(points, linkage))
    done = []
    for merge in found:
        done.append(merge)
        checkpoint(len(done) / len(points))
    return sorted(done, key=lambda merge: merge.height)


def _ward(points: Floats) -> Clusters:
    """A matrix is quicker for many columns, but it rounds otherwise, and that would decide ties."""
    if points.shape[1] > TREE_COLUMNS and _FEW_CLUSTERS < len(points) <= MOST_IN_MATRIX:
        matrix = Matrix(points, "ward")
        if not _has_ties(matrix.mutual_pairs()[2]):
            return matrix
    return Centroids(points)


def spanning_tree(points: Floats) -> Iterator[Merge]:
    """Prim's algorithm: the shortest links that connect all points are single linkage's merges."""
    outside, names = laid_out(points[::-1]), np.arange(len(points))[::-1].copy()
    nearest = np.full(len(points), np.inf)  # Squared, from each point outside to the tree.
    links = np.zeros(len(points), dtype=int)
    newest = 0
    for left in range(len(points) - 1, 0, -1):
        squares = squares_from(points[newest], outside[:left])
        closer = np.flatnonzero(squares < nearest[:left])
        nearest[closer], links[closer] = squares[closer], newest
        at = int(nearest[:left].argmin())
        newest = int(names[at])
        yield Merge(int(links[at]), newest, float(nearest[at]) ** 0.5)
        for array in (outside, names, nearest, links):  # The last one outside fills the gap.
            array[at] = array[left - 1]


def mutual_neighbors(clusters: Clusters) -> Iterator[Merge]:
    """Two clusters that are each other's nearest can merge now, since no merge elsewhere can bring
    a third one closer to them. While there are many such pairs, they all merge at once.

    Where distances tie, as between rounded numbers, the order decides the tree. Then the chain
    does it all, since that is SciPy's order and the one that saved lessons rely on.
    """
    while len(clusters) > _FEW_CLUSTERS:
        firsts, seconds, heights = clusters.mutual_pairs()
        if len(heights) < _WORTH_A_ROUND * len(clusters) or _has_ties(heights):
            break
        clusters.merge_all(firsts, into=seconds)
        yield from map(Merge, firsts.tolist(), seconds.tolist(), heights.tolist())
    yield from nearest_neighbor_chain(clusters)


def _has_ties(heights: Floats) -> bool:
    ordered = np.sort(heights)
    return bool((np.diff(ordered) <= TIE * ordered[1:]).any())


def nearest_neighbor_chain(clusters: Clusters) -> Iterator[Merge]:
    """Go from a cluster to its nearest, and on, until two are each other's nearest."""
    chain: list[int] = []
    while len(clusters) > 1:
        chain = chain or [clusters.first()]
        previous = chain[-2] if len(chain) > 1 else None
        nearest, height = clusters.nearest(chain[-1], preferring=previous)
        if nearest == previous:
            first, second = sorted((chain.pop(), chain.pop()))
            clusters.merge(first, into=second)
            yield Merge(first, second, height)
        else:
            chain.append(nearest)


def steps(rows: int) -> Iterator[Step]:
    """One merge a step, except that large data takes many in its early steps."""
    yield Step(0, 0)
    left = rows
    while left > 1:
        before = rows - left
        is_many = rows > SHORT_RUN + 1 and left > ONE_BY_ONE
        left = max(left // 2, ONE_BY_ONE) if is_many else left - 1
        yield Step(rows - left, before)
