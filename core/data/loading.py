"""A table from whatever a user has: a file, pasted cells, a DataFrame or an array."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..text import N_, InputError, _, listed, reworded
from .file_errors import empty_file, still_compressed
from .missing_codes import without_missing_codes
from .readers.array_files import arrays_in
from .readers.files import as_utf8, check_cells, format_of, read_bytes
from .readers.grid import Grid
from .readers.matrices import grid_of_arrays, grid_of_frame
from .readers.squares import as_matrix, as_matrix_by_names, matrix_table
from .reading import LayoutError, Options, Pasted, Reading, Remark, Role, options_of
from .table import Table, table_of
from .typed_points import looks_like_points, typed_points

_ENOUGH_LETTERS = 20  # With fewer letters beyond ASCII, a code page is often guessed wrong.
_SHORT_TEXT = 10**6  # Bytes. A longer text is not checked for typed points.


def load_table(source: Any, roles: Mapping[str, Role] | None = None, **options: Any) -> Table:
    """`roles` maps column names to roles, in place of the guessed ones. See `Options` too."""
    asked, roles = options_of(**options), roles or {}
    if isinstance(source, Table):
        return source.with_roles(roles)
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser().absolute()
        return _from_file(path, asked, roles).with_reading(origin=path)
    if isinstance(source, Pasted):
        table = _from_text(source.text.encode(errors="replace"), N_("Pasted cells"), asked, roles)
        return table.with_reading(origin=source)
    if hasattr(source, "dtypes") and hasattr(source, "columns"):
        check_cells(N_("DataFrame"), source.size)
        return _assembled(grid_of_frame(source), N_("DataFrame"), asked, roles)
    table = without_missing_codes(_from_array(source), asked.missing or "none")
    return as_matrix(table, asked).with_roles(roles)


def read_again(table: Table, roles: Mapping[str, Role] | None = None, **changes: Any) -> Table:
    """The table from its file as that is now, with some options changed or, by None, dropped.

    The user's earlier roles stay with the columns that still fit them.
    """
    reading = table.reading
    if reading.origin is None:  # Without a file, only the kind can change.
        points = replace(table, kind="points", reading=Reading())
        return as_matrix(points, options_of(**changes))
    if changes.keys() & {"sheet", "variable"}:
        changes = {"header": None, "transpose": None} | changes
    options = reading.asked.given() | changes
    fresh = load_table(reading.origin, **options)
    names = {column.name for column in fresh.columns if fresh.kind == "points"}
    kept = {name: role for name, role in reading.roles.items() if name in names}
    if "label" in (roles or {}).values():
        kept = {name: role for name, role in kept.items() if role != "label"}
    wanted = kept | dict(roles or {})
    if any(role == "feature" and name not in fresh.number_names for name, role in wanted.items()):
        try:
            return load_table(reading.origin, wanted, **options)
        except InputError:
            if roles:
                raise
            wanted = {name: role for name, role in kept.items() if role != "feature"}
    return fresh.with_roles(wanted)


def require_numbers(table: Table) -> None:
    if not any(column.is_number and not column.is_missing.all() for column in table.columns):
        message = _("“{name}” has no column of numbers, only {columns}.")
        columns = listed((column.name[:40] for column in table.columns), 4)
        raise InputError(message.format(name=table.name, columns=columns))


def _from_file(path: Path, options: Options, roles: Mapping[str, Role]) -> Table:
    from .readers.archives import from_gzip, from_zip

    data, name = read_bytes(path), path.name
    kind = format_of(data, name)
    if kind not in ("gzip", "zip"):
        return _from_bytes(data, name, path, options, roles)
    inner = from_gzip(data, name) if kind == "gzip" else from_zip(data, name, options.sheet)
    if not inner.data or inner.data.isspace():
        raise empty_file(inner.name)
    if not inner.choices:
        return replace(_from_bytes(inner.data, inner.name, path, options, roles), name=name)
    table = _from_bytes(inner.data, inner.name, path, replace(options, sheet=None), roles)
    found, remarks = replace(table.reading.found, sheet=inner.name), table.reading.remarks
    if options.sheet is None:
        names = reworded(listed, inner.choices, 5)
        text = N_(
            "The table “{name}” is read; the tables are {names}.", name=inner.name, names=names
        )
        remarks = (Remark(text), *remarks)
    table = table.with_reading(asked=options, found=found, parts=inner.choices, remarks=remarks)
    return replace(table, name=name)


def _from_bytes(
    data: bytes, name: str, path: Path, options: Options, roles: Mapping[str, Role]
) -> Table:
    kind = format_of(data, name)
    if kind in ("gzip", "zip"):
        raise still_compressed(name)
    if kind in ("spss", "stata"):
        from .readers.statistics import read_statistics

        return _assembled(read_statistics(data, name, kind, roles), name, options, roles)
    if kind == "workbook":
        from .readers.workbooks import read_workbook

        return _assembled(read_workbook(data, name, options), name, options, roles)
    if kind != "text":
        grid = grid_of_arrays(arrays_in(data, name, kind), name, options)
        return _assembled(grid, name, options, roles)

    size = len(data)
    data, encoding = as_utf8(data, name, options.encoding)
    try:
        table = _from_text(data, name, options, roles)
    except InputError as error:
        raise LayoutError(str(error), Reading(path, options)) from None
    remarks = table.reading.remarks
    if options.encoding is None and not encoding.startswith(("ascii", "utf")):
        text = N_(
            "The encoding is guessed to be {encoding}; choose another if names look wrong.",
            encoding=encoding,
        )
        is_sure = len(data) - size > _ENOUGH_LETTERS  # Each is a byte longer in UTF-8.
        remarks += (Remark(text, routine=is_sure),)
    found = replace(table.reading.found, encoding=encoding)
    return table.with_reading(found=found, remarks=remarks)


def _from_text(data: bytes, name: str, options: Options, roles: Mapping[str, Role]) -> Table:
    from .readers.arff import is_arff, read_arff
    from .readers.delimited import read_delimited
    from .readers.libsvm import is_libsvm, read_libsvm
    from .readers.records import is_json, read_json

    if is_json(data):
        return _assembled(read_json(data, name), name, options, roles)
    if is_arff(data):
        return _assembled(read_arff(data, name), name, options, roles)
    if options.separator is None and is_libsvm(data):
        return _assembled(read_libsvm(data, name), name, options, roles)
    if options.separator is None and len(data) < _SHORT_TEXT and looks_like_points(data.decode()):
        table = without_missing_codes(typed_points(data.decode(), name), options.missing or "none")
        are_points = b"(" in data and options.kind is None  # A matrix has square brackets.
        return (table if are_points else as_matrix(table, options)).with_roles(roles)
    return _assembled(read_delimited(data, name, options), name, options, roles)


def _assembled(grid: Grid, name: str, options: Options, roles: Mapping[str, Role]) -> Table:
    from .readers.assembly import table_of_grid  # It needs pandas, which is slow to import.

    if matrix := matrix_table(grid, name, options):
        return matrix.with_roles(roles)
    table = as_matrix_by_names(table_of_grid(grid, name, options, roles), options)
    return table if table.kind == "points" else table.with_roles(roles)


def _from_array(source: Any) -> Table:
    check_cells(N_("Array"), getattr(source, "size", 0))
    try:
        points = np.empty(0) if np.iscomplexobj(source) else np.asarray(source, dtype=float)
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.ndim not in (1, 2) or not points.size:
        raise InputError(_("The data must be a path, a DataFrame or rows of numbers."))
    return table_of(points, name=N_("Array"))
