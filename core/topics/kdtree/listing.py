"""A whole kd-tree as flat arrays, for JSON and CSV."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ...numerics import Integers, checkpoint
from .algorithm import MedianNode
from .splitting import split_cells
from .tree import LEFT, RIGHT, Tree


class Listing(NamedTuple):
    """An entry for each node. A node comes before its left subtree, and that before its right."""

    indices: Integers
    axes: Integers
    depths: Integers
    sizes: Integers
    left_sizes: Integers

    @property
    def children(self) -> Integers:
        """(2, n) The positions of each node's left and right child, or −1."""
        after = np.arange(1, len(self.sizes) + 1)
        has_right = self.sizes > self.left_sizes + 1
        return np.where([self.left_sizes > 0, has_right], [after, after + self.left_sizes], -1)

    def put(self, at: Integers | int, *values: Integers | int) -> None:
        for array, value in zip(self, values, strict=True):
            array[at] = value


def listing(tree: Tree) -> Listing:
    found = Listing(*np.zeros((5, tree.size), dtype=np.intp))
    waiting = [(tree.root, 0, 0)]
    while waiting:
        node, at, depth = waiting.pop()
        if isinstance(node, MedianNode):
            _list_levels(found, node, at)
        elif node is not None:
            left, right = node.child(LEFT), node.child(RIGHT)
            before = left.size if left else 0
            found.put(at, node.index, node.axis, depth, node.size, before)
            waiting += [(left, at + 1, depth + 1), (right, at + 1 + before, depth + 1)]
    return found


def _list_levels(found: Listing, top: MedianNode, start: int) -> None:
    """The cells of a level come in at most two sizes, so two calls split them all."""
    level = {top.size: [(top.cell[None], np.array([start]))]}
    for depth in range(top.depth, top.depth + top.levels):
        checkpoint()
        below: dict[int, list[tuple[Integers, Integers]]] = defaultdict(list)
        for size, parts in level.items():
            cells, at = map(np.concatenate, zip(*parts, strict=True))
            axes, medians, left, right = split_cells(top.points, cells, depth, top.rule)
            found.put(at, medians, axes, depth, size, left.shape[1])
            for half, first in ((left, at + 1), (right, at + 1 + left.shape[1])):
                if half.size:
                    below[half.shape[1]].append((half, first))
        level = below
