"""What the pictures of a hierarchy need: names, colors, outlines, and the pair behind a merge."""

import threading
from functools import cached_property

import numpy as np

from ...data import Features
from ...engine.clusters.distances import DistanceMatrix, distances_between
from ...engine.tables import ShownPlane
from ...numerics import CIRCLE, Floats, Integers, checkpoint, remember
from ...text import joined_numbers, number_separator, separated, shortened, translated, width_of
from .algorithm import agglomerate, distance
from .spaces import space_of
from .tree import TIE, Tree

NAMED_ROWS = 40  #: The points have names in the picture, up to this many.
MOST_OUTLINED = 24
_SPELLED_OUT = 4
_LONGEST_NAME = 24
_SHORT = 7  # Characters.
_FEWEST_COLORS = 16


class ClusterTree(Tree):
    """The tree of the given points."""

    def __init__(self, features: Features, linkage: str) -> None:
        self.features, self.linkage = features, linkage
        space, unit = space_of(features)
        super().__init__(agglomerate(space, linkage), unit)

    def name(self, node: int) -> str:
        """A, or {A, B}, or {A, B, C, …} for many. A number always has braces."""
        members, name_of = self.members(node), self.features.name_of
        names = [shortened(name_of(each), _LONGEST_NAME) for each in members[:_SPELLED_OUT]]
        if len(members) > _SPELLED_OUT:
            names[-1] = "…"
        is_bare = len(members) == 1 and self.features.table.has_word_names
        join = separated if self.features.table.has_word_names else joined_numbers
        return names[0] if is_bare else "{" + join(map(translated, names)) + "}"

    def short_name(self, node: int) -> str:
        """A,B or, where that would be long, only the first name: Lisbon, …."""
        names = [shortened(self.features.name_of(at), _LONGEST_NAME) for at in self.members(node)]
        joined = ("," if self.features.table.has_word_names else number_separator()).join(
            map(translated, names)
        )
        return (
            joined
            if width_of(joined) <= _SHORT or not names[1:]
            else separated([translated(names[0]), "…"])
        )

    @cached_property
    def point_names(self) -> list[str]:
        """Of all the points, or of none if they are too many to read."""
        return list(map(self.features.name_of, range(self.rows))) if self.rows <= NAMED_ROWS else []

    @remember(last=6)
    def colors(self, merged: int, k: int) -> tuple[Integers, int]:
        """Each node's color after `merged` merges, and how many colors there are.

        Past the cut, the k clusters keep theirs. A node above it has −1, as has a point that is
        still alone.
        """
        kinds = max(k, _FEWEST_COLORS)
        merged = min(merged, self.rows - k)
        owners = self.owners(merged)[self.leaves[self.starts]]
        colors = self.numbers[owners] % kinds
        colors[self.rows + merged :] = -1
        if merged < self.rows - k:
            colors[owners < self.rows] = -1
        return colors, kinds

    @remember(last=4 * MOST_OUTLINED)
    def outline(self, shown: ShownPlane, node: int) -> Floats:
        """(m, 2) A cluster's outermost point in each of the directions of `CIRCLE`."""
        xy = shown.xy[self.members(node)]
        return np.asarray(xy[(CIRCLE @ (xy - xy[0]).T).argmax(axis=1)])

    @remember(last=8)
    def matrix(self, merged: int) -> Floats:
        """Between the clusters of a small set, in the order of `by_row`."""
        groups = [self.members(node) for node in self.by_row(merged)]
        values = np.zeros((len(groups), len(groups)))
        for a, b in zip(*np.triu_indices(len(groups), 1), strict=True):
            values[a, b] = values[b, a] = distance(
                self.features, groups[a], groups[b], self.linkage
            )
        return values

    def closest(self, merge: int) -> list[tuple[int, int]]:
        """In a small set, every pair of clusters that is as close as the pair of `merge`."""
        nodes, is_tied = self.by_row(merge), self.matrix(merge) <= self.heights[merge] * (1 + TIE)
        return [(nodes[a], nodes[b]) for a, b in np.argwhere(np.triu(is_tied, 1))]

    def by_row(self, merged: int) -> list[int]:
        """The clusters in the order of their first rows."""
        return list(dict.fromkeys(self.owners(merged).tolist()))

    def distance(self, a: int, b: int) -> float:
        if self.ends[a] == self.ends[b]:
            return float(self.heights[self.ends[a]])
        return distance(self.features, self.members(a), self.members(b), self.linkage)

    @remember(last=32)
    def deciding_pair(self, a: int, b: int) -> tuple[int, int]:
        """The two points, one of each node, whose distance is the single or complete linkage."""
        firsts, seconds = self.members(a), self.members(b)
        if self.linkage == "single" and self.ends[a] == self.ends[b]:
            one, other = self.links[self.ends[a]].tolist()
            return (one, other) if one in firsts else (other, one)

        is_given = isinstance(self.features, DistanceMatrix)
        if self.linkage == "complete" and self.features.metric == "euclidean" and not is_given:
            firsts, seconds = self._far_enough(firsts, seconds), self._far_enough(seconds, firsts)
        gaps = distances_between(self.features, firsts, seconds)
        i, j = divmod(gaps.argmin() if self.linkage == "single" else gaps.argmax(), len(seconds))
        return int(firsts[i]), int(seconds[j])

    def _far_enough(self, own: Integers, others: Integers) -> Integers:
        """Those of `own` that the triangle inequality lets be part of the farthest pair."""
        mine, theirs = self.features.points[own], self.features.points[others]
        center = theirs.mean(axis=0)
        away = np.linalg.norm(mine - center, axis=1)
        reached = np.linalg.norm(theirs - mine[away.argmax()], axis=1).max()
        radius = np.linalg.norm(theirs - center, axis=1).max()
        return np.asarray(own[away + radius >= reached * (1 - 1e-9)])


@remember(last=4)
def tree_of(features: Features, linkage: str) -> ClusterTree:
    """While another thread is building the same tree, this one waits for it."""
    lock = _lock_for(features, linkage)
    while not lock.acquire(timeout=0.02):
        checkpoint()
    try:
        return _built(features, linkage)
    finally:
        lock.release()


@remember(last=4)
def _built(features: Features, linkage: str) -> ClusterTree:
    return ClusterTree(features, linkage)


@remember(last=4)
def _lock_for(features: Features, linkage: str) -> threading.Lock:
    return threading.Lock()
