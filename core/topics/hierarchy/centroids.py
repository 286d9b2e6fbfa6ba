"""Clusters as their sizes and centroids. Ward's distance needs no more, so memory stays linear."""

from collections.abc import Iterator

import numpy as np

from ...numerics import Floats, Integers, estimates, even_block, in_blocks
from ...numerics.estimates import EPSILON, UNDERFLOW
from .slots import Slots, least
from .spaces import Space, WideCoordinates, laid_out, squares_from

_FEW_CLUSTERS = 200
_TREE_COLUMNS = 8  # With more, a kd-tree rules out too few centroids.
_CANDIDATES = 4
_CLEARLY = 1 + 1e-9
_WORTH_A_TREE = 0.04  # Pairs for each cluster.
_UNTIED = 0.99  # Of the pairs. With more ties, there are likely to be some between rounds too.
_FAR = 1e30  # A squared distance beyond all others, within single precision.


class Centroids(Slots):
    """A gap is the square of Ward's distance."""

    fullest_to_pack = 0.95

    def __init__(self, space: Space) -> None:
        super().__init__(len(space.points))
        self._centroids = laid_out(space.points)
        self._halves = np.full(len(space.points), 0.5)  # 1 / 2n

    def height(self, gap: float) -> float:
        return float(gap**0.5)

    def merge_obvious_pairs(self) -> Iterator[tuple[int, int, float]]:
        """Those that are each other's nearest beyond any tie, for as long as there are many."""
        while self._count > _FEW_CLUSTERS and self._centroids.shape[1] <= _TREE_COLUMNS:
            nearest, slots = self._clearly_nearest(), np.arange(self._count)
            (firsts,) = ((nearest[nearest] == slots) & (slots < nearest)).nonzero()
            squares = sum(np.square(self._centroids[nearest[firsts]] - self._centroids[firsts]).T)
            squares /= self._halves[nearest[firsts]] + self._halves[firsts]
            # The order of equally high merges is left to the chain.
            squares, places, repeats = np.unique(squares, return_index=True, return_counts=True)
            gone, squares = firsts[places[repeats == 1]], squares[repeats == 1]
            if len(gone) < max(_WORTH_A_TREE * self._count, _UNTIED * len(firsts)):
                return
            names = self._names[gone].tolist(), self._names[nearest[gone]].tolist()
            yield from zip(*names, map(self.height, squares.tolist()), strict=True)
            self._combine(gone, nearest[gone])
            self._count -= len(gone)
            self._pack(np.flatnonzero(self._sizes))

    def _clearly_nearest(self) -> Integers:
        """For each slot, the nearest one, or else its own.

        A kd-tree gives a few close centroids. The best of them counts if no farther cluster could
        be small enough to win. The larger the clusters are, the more candidates that takes.
        """
        from scipy.spatial import cKDTree

        centroids, halves, slots = self._centroids, self._halves, np.arange(self._count)
        tree = cKDTree(centroids, balanced_tree=False)
        few = min(int(_CANDIDATES * (len(self._slots) / self._count) ** 0.7), self._count)

        def search(block: slice) -> Integers:
            gaps, others = map(np.asarray, tree.query(centroids[block], few))
            squares = gaps**2 / (halves[others] + halves[block, None])
            squares[others == slots[block, None]] = np.inf
            beyond = gaps[:, -1] ** 2 / (halves.max() + halves[block])
            best, second = np.sort(squares)[:, :2].T
            nearest = others[np.arange(len(others)), squares.argmin(axis=1)]
            return np.where(best * _CLEARLY < np.minimum(second, beyond), nearest, slots[block])

        return np.concatenate(in_blocks(search, len(slots), even_block(len(slots), 2**13)))

    def _gaps(self, slot: int) -> Floats:
        return self._directly(slot, self._centroids, self._halves)

    def _directly(self, slot: int, centroids: Floats, halves: Floats) -> Floats:
        """The squares of Ward's distances from one cluster to others."""
        squares = squares_from(self._centroids[slot], centroids)
        squares /= halves + self._halves.item(slot)
        return squares

    def _combine(self, gone: int | Integers, kept: int | Integers) -> None:
        size, columns = self._sizes[gone] + self._sizes[kept], self._centroids.T
        columns[:, kept] += (columns[:, gone] - columns[:, kept]) * (self._sizes[gone] / size)
        self._sizes[kept], self._halves[kept] = size, 0.5 / size
        self._sizes[gone], self._centroids[gone] = 0, np.inf

    def _pack(self, used: Integers) -> None:
        super()._pack(used)
        self._centroids, self._halves = laid_out(self._centroids[used]), self._halves[used]


class WideCentroids(Centroids):
    """Estimates rule most clusters out, and often all but one."""

    def __init__(self, space: WideCoordinates) -> None:
        super().__init__(space)
        self._middle, self._terms, self._weights = space.middle, space.terms(), space.weights.copy()
        self._rough_halves = self._halves.astype(np.float32)
        self._doubt = 2 * estimates.error(space.points.shape[1])

    def nearest(self, cluster: int, preferring: int | None) -> tuple[int, float]:
        rivals = self._rivals(slot := self._slots.item(cluster))
        if len(rivals) > self._count // 4:  # Picking so many would take longer than it saves.
            return super().nearest(cluster, preferring)
        if len(rivals) == 1 and (only := self._names.item(rivals.item())) != preferring:
            return only, np.nan
        squares = self._directly(slot, self._centroids[rivals], self._halves[rivals])
        tied = self._names[rivals[squares == (square := squares.item(squares.argmin()))]].tolist()
        return next((each for each in tied if each == preferring), tied[0]), square

    def _rivals(self, slot: int) -> Integers:
        """The slots that may be the nearest."""
        terms, divisors = self._terms, self._rough_halves + self._rough_halves[slot]
        bounds = terms @ self._weights[slot]
        bounds /= divisors
        likely = least(bounds, slot)
        doubt = self._doubt * (terms.item(slot, -1) + terms.item(likely, -1)) + 2 * UNDERFLOW
        at_most = bounds.item(likely) + doubt / divisors.item(likely)
        return np.asarray((bounds <= at_most * (1 + 8 * EPSILON)).nonzero()[0])

    def _combine(self, gone: int | Integers, kept: int | Integers) -> None:
        super()._combine(gone, kept)
        terms = np.empty_like(self._terms[kept])
        estimates.write_terms(self._centroids[kept] - self._middle, terms)
        self._terms[kept], self._terms[gone, -1] = terms, _FAR
        self._weights[kept] = estimates.weights_of(terms)
        self._rough_halves[kept] = self._halves[kept]

    def _pack(self, used: Integers) -> None:
        super()._pack(used)
        self._terms, self._weights = self._terms.T.take(used, axis=1).T, self._weights[used]
        self._rough_halves = self._rough_halves[used]


def centroids_in(space: Space) -> Centroids:
    return WideCentroids(space) if isinstance(space, WideCoordinates) else Centroids(space)
