"""A map as it is drawn, and how well it keeps the neighbors that rows have in the data."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...data import Classes
from ...engine.tables.class_places import class_places
from ...numerics import Floats, Integers, remember
from .neighbors import Neighbors, by_tree

_MEASURED_ROWS = 400
_TIE = 1e-9


@dataclass(frozen=True, eq=False)
class Map:
    """Points scaled to reach from −1 to 1, since a map grows a millionfold while it forms."""

    xy: Floats  #: (n, 2)
    unit: float  #: How long 1 is on the map itself.
    classes: Classes | None

    @cached_property
    def class_places(self) -> dict[int, Floats]:
        return class_places(self.xy, self.classes)

    @cached_property
    def corners(self) -> Floats:
        return np.array([self.xy.min(axis=0), self.xy.max(axis=0)])

    @remember(last=2)
    def ranks_from(self, position: int) -> Integers:
        """(n,) Each point's place in the order of distance from one: 1 for the nearest other.

        Points that tie share the first of their places.
        """
        offsets = self.xy - self.xy[position]
        squares = offsets[:, 0] ** 2 + offsets[:, 1] ** 2
        squares[position] = -np.inf
        order, ranks = np.argsort(squares), np.empty(len(squares), dtype=np.intp)
        ranks[order] = np.searchsorted(squares[order], squares[order] * (1 - _TIE))
        return ranks


def map_of(xy: Floats, classes: Classes | None) -> Map:
    columns = np.array(xy.T, dtype=float, order="C")
    low, high = columns.min(axis=1), columns.max(axis=1)
    unit = float((high - low).max()) / 2 or 1.0
    return Map(((columns - (low + (high - low) / 2)[:, None]) / unit).T, unit, classes)


def neighbors_kept(xy: Floats, points: Floats, neighbors: Neighbors, count: int) -> float:
    """The share of the `count` nearest on the map that are also the nearest among `points`.

    Rows that tie with the last true neighbor are as good as it. Of many points, some hundreds are
    measured, evenly spread through the table.
    """
    queries = np.arange(0, len(xy), math.ceil(len(xy) / _MEASURED_ROWS))
    last = neighbors.positions[queries, count - 1]
    on_map = by_tree(xy, for_few=True)(queries, count).positions
    offsets = points[np.column_stack([last, on_map])]
    offsets -= points[queries, None]
    offsets /= max(offsets.max(), -offsets.min()) or 1  # Squares neither overflow nor vanish.
    squares = np.einsum("ijk,ijk->ij", offsets, offsets)
    return float((squares[:, 1:] <= squares[:, :1] * (1 + _TIE)).mean())
