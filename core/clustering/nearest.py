"""Finding each point's nearest centroid, quickly and exactly.

A matrix product in single precision estimates all squared distances. Where its rounding could
have changed the winner, direct differences in double precision decide.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Integers
from ..parallel import in_blocks

Singles = NDArray[np.float32]
Labels = NDArray[np.uint8]

#: Squared distances this close are equal on paper, like those from 0.2 to 0.1 and to 0.3.
TIE = 1e-12
_EPSILON = float(np.finfo(np.float32).eps)
_CELLS_PER_BLOCK = 2**18
_WIDEST_MARGIN = 4  # In units of the data's extent, so that its rounding stays below 1e-6.
_FARTHEST = 1e15  # In units of the data's extent. Farther centroids overflow single precision.


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """(k, n) By direct differences."""
    squares = np.zeros((len(centroids), len(points)))
    if len(points) < points.shape[1]:
        for position, point in enumerate(points):
            squares[:, position] = np.square(centroids - point).sum(axis=1)
    else:
        for column, coordinates in zip(points.T, centroids.T, strict=True):
            squares += np.square(column - coordinates[:, None])
    return squares


def nearest_directly(points: Floats, centroids: Floats) -> Integers:
    """The definition: the nearest centroid wins, and of equals the one with the lower number."""
    squares = squared_distances(points, centroids)
    return np.asarray((squares <= squares.min(axis=0) * (1 + TIE)).argmax(axis=0))


@dataclass(frozen=True, eq=False)
class Nearest:
    """Each point's nearest centroid, and its margin: at least how much farther the next one is."""

    centroids: Floats
    labels: Labels
    margins: Singles


class NearestSearch:
    """Points prepared for many searches among up to 256 centroids."""

    def __init__(self, points: Floats) -> None:
        self._points = points
        rows, columns = points.shape
        lowest, highest = points.min(axis=0), points.max(axis=0)
        sample = np.sort(points[:: rows // 256 + 1], axis=0)
        self._center = sample[len(sample) // 2]
        self._unit = float((highest - lowest).max()) or 1.0  # What margins are measured in.
        self._rounding = (columns + 8) * _EPSILON
        # A row is [x, 1, ‖x‖²], so its product with [−2c, ‖c‖², 1] is ‖x − c‖².
        self._rows = np.empty((rows, columns + 2), dtype=np.float32)
        in_blocks(self._prepare, rows, max(_CELLS_PER_BLOCK // (columns + 2), 1))

    def _prepare(self, block: slice) -> None:
        scaled = (self._points[block] - self._center) / self._unit
        self._rows[block, :-2] = scaled
        self._rows[block, -2] = 1
        self._rows[block, -1] = np.einsum("ij,ij->i", scaled, scaled)

    def find(self, centroids: Floats, earlier: Nearest | None = None) -> Nearest:
        """With an `earlier` result, most points need no search, and the labels are the same.

        Moving the centroids uses up at most the two longest moves of a point's margin, so only
        the points that have no margin left can have a new nearest centroid.
        """
        if earlier is not None and len(earlier.centroids) == len(centroids):
            moves = np.linalg.norm((centroids - earlier.centroids) / self._unit, axis=1)
            used_up = min(float(np.sort(moves)[-2:].sum()), 1e30)
            # The small extra covers the rounding of the subtraction itself.
            margins = earlier.margins - np.float32(used_up * (1 + 1e-6) + 1e-6)
            due = np.flatnonzero(margins <= 0)
            if len(due) < len(margins) // 2:
                labels = earlier.labels.copy()
                labels[due], margins[due] = self._search(centroids, due)
                return Nearest(centroids, labels, margins)
        return Nearest(centroids, *self._search(centroids, None))

    def _search(self, centroids: Floats, among: Integers | None) -> tuple[Labels, Singles]:
        rows = len(self._rows) if among is None else len(among)
        labels, margins = np.zeros(rows, np.uint8), np.zeros(rows, np.float32)
        if len(centroids) == 1:
            return labels, margins + 1
        scaled = (centroids - self._center) / self._unit
        block = max(_CELLS_PER_BLOCK // max(*centroids.shape, 8), 512)

        def estimate(part: slice) -> None:
            chosen = self._rows[part] if among is None else self._rows.take(among[part], axis=0)
            with np.errstate():  # It restores the buffer size.
                np.setbufsize(1024)  # Lines shorter than a buffer are copied, at twice the cost.
                self._estimate(chosen, weights, labels[part], margins[part])

        def settle(part: slice) -> None:
            chosen = unsure[part] if among is None else among[unsure[part]]
            labels[unsure[part]] = nearest_directly(self._points[chosen], centroids)

        if np.abs(scaled).max() < _FARTHEST:
            squares = np.square(scaled).sum(axis=1)
            weights = np.column_stack([-2 * scaled, squares, np.ones(len(scaled))])
            weights = weights.astype(np.float32)
            in_blocks(estimate, rows, block)
        unsure = np.flatnonzero(margins <= 0)
        in_blocks(settle, len(unsure), block // 4)
        return labels, margins

    def _estimate(self, rows: Singles, weights: Singles, labels: Labels, margins: Singles) -> None:
        k = len(weights)
        low_bits = (1 << (k - 1).bit_length()) - 1
        # Positive floats sort like their bits. With the sign cleared and the centroid's number in
        # the lowest bits, one minimum finds the nearest distance together with its owner.
        packed = (weights @ rows.T).view(np.uint32)
        packed &= np.uint32(0x7FFFFFFF & ~low_bits)
        packed |= np.arange(k, dtype=np.uint32)[:, None]
        best = packed.min(axis=0)
        np.bitwise_and(best, low_bits, out=labels, casting="unsafe")
        # Subtracting best + 1 wraps the winner around to the top, which leaves the runner-up.
        best += 1
        packed -= best
        second = packed.min(axis=0)
        second += best

        # The product errs by at most rounding · (‖x‖ + ‖c‖)², and ‖c‖ ≤ ‖x‖ + the distance.
        relative = 2 * self._rounding + 2 * (low_bits + 1) * _EPSILON
        absolute = rows[:, -1] * np.float32(8 * self._rounding)
        absolute += np.float32(1e-30)
        at_most, at_least = best.view(np.float32), second.view(np.float32)
        at_most *= np.float32(1 + relative)
        at_most += absolute
        at_least *= np.float32(1 - relative)
        at_least -= absolute
        np.maximum(at_least, 0, out=at_least)
        np.subtract(np.sqrt(at_least, out=at_least), np.sqrt(at_most, out=at_most), out=margins)
        np.minimum(margins, _WIDEST_MARGIN, out=margins)
