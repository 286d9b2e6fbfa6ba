"""Clusters as the matrix of their distances, for complete and average linkage."""

import numpy as np

from ...numerics import Floats, Integers
from .slots import Slots
from .spaces import Space, laid_out


class Matrix(Slots):
    """The distances of a merged cluster follow from those of its two parts (Lance and Williams).

    A row is made, or brought up to date, only when it is read. Writing a whole column after every
    merge would take longer than all the rest.
    """

    fullest_to_pack = 0.8

    def __init__(self, space: Space, linkage: str) -> None:
        super().__init__(count := len(space.points))
        self._space, self._linkage, self._points = space, linkage, space.points
        self._absent = np.zeros(count)  # Infinite for an empty slot.
        self._rows = np.empty((count, count))
        # Rows are used again, so that most of the memory is never touched.
        self._free, self._places = list(range(count))[::-1], np.full(count, -1)
        self._merges = 0
        # After how many merges each cluster was made, and its row was last read.
        self._made, self._read = np.zeros((2, count), np.int32)

    def _gaps(self, slot: int) -> Floats:
        gaps: Floats = self._row(slot) + self._absent
        return gaps

    def _combine(self, gone: int, kept: int) -> None:
        other, row = self._row(gone), self._row(kept)
        other_size, size = self._sizes.item(gone), self._sizes.item(kept)
        if self._linkage == "complete":
            np.maximum(other, row, out=row)
        else:
            row *= size
            row += np.multiply(other, other_size, out=other)
            row /= other_size + size
        self._merges += 1
        self._sizes[kept] = other_size + size
        self._made[kept] = self._read[kept] = self._merges
        self._sizes[gone], self._made[gone], self._absent[gone] = 0, 0, np.inf
        self._free.append(self._places.item(gone))

    def _row(self, slot: int) -> Floats:
        if (place := self._places.item(slot)) < 0:
            place = self._places[slot] = self._free.pop()
            squares = self._space.squares_from(self._points[slot], self._points)
            np.sqrt(squares, out=self._rows[place])
        row: Floats = self._rows[place]
        if (read := self._read.item(slot)) < self._merges:
            newer = (self._made > read).nonzero()[0]
            row[newer] = self._rows[:, slot][self._places[newer]]
            self._read[slot] = self._merges
        return row

    def _pack(self, used: Integers) -> None:
        super()._pack(used)
        self._points, self._absent = laid_out(self._points[used]), self._absent[used]
        self._places = self._places[used]
        self._made, self._read = self._made[used], self._read[used]
        for place in self._places[self._places >= 0].tolist():
            self._rows[place, : len(used)] = self._rows[place].take(used)
        self._rows = self._rows[:, : len(used)]
