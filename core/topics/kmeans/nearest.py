"""Finding each point's nearest centroid, quickly and exactly.

A matrix product in single precision estimates all squared distances. Where its rounding could
have changed the winner, direct differences in double precision decide. Rounding grows with the
columns, so with many of them a product in double precision first settles most close calls.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numerics import Floats, Integers, estimates, even_block, in_blocks, slices
from ...numerics.distances import squared_distances
from ...numerics.estimates import EPSILON, UNDERFLOW, Singles

Labels = NDArray[np.uint8]

#: Squared distances this close differ only by rounding, like those from 0.2 to 0.1 and to 0.3.
TIE = 1e-12
_CELLS_PER_BLOCK = 2**19
_LONGEST_BLOCK = 2**18  # Rows.
_WIDEST_MARGIN = 4  # In units of the data's extent, so that its rounding stays below 1e-6.
_MANY_COLUMNS = 200
_FARTHEST = 1e15  # In units of the data's extent. Farther centroids overflow single precision.


def nearest_directly(points: Floats, centroids: Floats) -> Integers:
    """The definition: the nearest centroid wins, and of equals the one with the lower number."""
    return first_smallest(squared_distances(points, centroids))


def first_smallest(distances: Floats) -> Integers:
    """(m,) For each column of (k, m) distances, the first row that ties with the smallest."""
    return np.asarray((distances <= distances.min(axis=0) * (1 + TIE)).argmax(axis=0))


@dataclass(frozen=True, eq=False)
class Nearest:
    """Each point's nearest centroid, and its margin: at least how much farther the next one is."""

    centroids: Floats
    labels: Labels
    margins: Singles


class _Weights(NamedTuple):
    values: Singles | Floats
    rounding: float  #: Of a product with them.


