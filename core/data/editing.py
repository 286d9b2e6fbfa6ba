"""Editing a table by hand. Each edit makes a new table, and no file is ever written."""

import itertools
import string
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, Mask
from ..errors import InputError
from ..language import _
from ..notation import editable, parse_number
from .reading import Reading
from .table import Column, Table, table_of


def empty_canvas() -> Table:
    columns = tuple(Column(name, np.empty(0)) for name in ("x", "y"))
    return Table(_("Drawn points"), columns, Reading(is_edited=True))


def with_points(table: Table, axes: Sequence[str], points: Floats, label: str | None) -> Table:
    """More rows, of the class `label`. In the features off the `axes` they get the mean."""
    drawn, extra = table_of(points, axes), len(points)

    def filler(column: Column) -> Any:
        if column.name in axes:
            return drawn.column(column.name).values
        if not column.is_number:
            return np.full(extra, None)
        return np.full(extra, column.mean if column.role == "feature" else np.nan)

    longer = _edited(
        table, (_with(c, np.concatenate([c.values, filler(c)])) for c in table.columns)
    )
    return longer if label is None else painted(longer, np.arange(longer.rows) >= table.rows, label)


def without_rows(table: Table, rows: Mask) -> Table:
    return _edited(table, (_with(column, column.values[~rows]) for column in table.columns))


def moved(table: Table, row: int, axes: Sequence[str], to: ArrayLike) -> Table:
    return _edited(table, table.with_row(row, axes, np.asarray(to).tolist()).columns)


def painted(table: Table, rows: Mask, label: str | None) -> Table:
    """These rows in the class `label`, or in none. A table without a label gets one."""
    old = table.label
    if old is None:
        taken = {column.name for column in table.columns}
        numbered = (_("Class {number}").format(number=n) for n in itertools.count(2))
        name = next(each for each in itertools.chain([_("Class")], numbered) if each not in taken)
        old = Column(name, np.full(table.rows, None), "label")
        table = replace(table, columns=(*table.columns, old))
    values = old.values.copy()
    values[rows] = _value(old, label or "")
    return _edited(table, (_with(old, values) if c is old else c for c in table.columns))


def with_cell(table: Table, row: int, name: str, text: str) -> Table:
    """One cell as it was typed, or missing if nothing was. The row after the last is a new one."""
    value, columns = _value(table.column(name), text), []
    for column in table.columns:
        values = column.values
        if row == table.rows:
            values = np.append(values, np.array([_value(column, "")], dtype=values.dtype))
        if column.name == name:
            values = values.copy()
            values[row] = value
        columns.append(column if values is column.values else _with(column, values))
    return _edited(table, columns)


def unused_class(table: Table, taken: Iterable[str] = ()) -> str:
    """A name for one more class: the next letter, or the next number among numbers."""
    label = table.label
    names = {*taken, *(label.classes.names if label else ())}
    if label is not None and label.is_number:
        return editable(max((parse_number(name) for name in names), default=0) + 1)
    letters = (letter * n for n in itertools.count(1) for letter in string.ascii_uppercase)
    return next(each for each in letters if each not in names)


def sprayed(center: Floats, radii: Floats, count: int, random: np.random.RandomState) -> Floats:
    """Points that thin out toward the rim of an ellipse, rounded to a hundredth of it."""
    angles, reach = random.uniform(0, 2 * np.pi, count), random.uniform(0, 1, count) ** 0.7
    points = center + radii * reach[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    grain = 10.0 ** np.floor(np.log10(radii / 30))
    return np.array(
        [[float(editable(value)) for value in (p / grain).round() * grain] for p in points]
    )


def within(points: Floats, start: Floats, end: Floats, radii: Floats) -> Mask:
    """The points that an elliptic brush touches on its way from `start` to `end`."""
    x, y = ((points[:, axis] - start[axis]) / radii[axis] for axis in (0, 1))
    dx, dy = (end - start) / radii
    along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
    return np.asarray(np.hypot(x - along * dx, y - along * dy) <= 1)


def _value(column: Column, text: str) -> Any:
    if not column.is_number:
        return text.strip() or None
    try:
        return parse_number(text) if text.strip() else np.nan
    except InputError:
        message = _("“{column}” holds numbers, and “{text}” is not one.")
        raise InputError(message.format(column=column.name, text=text)) from None


def _with(column: Column, values: NDArray[Any]) -> Column:
    return replace(column, values=values)


def _edited(table: Table, columns: Iterable[Column]) -> Table:
    """The remarks go, since their rows may have moved. The origin stays, for Reload."""
    name, reading = table.name, table.reading
    if not reading.is_edited:
        name = _("{name} (edited)").format(name=name) if name else _("Edited points")
    return Table(name, tuple(columns), replace(reading, remarks=(), is_edited=True))
