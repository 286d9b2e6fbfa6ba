"""Finding the k nearest points in a kd-tree, one move at a time."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ...numerics import checkpoint
from ...numerics.distances import EUCLIDEAN, Neighbor, distance, distances, rounded
from .algorithm import MedianNode
from .tree import Location, Tree

MoveKind = Literal["descend", "compare", "shrink", "back", "cross", "prune"]


class Move(NamedTuple):
    kind: MoveKind
    location: Location
    other: Location | None = None  #: The child that it enters or skips.
    gap: float = 0.0  #: From the query to the node's point, or to the far side.


class Search:
    def __init__(
        self,
        tree: Tree,
        query: Sequence[float],
        k: int,
        by_cell: bool = False,
        power: int = EUCLIDEAN,
    ) -> None:
        """The far side is as far as the splitting line, or with `by_cell` as its whole cell."""
        self.tree, self.query, self.k = tree, list(query), k
        self.by_cell, self.power = by_cell, power
        self.best: tuple[Neighbor, ...] = ()  #: So far, nearest first.
        self.visited = 0  #: How many points have been measured.

    def moves(self, bucket: int = 0) -> Iterator[Move]:
        """Subtrees of at most `bucket` points are measured in one go, as libraries do."""
        # `corner` is the place in the current cell that is nearest to the query.
        below, corner = self.tree.top, np.clip(self.query, *self.tree.box).tolist()
        unfinished: list[tuple[Location, int, list[float]]] = []
        while below or unfinished:
            if below and below.node.size <= bucket and isinstance(below.node, MedianNode):
                self._measure_all(below.node)
                below = None
                continue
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
            gap = distance(self.query, node.point.tolist(), self.power)
            yield Move("compare", location, gap=gap)
            if self.would_take(gap, node.index):
                self._take([Neighbor.at(gap, node.index)])
                yield Move("shrink", location, gap=gap)

            if far := location.child(1 - near):
                corner = [*corner[: node.axis], node.cut, *corner[node.axis + 1 :]]
                gap = abs(self.query[node.axis] - node.cut)
                gap = distance(self.query, corner, self.power) if self.by_cell else gap
                below = far if self.would_take(gap, far.node.lowest) else None
                yield Move("cross" if below else "prune", location, far, gap)

    def finish(self, bucket: int = 0) -> tuple[Neighbor, ...]:
        """Run the whole search, and return the neighbors."""
        for _move in self.moves(bucket):
            checkpoint()
        return self.best

    def would_take(self, gap: float, index: int) -> bool:
        """Whether a point this far away, with this index, would be among the best."""
        return len(self.best) < self.k or (rounded(gap), index) < self.best[-1][:2]

    def _take(self, found: list[Neighbor]) -> None:
        self.best = tuple(sorted([*self.best, *found])[: self.k])

    def _measure_all(self, node: MedianNode) -> None:
        self.visited += node.size
        gaps = distances(node.points[node.cell], self.query, self.power)
        first = np.argsort(rounded(gaps), stable=True)[: self.k]
        self._take(list(map(Neighbor.at, gaps[first].tolist(), node.cell[first].tolist())))