class NearestSearch:
    """Points prepared for many searches among up to 256 centroids."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        rows, columns = points.shape
        self.box = lowest, highest = np.array([points.min(axis=0), points.max(axis=0)])
        self._center = estimates.middle_of(points)
        self._unit = float((highest - lowest).max()) or 1.0  # What margins are measured in.
        self.rounding = estimates.error(columns)
        self._rows = np.empty((rows, columns + 2), dtype=np.float32)
        in_blocks(self._prepare, rows, max(_CELLS_PER_BLOCK // (columns + 2), 1))

    def scaled(self, places: Floats) -> Floats:
        """From the middle of the data, in units of its extent."""
        offsets: Floats = places - self._center
        offsets /= self._unit
        return offsets

    def can_estimate(self, centroids: Floats) -> bool:
        return bool(np.abs(self.scaled(centroids)).max() < _FARTHEST)

    def _prepare(self, block: slice) -> None:
        estimates.write_terms(self.scaled(self.points[block]), self._rows[block])

    def find(self, centroids: Floats, earlier: Nearest | None = None) -> Nearest:
        """With an `earlier` result, most points need no search, and the labels are the same.

        Moving the centroids uses up at most the two longest moves of a point's margin, so only
        the points that have no margin left can have a new nearest centroid.
        """
        rows, weights = len(self._rows), self._weights(centroids)
        found = Nearest(centroids, np.empty(rows, np.uint8), np.empty(rows, np.float32))
        is_alike = earlier is not None and len(earlier.centroids) == len(centroids)
        used_up = self._used_up(earlier.centroids, centroids) if earlier and is_alike else None
        piece = max(_CELLS_PER_BLOCK // max(len(centroids), centroids.shape[1] // 4, 8), 512)

        def search(block: slice) -> None:
            labels, margins = found.labels[block], found.margins[block]
            pieces: list[slice | Integers] = list(slices(len(labels), piece))
            if earlier is not None and used_up is not None:
                labels[:] = earlier.labels[block]
                due = np.flatnonzero(np.subtract(earlier.margins[block], used_up, out=margins) <= 0)
                if len(due) < len(labels) // 2:  # Picking more would take longer than it saves.
                    pieces = [due[each] for each in slices(len(due), piece)]
            for chosen in pieces:
                labels[chosen], margins[chosen] = self._search(block, chosen, centroids, weights)

        is_little = self._rows.size * len(centroids) < _CELLS_PER_BLOCK
        in_blocks(search, rows, _LONGEST_BLOCK if is_little else even_block(rows, _LONGEST_BLOCK))
        return found

    def _used_up(self, before: Floats, after: Floats) -> np.float32:
        moves = np.linalg.norm((after - before) / self._unit, axis=1)
        longest_two = min(float(np.sort(moves)[-2:].sum()), 1e30)
        return np.float32(longest_two * (1 + 1e-6) + 1e-6)  # With the subtraction's own rounding.

    def _weights(self, centroids: Floats) -> list[_Weights]:
        """For each product in turn."""
        if not self.can_estimate(centroids):
            return []
        terms = np.empty((len(centroids), self._rows.shape[1]), np.float32)
        estimates.write_terms(self.scaled(centroids), terms)
        found = [_Weights(estimates.weights_of(terms), self.rounding)]
        if centroids.shape[1] >= _MANY_COLUMNS:
            rounding = estimates.error(0)  # Only that of the terms is left.
            found.append(_Weights(estimates.weights_of(terms, rounding).astype(float), rounding))
        return found

    def _search(
        self, block: slice, chosen: slice | Integers, centroids: Floats, weights: list[_Weights]
    ) -> tuple[Labels, Singles]:
        rows = self._rows[block]
        rows = rows[chosen] if isinstance(chosen, slice) else rows.take(chosen, axis=0)
        if len(centroids) == 1 or not weights:
            labels = np.zeros(len(rows), np.uint8)
            margins = np.full(len(rows), len(centroids) == 1, np.float32)
        else:
            with np.errstate():  # It restores the buffer size.
                np.setbufsize(1024)  # Lines shorter than a buffer are copied, at twice the cost.
                labels, margins = _estimated(rows, *weights[0])
        unsure = np.flatnonzero(margins <= 0)
        if len(unsure) and len(weights) > 1:
            labels[unsure], margins[unsure] = _estimated(rows[unsure], *weights[1])
            unsure = unsure[margins[unsure] <= 0]
        if len(unsure):
            at = unsure + chosen.start if isinstance(chosen, slice) else chosen[unsure]
            labels[unsure] = nearest_directly(self.points[block][at], centroids)
        return labels, margins


def _estimated(rows: Singles, weights: Singles | Floats, rounding: float) -> tuple[Labels, Singles]:
    k = len(weights)
    low_bits = (1 << (k - 1).bit_length()) - 1
    # Positive floats sort like their bits, and negative ones come first. With the centroid's
    # number in the lowest bits, one minimum finds the lowest bound together with its owner.
    packed = (weights @ rows.T).astype(np.float32, copy=False).view(np.int32)
    packed &= np.int32(~low_bits)
    packed |= np.arange(k, dtype=np.int32)[:, None]
    best = packed.min(axis=0)
    owners = best & low_bits
    # Subtracting best + 1 wraps the winner around to the top, which leaves the runner-up.
    best += 1
    packed -= best
    second = packed.view(np.uint32).min(axis=0).view(np.int32)
    second += best

    # The winner's square exceeds its lower bound by at most twice the error.
    relative = 2 * (low_bits + 2) * EPSILON
    at_most = weights[:, -2].astype(np.float32).take(owners, mode="clip")
    at_most += rows[:, -1]
    at_most *= np.float32(2 * rounding / (1 - rounding))
    at_most += np.maximum(best.view(np.float32), np.float32(UNDERFLOW))
    at_most *= np.float32(1 + relative)
    at_most += np.float32(2 * UNDERFLOW)
    at_least = second.view(np.float32)
    at_least *= np.float32(1 - relative)
    np.maximum(at_least, 0, out=at_least)
    margins = np.sqrt(at_least, out=at_least)
    margins -= np.sqrt(at_most, out=at_most)
    return owners.astype(np.uint8), np.minimum(margins, _WIDEST_MARGIN, out=margins)
