"""The numbers that an algorithm runs on: some columns of a table, without incomplete rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics import LARGEST, Floats, Integers, in_blocks, remember
from ..text import N_, InputError, Note, _, counted, listed, ngettext, percent
from .column import Classes
from .file_errors import no_numbers
from .one_hot import one_hot
from .stacking import stacked
from .table import Table, summary_of

_DOMINANT_SHARE = 0.95
_DOMINANT_RATIO = 100  # Of variances, so ten times the spread.
_MOST_DOMINANT = 10


@dataclass(frozen=True, eq=False)
class Features:
    table: Table
    names: tuple[str, ...]
    rows: Integers  #: (n,) For each point, its row in the table.
    points: Floats  #: (n, d) In standard deviations if standardized, or else in the file's units.
    standardized: bool
    center: Floats  #: (d,) What was subtracted from each column.
    scale: Floats  #: (d,) What each was then divided by.
    #: The columns whose missing values cost rows.
    incomplete: tuple[str, ...] = field(default=(), kw_only=True)
    metric: str = field(default="euclidean", kw_only=True)  #: For the topics that take distances.

    def to_file_units(self, points: ArrayLike) -> Floats:
        return np.asarray(np.multiply(points, self.scale) + self.center)

    def from_file_units(self, points: ArrayLike) -> Floats:
        return np.asarray(np.subtract(points, self.center) / self.scale)

    @property
    def left_out(self) -> int:
        return self.table.rows - len(self.rows)

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The table's own columns. One of text stands for all its one-hot features."""
        return tuple(dict.fromkeys(map(self.table.source_of, self.names)))

    def per_row(self, values: NDArray[Any]) -> Any:
        """Something for each point as a list for each row of the table, None if left out."""
        return spread_over(values, self.rows, self.table.rows)

    def point_of(self, row: int | None) -> int | None:
        """The position in `points` of a row of the table, if it is in use."""
        return position_among(self.rows, row)

    def row_of(self, position: int | None) -> int | None:
        """The reverse of `point_of`."""
        return None if position is None else int(self.rows[position])

    def name_of(self, position: int) -> str:
        return self.table.name_of(int(self.rows[position]))

    @cached_property
    def classes(self) -> Classes | None:
        """The true class of each point, if the table has a label."""
        if self.table.label is None:
            return None
        names, codes = self.table.label.classes
        return Classes(names, codes[self.rows])

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(self.points.mean(axis=0))

    @cached_property
    def variances(self) -> Floats:
        """Of each column of `points`, dividing by n."""
        columns, width = self.points.T, max(2**17 // len(self.rows), 1)

        def of_block(block: slice) -> Floats:
            # Measured from its first value, a constant column has exactly no variance.
            return np.asarray((columns[block] - columns[block, :1]).var(axis=1))

        return np.concatenate(in_blocks(of_block, len(columns), width))

    def axis_title(self, position: int) -> str:
        if self.standardized:
            return N_("{column}, in standard deviations", column=self.names[position])
        return self.names[position]

    def summary(self) -> str:
        columns = counted("{count} column", "{count} columns", len(self.names))
        return summary_of(len(self.rows), [columns], self.left_out, self.incomplete)

    def scale_notes(self) -> list[Note]:
        """An offer to standardize, when the units of a few columns outweigh all the others."""
        if self.standardized or not (widest := _dominant(self.variances)):
            return []
        text = ngettext(
            "{columns} holds {share} of the variance, so its units dominate.",
            "{columns} hold {share} of the variance, so their units dominate.",
            len(widest),
        ).format(
            columns=listed((self.names[at] for at in widest), 4),
            share=percent(self.variances[widest].sum() / self.variances.sum()),
        )
        return [Note(text, _("Standardize"), {"standardize": True})]


def _dominant(variances: Floats) -> list[int]:
    """One column with nearly all the variance, or a few that are each far wider than the rest."""
    order = np.argsort(-variances, kind="stable")[: np.count_nonzero(variances)]
    falling = variances[order]
    for size in range(1, min(len(order), _MOST_DOMINANT + 1)):
        is_apart = size == 1 or falling[size - 1] / _DOMINANT_RATIO >= falling[size]
        if is_apart and falling[:size].sum() >= _DOMINANT_SHARE * falling.sum():
            return [int(at) for at in order[:size]]
    return []


def spread_over(values: NDArray[Any], rows: Integers, total: int) -> Any:
    """The values of some `rows` as one for each of `total` rows, with None for the others."""
    if len(rows) == total:
        return values
    spread = [None] * total
    for row, value in zip(rows.tolist(), values.tolist(), strict=True):
        spread[row] = value
    return spread


def position_among(rows: Integers, row: int | None) -> int | None:
    """Where `row` is among the rising `rows`, if it is there."""
    if row is None:
        return None
    position = int(np.searchsorted(rows, row))
    return position if position < len(rows) and rows[position] == row else None


def features_of(
    table: Table,
    columns: Sequence[str] | None = None,
    standardize: bool = False,
    ddof: int = 1,
    needing: Sequence[str] = (),
) -> Features:
    """These columns, one-hot if they hold text, or else all features.

    A row also needs a value in the columns of `needing`.
    """
    require_points(table)
    names = table.names("feature") if columns is None else one_hot(table, columns)
    # The cache key holds only what changes the numbers, so that topics share their features.
    incomplete = tuple(name for name in needing if table.column(name).is_missing.any())
    return _features(table, names, standardize, ddof if standardize else 1, incomplete)


def require_points(table: Table) -> None:
    if table.kind == "points":
        return
    if table.kind == "distances":
        message = _(
            "This topic needs coordinates, but “{name}” holds distances; use hierarchical "
            "clustering or DBSCAN, or read its rows as points (--kind points)."
        )
    else:
        message = _(
            "This topic needs coordinates, but “{name}” is a covariance or correlation matrix; "
            "use PCA, or read its rows as points (--kind points)."
        )
    raise InputError(message.format(name=table.name))


@remember(last=3)
def _features(
    table: Table, names: tuple[str, ...], standardize: bool, ddof: int, needing: tuple[str, ...]
) -> Features:
    columns = stacked(_numbers(table, names))  # (d, n)
    names = tuple(table.column(name).name for name in names)  # The table's may be translatable.
    rows: Integers = np.arange(table.rows)
    if needing or not table.rows or np.isnan(size := _largest(columns)):
        rows = _complete_rows(table, tuple(map(table.source_of, names + needing)))
        columns = columns.take(rows, axis=1)
        size = _largest(columns)
    if size > LARGEST:
        name = next(n for n, each in zip(names, columns, strict=True) if _largest(each) > LARGEST)
        text = _("“{name}” has values beyond 10¹⁵¹, which are too large to square.")
        raise InputError(text.format(name=name))
    center, scale = np.zeros(len(names)), np.ones(len(names))
    if standardize:
        center, scale = np.array([mean_and_deviation(each, ddof) for each in columns]).T.copy()
        is_copy = columns.flags.writeable  # The table's own arrays are read-only.
        columns = np.subtract(columns, center[:, None], out=columns if is_copy else None)
        columns /= scale[:, None]
    columns.setflags(write=False)
    sources = map(table.source_of, names + needing)
    incomplete = table.incomplete(sources) if len(rows) < table.rows else ()
    return Features(
        table, names, rows, columns.T, standardize, center, scale, incomplete=incomplete
    )


def _numbers(table: Table, names: tuple[str, ...]) -> list[Floats]:
    if not names and table.number_names:
        raise InputError(_("Choose at least one column of numbers."))
    if not names:
        raise no_numbers(table.name)
    columns = [table.column(name) for name in names]
    if text := next((each for each in columns if not each.is_number), None):
        raise InputError(_("The column “{name}” holds text, not numbers.").format(name=text.name))
    return [each.values for each in columns]


def _largest(numbers: Floats) -> float:
    """The largest absolute value, or NaN if any is missing."""
    return float(np.maximum(numbers.max(), -numbers.min()))


def _complete_rows(table: Table, names: tuple[str, ...]) -> Integers:
    rows = np.flatnonzero(~table.lacks(names))
    if not len(rows):
        emptiest = max(names, key=lambda name: table.column(name).is_missing.sum())
        text = _("No row has a number in every column in use; “{name}” lacks the most.")
        raise InputError(text.format(name=emptiest))
    return rows


def mean_and_deviation(values: Floats, ddof: int) -> tuple[float, float]:
    """A constant column gets its own value and 1, so that it becomes exactly zero."""
    spread = float(np.ptp(values))
    if spread == 0:
        return float(values[0]), 1.0
    unit = (values - values[0]) / spread
    return float(values[0] + unit.mean() * spread), float(unit.std(ddof=ddof) * spread)
