"""Building a kd-tree. Each node holds a point and splits its cell there: left ≤ node ≤ right.

search.py finds neighbors in it, and editing.py inserts and deletes.
"""

import numpy as np

from ...numerics import Floats, Integers
from .splitting import Rule, split_cells
from .tree import Node, Tree


class MedianNode(Node):
    """The median of a cell. Its children are built when they are first asked for."""

    __slots__ = ("_halves", "cell", "depth", "points", "rule")

    def __init__(self, points: Floats, cell: Integers, depth: int, rule: Rule) -> None:
        if len(cell) == 1:
            axis, index, self._halves = depth % points.shape[1], cell.item(), (cell[:0], cell[:0])
        else:
            axes, medians, left, right = split_cells(points, cell[None], depth, rule)
            axis, index, self._halves = axes.item(), medians.item(), (left[0], right[0])
        super().__init__(index, points[index], axis, None, None)
        self.points, self.cell, self.depth, self.rule = points, cell, depth, rule
        self.size, self.levels, self.lowest = len(cell), len(cell).bit_length(), cell.item(0)

    def known_members(self) -> tuple[Integers, list[Node]]:
        return self.cell, []

    def child(self, side: int) -> Node | None:
        if self._children[side] is None and len(half := self._halves[side]):
            self._children[side] = MedianNode(self.points, half, self.depth + 1, self.rule)
        return self._children[side]


def build(points: Floats, rule: Rule) -> Tree:
    """The balanced tree of (n, d) points."""
    everything = np.arange(len(points), dtype=np.int32)
    return Tree(MedianNode(points, everything, 0, rule), points, _box(points))


def build_by_inserting(points: Floats, count: int) -> Tree:
    """The tree that inserting the first `count` points in turn gives.

    There the first point to arrive in a cell splits it, so it can be built a cell at a time.
    """
    splits = []  # Parents first. The nodes are made in reverse, since each needs its children.
    waiting = [(1, np.arange(count))] if count else []
    while waiting:
        slot, cell = waiting.pop()
        first, rest, axis = cell.item(0), cell[1:], (slot.bit_length() - 1) % points.shape[1]
        splits.append((slot, first, axis))
        is_left = points[:, axis].take(rest) < points[first, axis]
        halves = enumerate((rest[is_left], rest[~is_left]))
        waiting += [(2 * slot + side, half) for side, half in halves if len(half)]
    nodes: dict[int, Node] = {}
    for slot, index, axis in reversed(splits):
        left, right = nodes.pop(2 * slot, None), nodes.pop(2 * slot + 1, None)
        nodes[slot] = Node(index, points[index], axis, left, right)
    return Tree(nodes.get(1), points, _box(points))


def _box(points: Floats) -> Floats:
    return np.array([points.min(axis=0), points.max(axis=0)])
