"""The rows that are selected, which the plots, the table and the panel share."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import ref

import numpy as np
from numpy.typing import ArrayLike

from ..data import Table
from ..numerics import Integers, Mask


@dataclass(frozen=True, eq=False)
class Selection:
    """At least one row of one table. It does not keep that table in memory."""

    table: ref[Table]
    mask: Mask  #: An entry for each row of the table.
    source: Hashable = None  #: What was clicked to select them, such as ("cluster", 2).

    @cached_property
    def rows(self) -> Integers:
        return np.flatnonzero(self.mask)

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.mask))

    def positions_among(self, rows: Integers) -> Integers:
        """Which points are selected, given their rows. Some may be past the table's end."""
        if _are_all(rows, len(self.mask)):
            return self.rows
        return np.flatnonzero(np.append(self.mask, False).take(rows, mode="clip"))

    def carried_to(self, data: object) -> "Selection | None":
        """The same rows of a changed table, if that still has the same rows."""
        old = self.table()
        if old is None or not isinstance(data, Table) or data.rows != old.rows:
            return None
        shared = {id(each.values) for each in old.columns}
        is_same = data.reading.is_edited or any(id(each.values) in shared for each in data.columns)
        return replace(self, table=ref(data)) if is_same else None


def selection_of(data: object, rows: ArrayLike | None, source: Hashable = None) -> Selection | None:
    """`rows` are numbers from 0, or a mask over the table. Without any, it is None."""
    if rows is None or not isinstance(data, Table) or not np.size(rows):
        return None
    chosen, mask = np.asarray(rows), np.zeros(data.rows, dtype=bool)
    if chosen.dtype == bool:
        mask[:] = chosen
    else:
        mask[chosen[chosen < data.rows]] = True
    mask.setflags(write=False)
    return Selection(ref(data), mask, source) if mask.any() else None


def mask_over(table: Table, rows: Integers, is_chosen: Mask) -> Mask:
    """From a mask over points, which have these `rows`. Some may be past the table's end."""
    if _are_all(rows, table.rows):
        return is_chosen
    mask = np.zeros(table.rows + 1, dtype=bool)
    mask.put(rows[is_chosen], True, mode="clip")
    return mask[:-1]


def _are_all(rows: Integers, count: int) -> bool:
    """Whether they are 0, 1, … up to `count`."""
    return bool(len(rows) == count == rows[-1] + 1 and (rows[:-1] < rows[1:]).all())
