"""Points with their mean subtracted, without a second copy of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats
from .parallel import even_block, in_blocks, slices

_MOST_ROWS, _MOST_CELLS = 2**15, 2**17  # Of a block, which then fits the cache.


class Centered:
    """Stands for the (n, d) array `points − mean`. Its parts are computed when they are asked for.

    Going by way of the first row keeps the digits of values near 10⁹, and makes a constant column
    exactly zero.
    """

    def __init__(self, points: NDArray[Any]) -> None:
        self._points, self._first, self.shape = points, points[0], points.shape
        sums = in_blocks(lambda rows: self._from_first(rows).sum(0), len(self), block_rows(points))
        self._rest: Floats = np.sum(sums, axis=0) / len(self)
        self.mean: Floats = self._first + self._rest

    def __len__(self) -> int:
        return len(self._points)

    def __getitem__(self, rows: slice | int) -> Floats:
        part = self._from_first(rows)
        part -= self._rest
        return part

    def _from_first(self, rows: slice | int) -> Floats:
        return np.asarray(np.subtract(self._points[rows], self._first, dtype=float))

    def columns(self, columns: Sequence[int]) -> Floats:
        """(n, m), with each column in one piece."""
        chosen = list(columns)
        part: Floats = self._points.T[chosen].T
        part -= self._first[chosen]
        part -= self._rest[chosen]
        return part

    def squares(self) -> Floats:
        """(d,) Each column's sum of squares."""
        parts = (self[block] for block in slices(len(self), block_rows(self)))
        return np.asarray(sum(np.einsum("ij,ij->j", z, z) for z in parts))

    def products(self) -> Floats:
        """(d, d) ZᵀZ, where Z is this."""

        def of_block(block: slice) -> Floats:
            z = self[block]
            return np.asarray(z.T @ z)

        longest = max(block_rows(self), 3 * self.shape[1])
        if len(self) <= longest:
            return of_block(slice(None))
        return np.asarray(sum(in_blocks(of_block, len(self), even_block(len(self), longest))))


class Shrunk(Centered):
    """Each column in units of its largest deviation, so that no product overflows or vanishes."""

    def __init__(self, points: Floats) -> None:
        super().__init__(points)
        ends = np.array([points.min(axis=0), points.max(axis=0)]) - self._first - self._rest
        self.units: Floats = np.where(ends.any(axis=0), np.abs(ends).max(axis=0), 1)

    def __getitem__(self, rows: slice | int) -> Floats:
        part = super().__getitem__(rows)
        part /= self.units
        return part

    def columns(self, columns: Sequence[int]) -> Floats:
        return np.asarray(super().columns(columns) / self.units[list(columns)])


def block_rows(points: NDArray[Any] | Centered) -> int:
    """How many rows to work on at once."""
    return min(_MOST_ROWS, max(_MOST_CELLS // points.shape[1], 64))


def round_origin(lowest: Floats, highest: Floats) -> Floats:
    """A round number near each column, to measure from so that sums lose no digits. Usually 0."""
    grain = 2.0 ** np.ceil(np.log2(np.where(highest > lowest, highest - lowest, 1)) + 8)
    return np.asarray(np.where(highest > lowest, np.round(lowest / grain) * grain, lowest))
