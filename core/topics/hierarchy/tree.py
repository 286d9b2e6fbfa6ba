"""The merges as a tree: who is in each cluster, how it is numbered, and where it is drawn."""

from collections.abc import Iterable

import numpy as np

from ...numerics import Floats, Integers, remember
from .algorithm import Merge

TIE = 1e-11  #: Heights that differ by less than this share are equal on paper.
_MERGE = np.dtype([("clusters", int, 2), ("height", float), ("points", int, 2)])


class Tree:
    """Nodes 0 to n − 1 are the points, and node n + m is the cluster that merge m makes."""

    def __init__(self, merges: Iterable[Merge], unit: float) -> None:
        listed = np.fromiter(merges, _MERGE)
        self.rows = rows = len(listed) + 1
        self.heights: Floats = listed["height"] * unit
        self.links: Integers = listed["points"]  #: (n − 1, 2) Those that each merge was found by.
        #: (n − 1, 2) The nodes of each merge. The one with the earlier row is on the left.
        self.children: Integers = listed["clusters"].copy()
        children = list(zip(*self.children.T.tolist(), strict=True))
        sizes, across = _measured(children)
        self.sizes: Integers = np.array(sizes)
        self.levels: Floats = np.concatenate([np.zeros(rows), self.heights])  #: Of each node.
        #: For each node, the merge that takes it in. For the root, n − 1.
        self.ends: Integers = np.full(2 * rows - 1, rows - 1)
        self.ends[self.children] = np.arange(rows - 1)[:, None]
        #: For each node, its first place among the leaves, and its number as a cluster.
        self.starts, self.numbers = map(np.array, _laid_out(children, sizes))
        self.leaves: Integers = np.argsort(self.starts[:rows])  #: The points, left to right.
        self.across: Floats = np.add(self.starts, across)  #: Where each node's stem stands.

    def members(self, node: int) -> Integers:
        return np.sort(self.leaves[self.starts[node] :][: self.sizes[node]])

    def are_apart(self, a: int, b: int) -> bool:
        """Whether neither node is part of the other."""
        left, right = sorted((a, b), key=self.starts.__getitem__)
        return bool(self.starts[left] + self.sizes[left] <= self.starts[right])

    @remember(last=6)
    def clusters(self, merged: int) -> Integers:
        """The nodes that are whole clusters after `merged` merges, left to right."""
        nodes = np.flatnonzero(self.ends[: self.rows + merged] >= merged)
        return np.asarray(nodes[np.argsort(self.starts[nodes])])

    @remember(last=6)
    def owners(self, merged: int) -> Integers:
        """(n,) For each point, the node of its cluster."""
        nodes = self.clusters(merged)
        return np.asarray(np.repeat(nodes, self.sizes[nodes])[self.starts[: self.rows]])

    def gap(self, k: int) -> tuple[float, float]:
        """The heights between which a cut leaves k clusters. There is some room above the root."""
        below = float(self.levels[2 * self.rows - 1 - k])
        return below, float(self.heights[self.rows - k]) if k > 1 else below * 1.1

    def clusters_at(self, height: float) -> int:
        """A merge at this very height counts, whatever the rounding."""
        return self.rows - int(np.searchsorted(self.heights, height * (1 + TIE), side="right"))

    def widest_gap(self, most: int) -> int:
        """The k, from 2 to `most`, that holds for the longest range of heights."""
        gaps = -np.diff(self.heights[::-1][:most])
        return int(gaps.argmax()) + 2 if gaps.any() else 1


def _measured(children: list[tuple[int, int]]) -> tuple[list[int], list[float]]:
    """Each node's size, and the place of its stem within its own width."""
    sizes, across = [1] * (len(children) + 1), [0.0] * (len(children) + 1)
    for left, right in children:
        sizes.append(sizes[left] + sizes[right])
        across.append((across[left] + sizes[left] + across[right]) / 2)
    return sizes, across


def _laid_out(children: list[tuple[int, int]], sizes: list[int]) -> tuple[list[int], list[int]]:
    """Going down from the root, the larger part of a cluster keeps its number, and the smaller
    takes the next. So k clusters are numbered 0 to k − 1, and most points keep their color."""
    starts, numbers = [0] * len(sizes), [0] * len(sizes)
    for undone, (left, right) in enumerate(reversed(children), 1):
        node = len(sizes) - undone
        starts[left], starts[right] = starts[node], starts[node] + sizes[left]
        larger, smaller = (left, right) if sizes[left] >= sizes[right] else (right, left)
        numbers[larger], numbers[smaller] = numbers[node], undone
    return starts, numbers
