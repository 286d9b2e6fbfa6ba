"""Finding the k nearest points in a kd-tree, one move at a time."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ...numerics import checkpoint
from ...numerics.distances import Neighbor, rounded
from .tree import Location, Tree

MoveKind = Literal["descend", "compare", "shrink", "back", "cross", "prune"]


class Move(NamedTuple):
    kind: MoveKind
    location: Location
    other: Location | None = None  #: The child that it enters or skips.
    gap: float = 0.0  #: From the query to the node's point, or to the far side.


class Search:
    def __init__(self, tree: Tree, query: Sequence[float], k: int, by_cell: bool = False) -> None:
        """The far side is as far as the splitting line, or with `by_cell` as its whole cell."""
        self.tree, self.query, self.k, self.by_cell = tree, list(query), k, by_cell
        self.best: tuple[Neighbor, ...] = ()  #: So far, nearest first.
        self.visited = 0  #: How many points have been measured.

    def moves(self) -> Iterator[Move]:
        # `corner` is the place in the current cell that is nearest to the query.
        below, corner = self.tree.top, np.clip(self.query, *self.tree.box).tolist()
        unfinished: list[tuple[Location, int, list[float]]] = []
        while below or unfinished:
            if below:
                location, node = below, below.node
                near = int((corner if self.by_cell else self.query)[node.axis] > node.cut)
                if below := location.child(near):
                    unfinished.append((location, near, corner))
                    yield Move("descend", location, below)
                    continue
            else:
                location, near, corner = unfinished.pop()
                node = location.node
                yield Move("back", location)

            self.visited += 1
            gap = math.dist(self.query, node.point.tolist())
            yield Move("compare", location, gap=gap)
            if self.would_take(gap, node.index):
                self.best = tuple(sorted([*self.best, Neighbor.at(gap, node.index)])[: self.k])
                yield Move("shrink", location, gap=gap)

            if far := location.child(1 - near):
                corner = [*corner[: node.axis], node.cut, *corner[node.axis + 1 :]]
                gap = abs(self.query[node.axis] - node.cut)
                gap = math.dist(self.query, corner) if self.by_cell else gap
                below = far if self.would_take(gap, far.node.lowest) else None
                yield Move("cross" if below else "prune", location, far, gap)

    def finish(self) -> tuple[Neighbor, ...]:
        """Run the whole search, and return the neighbors."""
        for _move in self.moves():
            checkpoint()
        return self.best

    def would_take(self, gap: float, index: int) -> bool:
        """Whether a point this far away, with this index, would be among the best."""
        return len(self.best) < self.k or (rounded(gap), index) < self.best[-1][:2]
