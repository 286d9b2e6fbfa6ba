"""A kd-tree and its nodes.

Equal coordinates are ordered by the points' indices. A tree never changes: an insert or a delete
makes a new one that shares most nodes with it. Nothing recurses, so a tree may be of any depth.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Integers

LEFT, RIGHT = 0, 1


class Node:
    __slots__ = ("_children", "axis", "cut", "index", "levels", "lowest", "point", "size")

    def __init__(
        self, index: int, point: Floats, axis: int, left: "Node | None", right: "Node | None"
    ) -> None:
        self.index, self.point, self.axis, self.cut = index, point, axis, point.item(axis)
        self._children = [left, right]
        #: Of this subtree: its number of points, its height, and its lowest index.
        self.size: int = 1
        self.levels: int = 1
        self.lowest: int = index
        for child in filter(None, self._children):
            self.size += child.size
            self.levels = max(self.levels, child.levels + 1)
            self.lowest = min(self.lowest, child.lowest)

    def child(self, side: int) -> "Node | None":
        return self._children[side]

    def side_of(self, index: int, point: Floats) -> int:
        """Where another point belongs."""
        return int((point.item(self.axis), index) > (self.cut, self.index))

    def members(self) -> Integers:
        """The indices of all the points in this subtree."""
        parts, waiting = [], [self]
        while waiting:
            known, rest = waiting.pop().known_members()
            parts.append(known)
            waiting += rest
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def known_members(self) -> tuple[Integers, "list[Node]"]:
        """The indices that this node stores, and the nodes that hold the rest."""
        return np.array([self.index]), list(filter(None, self._children))


class Location(NamedTuple):
    """A node and its position. The root's slot is 1, and slot s has children 2s and 2s + 1."""

    node: Node
    slot: int

    @property
    def depth(self) -> int:
        return self.slot.bit_length() - 1

    @property
    def side(self) -> int:
        """LEFT or RIGHT of its parent."""
        return self.slot % 2

    def child(self, side: int) -> "Location | None":
        node = self.node.child(side)
        return None if node is None else Location(node, 2 * self.slot + side)

    def children(self) -> "list[Location]":
        return [child for side in (LEFT, RIGHT) if (child := self.child(side))]

    def path_to(self, index: int, point: Floats) -> "list[Location]":
        """From here down to a point, or to the node that would be its parent."""
        path = [location := self]
        while location.node.index != index and (
            below := location.child(location.node.side_of(index, point))
        ):
            path.append(location := below)
        return path


@dataclass(frozen=True, eq=False)
class Tree:
    root: Node | None
    points: Floats  #: (n, d) The data.
    box: Floats  #: (2, d) The lowest and highest coordinates that it has ever held.
    added: tuple[tuple[float, ...], ...] = ()  #: Inserted points. Their indices go on from n.
    removed: frozenset[int] = frozenset()

    @property
    def top(self) -> Location | None:
        return None if self.root is None else Location(self.root, 1)

    @property
    def size(self) -> int:
        return 0 if self.root is None else self.root.size

    @property
    def levels(self) -> int:
        return 0 if self.root is None else self.root.levels

    @property
    def fewest_levels(self) -> int:
        return self.size.bit_length()

    @property
    def is_lopsided(self) -> bool:
        return self.levels > self.fewest_levels + max(self.fewest_levels // 2, 1)

    @property
    def next_index(self) -> int:
        return len(self.points) + len(self.added)

    def has(self, index: int) -> bool:
        return 0 <= index < self.next_index and index not in self.removed

    def point(self, index: int) -> Floats:
        extra = index - len(self.points)
        return np.asarray(self.points[index] if extra < 0 else self.added[extra])

    def path_to(self, index: int) -> list[Location]:
        return self.top.path_to(index, self.point(index)) if self.top else []

    def breadth_first(self) -> Iterator[Location]:
        level = [self.top] if self.top else []
        while level:
            yield from level
            level = [child for location in level for child in location.children()]
