"""Which two clusters are the closest, at every turn.

Searching all pairs before every merge would take n³ steps. So the pairs are found in another order
and then sorted, which gives the same tree. Each cluster is named after one of its points.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...numerics import checkpoint, one_blas_thread
from .centroids import Centroids, centroids_in
from .matrix import Matrix
from .slots import Slots
from .spaces import Space


class Pair(NamedTuple):
    first: int  #: A point of the one cluster,
    second: int  #: and one of the other. Under single linkage, they are the closest pair.
    height: float


def closest_pairs(space: Space, linkage: str) -> list[Pair]:
    """All n − 1 of them, the lowest first."""
    if linkage == "single":
        found = spanning_tree(space)
    elif linkage == "ward":
        found = _by_centroids(centroids_in(space))
    else:
        found = nearest_neighbor_chain(Matrix(space, linkage))
    done = []
    with one_blas_thread():  # Each product is too short to be worth waking a thread.
        for pair in found:
            done.append(pair)
            checkpoint(len(done) / len(space.points))
    return sorted(done, key=lambda pair: pair.height)


def _by_centroids(clusters: Centroids) -> Iterator[Pair]:
    yield from map(Pair._make, clusters.merge_obvious_pairs())
    yield from nearest_neighbor_chain(clusters)


def spanning_tree(space: Space) -> Iterator[Pair]:
    """Prim's algorithm: the shortest links that connect all points are single linkage's merges."""
    count = len(space.points)
    outside, names = space.terms()[::-1].copy(order="K"), np.arange(count)[::-1].copy()
    nearest = np.full(count, np.inf)  # Squared, from each point outside to the tree.
    links = np.zeros(count, dtype=int)
    newest = 0
    for left in range(count - 1, 0, -1):
        closer, squares = space.closer(newest, names, outside[:left], nearest[:left])
        nearest[closer], links[closer] = squares, newest
        at = int(nearest[:left].argmin())
        newest = names.item(at)
        yield Pair(links.item(at), newest, nearest.item(at) ** 0.5)
        for array in (outside, names, nearest, links):  # The last one outside fills the gap.
            array[at] = array[left - 1]


def nearest_neighbor_chain(clusters: Slots) -> Iterator[Pair]:
    """Go from a cluster to its nearest, and on, until two are each other's nearest.

    Those two can merge now, since no merge elsewhere can bring a third cluster closer to them.
    Where distances tie, the order decides the tree. This is SciPy's, and saved lessons rely on it.
    """
    chain: list[int] = []
    while len(clusters) > 1:
        chain = chain or [clusters.first()]
        previous = chain[-2] if len(chain) > 1 else None
        nearest, gap = clusters.nearest(chain[-1], preferring=previous)
        if nearest == previous:
            first, second = sorted((chain.pop(), chain.pop()))
            clusters.merge(first, into=second)
            yield Pair(first, second, clusters.height(gap))
        else:
            chain.append(nearest)
