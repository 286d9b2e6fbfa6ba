"""Editing a table by hand. Each edit makes a new table, and no file is ever written."""

import itertools
import string
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics import Floats, Integers, Mask
from ..text import (
    N_,
    AmbiguousNumberError,
    InputError,
    _,
    parse_number,
    plain_number,
    read_number,
)
from ..text.language import translated
from .column import Column
from .reading import Reading, Remark
from .symmetric import Square
from .table import Table, table_of

_SPARE_ROWS = 5000
#: For a column that rows were added to, the longer array that begins with its values.
_buffers: WeakKeyDictionary[Column, NDArray[Any]] = WeakKeyDictionary()


def empty_canvas() -> Table:
    columns = tuple(Column(name, np.empty(0)) for name in ("x", "y"))
    return Table(N_("Drawn points"), columns, Reading(is_edited=True))


def blank_distances() -> Table:
    """Between three points, with zeros on the diagonal."""
    names, values = ["A", "B", "C"], np.where(np.eye(3), 0.0, np.nan)
    columns = (
        Column(N_("point"), np.array(names, dtype=object), "id"),
        *map(Column, names, values),
    )
    hint = N_("Type each distance once, or paste a matrix. A name in the last row adds a point.")
    reading = Reading(remarks=(Remark(hint),), is_edited=True)
    return Table(N_("Typed distances"), columns, reading, "distances")


def is_fixed(table: Table, row: int, name: str) -> bool:
    """The distance from a point to itself is always 0."""
    return table.kind == "distances" and table.names("feature")[row : row + 1] == (name,)


def with_points(table: Table, axes: Sequence[str], points: Floats, label: str | None) -> Table:
    """More rows, of the class `label`. In the features off the `axes` they get the mean."""
    table = table if label is None else _labeled(table)
    drawn, extra = table_of(points, axes), len(points)

    def longer(column: Column) -> Column:
        if column.name in axes:
            return _extended(column, drawn.column(column.name).values)
        if _has_named_classes(column):
            names, code = _class_of(column, label)
            return column.recoded(names, np.append(column.classes.codes, np.full(extra, code)))
        if column.role == "feature":
            return _extended(column, np.full(extra, column.mean))
        text = label if label and column.role == "label" else ""
        return _extended(column, np.full(extra, _value(column, text)))

    return _edited(table, map(longer, table.columns))


def without_rows(table: Table, rows: Integers | Mask) -> Table:
    kept = np.delete(np.arange(table.rows), rows)
    if table.kind != "points":  # Each row has its column.
        gone = set(np.array(table.names("feature"), dtype=object)[rows])
        table = replace(table, columns=tuple(c for c in table.columns if c.name not in gone))
    numbers = iter(np.empty((len(table.number_names), len(kept))))  # One array: see stacking.py.

    def shorter(column: Column) -> Column:
        if column.is_number:
            return replace(column, values=column.values.take(kept, out=next(numbers), mode="clip"))
        if _has_named_classes(column):
            return column.recoded(column.classes.names, column.classes.codes[kept])
        return replace(column, values=column.values[kept])

    return _edited(table, map(shorter, table.columns))


def moved(table: Table, row: int, axes: Sequence[str], to: ArrayLike) -> Table:
    return _edited(table, table.with_row(row, axes, np.asarray(to).tolist()).columns)


def painted(table: Table, rows: Integers | Mask, label: str | None) -> Table:
    """These rows in the class `label`, or in none. A table without a label gets one."""
    table = _labeled(table)
    old = table.column(table.names("label")[0])
    if old.is_number:
        new = replace(old, values=_put(old.values, rows, _value(old, label or "")))
    else:
        names, code = _class_of(old, label)
        new = old.recoded(names, _put(old.classes.codes, rows, code))
    return _edited(table, (new if each is old else each for each in table.columns))


def with_cell(table: Table, row: int, name: str, text: str) -> Table:
    """One cell as it was typed, or missing if nothing was. The row after the last is a new one."""
    if table.kind != "points":
        return _with_matrix_cell(table, row, name, text)
    value, columns = _value(table.column(name), text), []
    for column in table.columns:
        if row == table.rows:
            cell = value if column.name == name else _value(column, "")
            column = _extended(column, np.array([cell], dtype=column.values.dtype))
        elif column.name == name:
            column = replace(column, values=_put(column.values, row, value))
        columns.append(column)
    return _edited(table, columns)


