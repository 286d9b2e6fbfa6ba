"""Recognizing a matrix of distances, covariances or correlations, given whole or as a triangle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numerics import Floats
from ..text import N_, InputError, editable, reworded, translated
from .reading import Remark, TableKind

_ROUNDING = 1e-6  # As a share of the largest entry.
_PRINTED = 1.02  # Entries that were rounded for print may exceed a bound by this factor.
_CORNER = 40  # So many rows are enough for the tests that take cubic time.


@dataclass(frozen=True, eq=False)
class Square:
    """One way to read some cells as a matrix."""

    values: Floats  #: (n, n) With NaN on the diagonal if that was not given.
    names: Sequence[str]  #: Empty if there are none.
    is_named_twice: bool  #: Whether the rows and the columns have the same names.

    @cached_property
    def _tolerance(self) -> float:
        return _ROUNDING * float(np.abs(np.nan_to_num(self.values)).max())

    @property
    def _has_diagonal(self) -> bool:
        return not np.isnan(self.values[0, 0])

    def completed(self, kind: TableKind) -> Floats:
        """Exactly symmetric, and with its diagonal."""
        lower = np.tril(self.values, -1)
        diagonal = np.nan_to_num(self.values.diagonal(), nan=1.0) * (kind == "covariance")
        return lower + lower.T + np.diag(diagonal)

    def fault(self, kind: TableKind) -> str:
        """Why it cannot be of this kind, if it cannot, as a marked text."""
        values, diagonal = self.values, self.values.diagonal()
        is_gap = np.isnan(values)
        np.fill_diagonal(is_gap, is_gap.diagonal() & ~is_gap.diagonal().all())
        if is_gap.any():
            row, column = np.argwhere(is_gap)[0]
            return N_(
                "The matrix has no number for row {row} and column {column}.",
                row=row + 1,
                column=column + 1,
            )
        if (differs := np.abs(values / 2 - values.T / 2) > self._tolerance).any():
            row, column = np.argwhere(differs)[0]
            return N_(
                "The matrix is not symmetric: row {row} has {one} in column {column}, "
                "but row {column} has {other} in column {row}.",
                row=row + 1,
                column=column + 1,
                one=reworded(editable, values[row, column]),
                other=reworded(editable, values[column, row]),
            )
        if kind == "distances":
            if (np.abs(diagonal) > self._tolerance).any():
                return N_("A matrix of distances must have zeros on its diagonal.")
            is_negative = (values < -self._tolerance).any()
            return N_("A distance cannot be negative.") if is_negative else ""
        if (diagonal < 0).any() or not diagonal.any():
            return N_("A covariance matrix must have the variances on its diagonal.")
        deviations = np.sqrt(np.nan_to_num(diagonal, nan=1.0))
        if (np.abs(values) / _PRINTED > np.outer(deviations, deviations)).any():
            return N_("This is no covariance matrix, since it has a correlation beyond 1 or −1.")
        return ""

    @cached_property
    def likely_kinds(self) -> list[TableKind]:
        """What it may be though nobody says so, the likeliest first."""
        both: list[TableKind] = ["distances", "covariance"]
        kinds = [kind for kind in both if not self.fault(kind) and self._is_convincing(kind)]
        if len(kinds) == 2:  # There is no diagonal, and all entries are from 0 to 1.
            corner = self.completed("distances")[:_CORNER, :_CORNER]
            detours = (corner[:, :, None] + corner[None, :, :]).min(axis=1)
            if (corner > detours * _PRINTED).any():
                kinds.reverse()
        return kinds

    def _is_convincing(self, kind: TableKind) -> bool:
        """A few points, such as (0, 1) and (1, 0), can be symmetric by chance."""
        if self.is_named_twice:
            return True
        corner = self.completed(kind)[:_CORNER, :_CORNER]
        if (
            len(corner) < 3 + (not self._has_diagonal and not self.names)
            or len(np.unique(corner)) < 3
            or not np.tril(corner, -1).any()
        ):
            return False
        if kind == "distances" or not self._has_diagonal or len(corner) > 4:
            return True
        return bool(np.linalg.eigvalsh(corner)[0] > self._tolerance)


def squares_in(values: Floats, rows: Sequence[str], header: Sequence[str]) -> Iterator[Square]:
    """`values` has NaN for blank cells. `rows` and `header` hold the names, or are empty."""
    for matrix, lacking in _matrices(values):
        names, size = list(rows), len(matrix)
        columns = [name for name in header if name]
        # The header may begin with a title for the column of names.
        titled = [columns, columns[1:]] if header and header[0] else [columns]
        if not rows:
            if not header or len(columns) == size:
                yield Square(matrix, columns, False)
        elif not lacking:
            is_same = any(each in (names, names[:-1], names[1:]) for each in titled)
            if is_same or not header or size in map(len, titled):
                yield Square(matrix, names, is_same and len(columns) >= 2)
        elif not header:
            yield Square(matrix, ["", *names] if lacking == "first" else [*names, ""], False)
        else:
            for each in filter(None, titled):
                whole = [each[0], *names] if lacking == "first" else [*names, each[-1]]
                is_same = each in (whole, whole[:-1], whole[1:]) and len(set(whole)) == size
                if is_same and len(each) >= 2:
                    yield Square(matrix, whole, True)


def _matrices(values: Floats) -> Iterator[tuple[Floats, str]]:
    """Each matrix that has these numbers, and which row of it they lack: "first", "last" or ""."""
    is_given, size = ~np.isnan(values), len(values)
    counts = is_given.sum(axis=1)
    if size < 2:
        return
    if not is_given[:, size:].any() and values.shape[1] >= size:
        square, given = values[:, :size], is_given[:, :size]
        if given.all() or np.array_equal(given, ~np.eye(size, dtype=bool)):
            yield square, ""
            for half in (np.tril(square, -1), np.triu(square, 1)):
                # Zeros may fill the unused half. A few points could look like that too.
                if (
                    size > 3
                    and np.count_nonzero(half) == np.count_nonzero(square) == size * (size - 1) / 2
                ):
                    yield half + half.T, ""
            return
    for is_lower in (True, False):
        rising, numbers = counts if is_lower else counts[::-1], values[is_given]
        if np.array_equal(rising, np.arange(size)):
            yield _mirrored(numbers, size, is_lower, has_diagonal=False), ""
        elif np.array_equal(rising, np.arange(size) + 1):
            yield _mirrored(numbers, size, is_lower, has_diagonal=True), ""
            larger = _mirrored(numbers, size + 1, is_lower, has_diagonal=False)
            yield larger, "first" if is_lower else "last"


def _mirrored(numbers: Floats, size: int, is_lower: bool, has_diagonal: bool) -> Floats:
    matrix = np.full((size, size), np.nan)
    lower = np.tri(size, k=0 if has_diagonal else -1, dtype=bool)
    half = lower if is_lower else lower.T
    matrix[half] = matrix.T[half] = numbers
    return matrix


def chosen_square(
    squares: Iterable[Square], asked: TableKind | None
) -> tuple[Square, TableKind] | None:
    """The reading that fits best. If a kind is asked for and none fits, the error says why."""
    ranked = sorted(squares, key=lambda each: not each.is_named_twice)
    if asked is None:
        return next(((each, each.likely_kinds[0]) for each in ranked if each.likely_kinds), None)
    fitting = next((each for each in ranked if not each.fault(asked)), None)
    if ranked and fitting is None:
        raise InputError(translated(ranked[0].fault(asked)))
    return None if fitting is None else (fitting, asked)


def remarks_on_guess(square: Square, kind: TableKind) -> list[Remark]:
    if kind == "distances":
        text = N_("The table is read as the distances between its rows.")
    elif (square.completed(kind).diagonal() == 1).all():
        text = N_("The table is read as a correlation matrix.")
    else:
        text = N_("The table is read as a covariance matrix.")
    remarks = [Remark(text, N_("Read the rows as points"), {"kind": "points"})]
    for other in square.likely_kinds[1:]:
        text = N_("Without a diagonal, it may hold distances or correlations.")
        offer = N_("Read distances") if other == "distances" else N_("Read correlations")
        remarks.append(Remark(text, offer, {"kind": other}))
    return remarks
