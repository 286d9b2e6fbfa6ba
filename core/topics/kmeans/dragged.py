"""The nearest centroids while one is dragged: each point only chooses between that one and the
nearest of the rest, which stays the same from frame to frame."""

import numpy as np

from ...numerics import Floats, in_blocks
from .nearest import TIE, Nearest, NearestSearch, nearest_directly

_CELLS_PER_BLOCK = 2**19


def dragged_one(before: Floats, after: Floats) -> int | None:
    """The centroid that has moved, if all the others stand still."""
    if len(before) != len(after) or len(after) == 1:
        return None
    moved = np.flatnonzero((before != after).any(axis=1))
    return int(moved[0]) if len(moved) == 1 else None


class DragSearch:
    """For a dragged c and the nearest other r, ‖x − c‖² − ‖x − r‖² = ‖c‖² − 2 x·c + t, in which
    t = 2 x·r − ‖r‖² is fixed. Its sign decides, unless rounding could have changed that."""

    def __init__(self, search: NearestSearch, centroids: Floats, dragged: int) -> None:
        self._search, self._centroids, self._dragged = search, centroids, dragged
        rest = np.delete(centroids, dragged, axis=0)
        nearest = search.find(rest).labels
        self._others = nearest + (nearest >= dragged)
        rows, columns = search.points.shape
        self._terms = np.empty((columns + 1, rows), dtype=np.float32)  # A column is [x, t].
        self._block = max(_CELLS_PER_BLOCK // (columns + 1), 1)
        self._farthest = float(np.linalg.norm(np.abs(search.scaled(search.box)).max(axis=0)))
        places = search.scaled(rest).T

        def prepare(block: slice) -> None:
            x, r = search.scaled(search.points[block]).T, places.take(nearest[block], axis=1)
            self._terms[:-1, block] = x
            self._terms[-1, block] = np.einsum("ij,ij->j", r, 2 * x - r)

        in_blocks(prepare, rows, self._block // 8 + 1)

    def applies_to(self, centroids: Floats) -> bool:
        return dragged_one(self._centroids, centroids) == self._dragged

    def find(self, centroids: Floats) -> Nearest:
        search, labels = self._search, np.empty_like(self._others)
        place = search.scaled(centroids[self._dragged])
        weights, length = np.append(2 * place, -1).astype(np.float32), np.linalg.norm(place)
        reach = self._farthest + length
        error = 8 * search.rounding * length * reach + 4 * TIE * reach**2
        low, high = np.float32(length**2 - error), np.float32(length**2 + error)

        def choose(block: slice) -> None:
            products, others = weights @ self._terms[:, block], self._others[block]
            joins = products > high
            shifts = np.uint8(self._dragged) - others  # Several times as fast as `np.where`.
            shifts *= joins.view(np.uint8)
            np.add(others, shifts, out=labels[block])
            if len(unsure := np.flatnonzero((products >= low) != joins)):
                labels[block][unsure] = nearest_directly(search.points[block][unsure], centroids)

        in_blocks(choose, len(labels), self._block)
        return Nearest(centroids, labels, np.broadcast_to(np.float32(0), labels.shape))