def _with_matrix_cell(table: Table, row: int, name: str, text: str) -> Table:
    """The cell across the diagonal changes too, and a row's name is also that of its column."""
    if row == table.rows and table.kind == "distances" and text.strip():
        table = _with_one_more_point(table)
    names, column = table.names("feature"), table.column(name)
    if row == table.rows or not text.strip():
        raise InputError(_("A matrix must stay square, with a value in every cell."))
    value, mirror = _value(column, text), table.column(names[row])
    changed = {name: replace(column, values=_put(column.values, row, value))}
    if column.is_number:
        changed[mirror.name] = replace(mirror, values=_put(mirror.values, names.index(name), value))
    elif value != mirror.name and value in (*names, name):
        raise InputError(_("The name “{name}” is already in use.").format(name=value))
    else:
        changed[mirror.name] = replace(mirror, name=value)
    edited = _edited(table, (changed.get(each.name, each) for each in table.columns))
    values = np.array([each.values for each in edited.columns if each.role == "feature"])
    if fault := Square(np.nan_to_num(values), (), False).fault(table.kind):
        raise InputError(translated(fault))
    return edited


def _with_one_more_point(table: Table) -> Table:
    """Its distances are still to be typed."""
    name = _unused_letter({each.name for each in table.columns})
    cells = (np.array([np.nan if c.is_number else name], c.values.dtype) for c in table.columns)
    own = Column(name, np.append(np.full(table.rows, np.nan), 0))
    return replace(table, columns=(*map(_extended, table.columns, cells), own))


def unused_class(table: Table) -> str:
    """A name for one more class: the next letter, or the next number among numbers."""
    label = table.label
    names = set(label.classes.names if label else ())
    if label is not None and label.is_number:
        return plain_number(max((read_number(name) for name in names), default=0) + 1)
    return _unused_letter(names)


def _unused_letter(names: set[str]) -> str:
    letters = (letter * n for n in itertools.count(1) for letter in string.ascii_uppercase)
    return next(each for each in letters if each not in names)


def _labeled(table: Table) -> Table:
    if table.label is not None:
        return table
    taken = {column.name for column in table.columns}
    numbered = (N_("Class {number}", number=n) for n in itertools.count(2))
    name = next(each for each in itertools.chain([N_("Class")], numbered) if each not in taken)
    empty = Column(name, np.empty(0, dtype=object), "label").recoded((), np.full(table.rows, -1))
    return replace(table, columns=(*table.columns, empty))


def _has_named_classes(column: Column) -> bool:
    return column.role == "label" and not column.is_number


def _class_of(column: Column, label: str | None) -> tuple[tuple[str, ...], int]:
    """The column's classes with `label` among them, and its code."""
    names, name = column.classes.names, _value(column, label or "")
    if name is None:
        return names, -1
    return (names, names.index(name)) if name in names else ((*names, name), len(names))


def _extended(column: Column, more: NDArray[Any]) -> Column:
    """Undo keeps every version, so a longer one shares the shorter one's cells where it can."""
    old, new = len(column.values), len(column.values) + len(more)
    buffer = _buffers.pop(column, None)  # Only one successor may write into it.
    if buffer is None or len(buffer) < new:
        buffer = np.empty(new + _SPARE_ROWS, dtype=column.values.dtype)
        buffer[:old] = column.values
    buffer[old:new] = more
    longer = replace(column, values=buffer[:new])
    _buffers[longer] = buffer
    return longer


def _put(values: NDArray[Any], rows: int | Integers | Mask, value: Any) -> NDArray[Any]:
    changed = values.copy()
    changed[rows] = value
    return changed


def _value(column: Column, text: str) -> Any:
    if not column.is_number:
        return text.strip() or None
    try:
        return parse_number(text) if text.strip() else np.nan
    except AmbiguousNumberError:
        raise
    except InputError:
        message = _("“{column}” holds numbers, and “{text}” is not one.")
        raise InputError(message.format(column=column.name, text=text)) from None


def _edited(table: Table, columns: Iterable[Column]) -> Table:
    """The remarks go, since their rows may have moved. The origin stays, for Reload."""
    name, reading = table.name, table.reading
    if not reading.is_edited:
        name = N_("{name} (edited)", name=name) if name else N_("Edited points")
    return Table(name, tuple(columns), replace(reading, remarks=(), is_edited=True), table.kind)
