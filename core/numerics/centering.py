"""Points with their mean subtracted, without a second copy of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats


class Centered:
    """Stands for the (n, d) array `points − mean`. Its parts are computed when they are asked for.

    Going by way of the first row keeps the digits of values near 10⁹, and makes a constant column
    exactly zero.
    """

    def __init__(self, points: NDArray[Any], rest: Floats) -> None:
        self._points, self._first, self._rest = points, points[0], rest
        self.shape = points.shape
        self.mean: Floats = self._first + rest

    def __len__(self) -> int:
        return len(self._points)

    def __getitem__(self, rows: slice | int) -> Floats:
        part: Floats = np.subtract(self._points[rows], self._first, dtype=float)
        part -= self._rest
        return part

    def columns(self, columns: Sequence[int]) -> Floats:
        """(n, m), with each column in one piece."""
        chosen = list(columns)
        part: Floats = self._points.T[chosen].T
        part -= self._first[chosen]
        part -= self._rest[chosen]
        return part


def center(points: NDArray[Any]) -> tuple[Centered, Floats]:
    """The centered points: as a stand-in to keep, and as an array to use at once."""
    array = np.subtract(points, points[0], dtype=float)
    rest = array.mean(axis=0)
    array -= rest
    return Centered(points, rest), array


def shrink_columns(centered: Floats) -> Floats:
    """Divide each column, in place, by its largest deviation, and give those (d,) units.

    Then no square or product overflows or vanishes. A constant column stays zero.
    """
    units: Floats = np.maximum(centered.max(axis=0), -centered.min(axis=0))
    centered /= np.where(units > 0, units, 1)
    return units


def round_origin(lowest: Floats, highest: Floats) -> Floats:
    """A round number near each column, to measure from so that sums lose no digits. Usually 0."""
    grain = 2.0 ** np.ceil(np.log2(np.where(highest > lowest, highest - lowest, 1)) + 8)
    return np.asarray(np.where(highest > lowest, np.round(lowest / grain) * grain, lowest))
