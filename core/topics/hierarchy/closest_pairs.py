"""Which two clusters are the closest, at every turn.

Searching all pairs before every merge would take n³ steps. So the pairs are found in another order
and then sorted, which gives the same tree.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...numerics import TIE, Floats, checkpoint
from .centroids import Centroids, laid_out, squares_from
from .matrix import Matrix
from .merging import Clusters

_FEW_CLUSTERS = 200
_WORTH_A_ROUND = 0.04  # Of the clusters. With fewer pairs, the chain is faster.


class Pair(NamedTuple):
    first: int  #: A point of the one cluster,
    second: int  #: and one of the other. Under single linkage, they are the closest pair.
    height: float


def closest_pairs(points: Floats, linkage: str) -> list[Pair]:
    """All n − 1 of them, the lowest first."""
    if linkage == "single":
        found = spanning_tree(points)
    else:
        clusters = Centroids(points) if linkage == "ward" else Matrix(points, linkage)
        found = mutual_neighbors(clusters)
    done = []
    for pair in found:
        done.append(pair)
        checkpoint(len(done) / len(points))
    return sorted(done, key=lambda pair: pair.height)


def spanning_tree(points: Floats) -> Iterator[Pair]:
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
        yield Pair(int(links[at]), newest, float(nearest[at]) ** 0.5)
        for array in (outside, names, nearest, links):  # The last one outside fills the gap.
            array[at] = array[left - 1]


def mutual_neighbors(clusters: Clusters) -> Iterator[Pair]:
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
        yield from map(Pair, firsts.tolist(), seconds.tolist(), heights.tolist())
    yield from nearest_neighbor_chain(clusters)


def _has_ties(heights: Floats) -> bool:
    ordered = np.sort(heights)
    return bool((np.diff(ordered) <= TIE * ordered[1:]).any())


def nearest_neighbor_chain(clusters: Clusters) -> Iterator[Pair]:
    """Go from a cluster to its nearest, and on, until two are each other's nearest."""
    chain: list[int] = []
    while len(clusters) > 1:
        chain = chain or [clusters.first()]
        previous = chain[-2] if len(chain) > 1 else None
        nearest, height = clusters.nearest(chain[-1], preferring=previous)
        if nearest == previous:
            first, second = sorted((chain.pop(), chain.pop()))
            clusters.merge(first, into=second)
            yield Pair(first, second, height)
        else:
            chain.append(nearest)
