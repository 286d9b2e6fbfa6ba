"""Reading .xlsx, .xls and .ods workbooks."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ...numerics import checkpoint
from ...text import N_, InputError, _, listed, reworded
from ..cells import Cell, kind_of
from ..file_errors import empty_file, protected, reported_as_damage, require_library
from ..reading import Options, Remark
from .cell_rows import grid_of_rows
from .delimited import read_delimited
from .files import check_cells
from .grid import Grid
from .merged_cells import Merge, fill_merged, merges_in_ods


def _opened(data: bytes, name: str) -> tuple[Any, list[str], bool]:
    """The workbook, the names of its visible sheets, and whether it is an .ods file."""
    require_library("python_calamine", name)
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    is_ods = b"opendocument.spreadsheet" in data[:200]
    with _reported_errors(name, is_ods):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    return book, visible, is_ods


def sheets_in(data: bytes, name: str) -> list[list[list[Cell]]]:
    """The rows of each visible sheet, as they stand. A date is text."""
    book, visible, is_ods = _opened(data, name)
    return [_cells(book, sheet, name, is_ods)[0] for sheet in visible]


def read_workbook(data: bytes, name: str, options: Options) -> Grid:
    """The chosen sheet, or else the first visible one that holds a table of numbers."""
    book, visible, is_ods = _opened(data, name)
    sheets = tuple(book.sheet_names)
    best: tuple[int, str, list[list[Cell]], list[Merge]] | None = None
    for sheet in (visible or sheets) if options.sheet is None else [_named(options.sheet, sheets)]:
        rows, merges = _cells(book, sheet, name, is_ods)
        numeric = sum(any(kind_of(cell) == "number" for cell in row) for row in rows[:200])
        filled = sum(any(cell != "" for cell in row) for row in rows[:200])
        score = 2 if numeric >= 2 and numeric * 4 >= filled else min(filled, 1)
        if best is None or score > best[0]:
            best = (score, sheet, rows, merges)
        if score == 2:
            break
    if best is None:
        raise empty_file(name)
    _score, sheet, rows, merges = best
    if is_ods:
        with reported_as_damage(name):
            merges = list(merges_in_ods(data, sheet))
    grid = _grid(rows, name, options)
    if fill_merged(rows, merges, grid.first_line, bool(grid.found.transpose)):
        grid = _grid(rows, name, options)
    grid.found, grid.parts = replace(grid.found, sheet=sheet), sheets
    if len(visible) > 1 and options.sheet is None:
        names = reworded(listed, sheets, 5)
        text = N_("The sheet “{sheet}” is read; the sheets are {names}.", sheet=sheet, names=names)
        grid.remarks.insert(0, Remark(text))
    return grid


def _grid(rows: list[list[Cell]], name: str, options: Options) -> Grid:
    if rows and all(len(row) == 1 and isinstance(row[0], str) for row in rows):
        # Perhaps a CSV that the spreadsheet took for one column. This is how it would save it.
        lines = ('"' + str(row[0]).replace('"', '""') + '"' for row in rows)
        return read_delimited("\n".join(lines).encode(), name, options)
    return grid_of_rows(rows, name, options)


def _named(wanted: str, sheets: Sequence[str]) -> str:
    """By its name, or by its number from 1."""
    numbered = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known = numbered | {s.strip().casefold(): s for s in sheets} | {s: s for s in sheets}
    if found := known.get(wanted) or known.get(wanted.strip().casefold()):
        return found
    message = _("There is no sheet “{name}”; the sheets are {names}.")
    raise InputError(message.format(name=wanted, names=listed(sheets)))


@contextmanager
def _reported_errors(name: str, is_ods: bool = False) -> Iterator[None]:
    """calamine has our limit on cells too, and checks it before it allocates a sheet."""
    from python_calamine import CalamineError, PasswordError

    with reported_as_damage(name), warnings.catch_warnings(action="ignore"):
        try:
            yield
        except PasswordError:
            raise protected(name) from None
        except CalamineError as error:
            if wanted := re.search(r"(\d+) cells requested", str(error)):
                check_cells(name, int(wanted[1]))
            if is_ods:  # Its sheets are read on opening, and that does not say why it failed.
                message = _("“{name}” is damaged, or has more than the limit of 100 million cells.")
                raise InputError(message.format(name=name)) from None
            raise


def _cells(book: Any, sheet: str, name: str, is_ods: bool) -> tuple[list[list[Cell]], list[Merge]]:
    checkpoint()
    with _reported_errors(name):
        found = book.get_sheet_by_name(sheet, load_merged_cells=not is_ods)
        check_cells(name, found.total_height * found.total_width)
        rows = found.to_python(skip_empty_area=False)
    for position, row in enumerate(rows):
        if position % 4096 == 0:
            checkpoint(0.9 * position / len(rows))
        row[:] = [cell if type(cell) is float else _cell(cell) for cell in row]
    return list(rows), [] if is_ods else found.merged_cell_ranges


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return float(value) if isinstance(value, int) else str(value).strip()
