"""Reading workbooks, and any other rows of cells that are already in memory."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from ...errors import InputError
from ...language import _
from ...progress import checkpoint
from ..reading import Options, Remark
from ..table import listed
from .cells import Cell, kind_of
from .files import MOST_CELLS, check_cells, reported_as_damage
from .grid import Grid
from .layout import Line, find_layout

_SAMPLE_CELLS = 30_000
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:[A-Z]+\d+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def read_workbook(data: bytes, name: str, options: Options) -> Grid:
    """The chosen sheet, or else the first visible one that holds a table of numbers."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    with reported_as_damage(name):
        _check_extent(data, name)
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except PasswordError:
            message = _("“{name}” is protected by a password; save a copy without it.")
            raise InputError(message.format(name=name)) from None
    sheets = tuple(book.sheet_names)
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    best: tuple[int, str, list[list[Cell]]] | None = None
    for sheet in (visible or sheets) if options.sheet is None else [_named(options.sheet, sheets)]:
        rows = _rows(book, sheet, name)
        numeric = sum(any(kind_of(cell) == "number" for cell in row) for row in rows[:200])
        filled = sum(any(cell != "" for cell in row) for row in rows[:200])
        merit = 2 if numeric >= 2 and numeric * 4 >= filled else min(filled, 1)
        if best is None or merit > best[0]:
            best = (merit, sheet, rows)
        if merit == 2:
            break
    if best is None:
        raise InputError(_("“{name}” is empty.").format(name=name))
    grid = grid_of(best[2], name, options)
    grid.found, grid.parts = replace(grid.found, sheet=best[1]), sheets
    if len(visible) > 1 and options.sheet is None:
        text = _("The sheet “{sheet}” is read; the sheets are {names}.")
        grid.remarks.insert(0, Remark(text.format(sheet=best[1], names=listed(sheets, 5))))
    return grid


def _named(wanted: str, sheets: Sequence[str]) -> str:
    """By its name, or by its number from 1."""
    numbered = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known = numbered | {s.strip().casefold(): s for s in sheets} | {s: s for s in sheets}
    if found := known.get(wanted) or known.get(wanted.strip().casefold()):
        return found
    message = _("There is no sheet “{name}”; the sheets are {names}.")
    raise InputError(message.format(name=wanted, names=listed(sheets)))


def _check_extent(data: bytes, name: str) -> None:
    """calamine allocates a sheet's whole rectangle, which one far-off cell can make huge."""
    if not data.startswith(b"PK"):
        return

    def cells(corners: Sequence[tuple[bytes, bytes]]) -> int:
        letters = max((each[0] for each in corners), key=lambda each: (len(each), each))
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        return int(columns) * max(int(each[1]) for each in corners)

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                with archive.open(member) as file:
                    claimed = _DIMENSION.findall(file.read(4096))
                if not claimed or cells(claimed) > MOST_CELLS:  # Formats alone can widen it.
                    filled = _FILLED_CELL.findall(archive.read(member))
                    check_cells(name, cells(filled) if filled else 0)


def _rows(book: Any, sheet: str, name: str) -> list[list[Cell]]:
    checkpoint()
    with reported_as_damage(name), warnings.catch_warnings(action="ignore"):
        found = book.get_sheet_by_name(sheet)
        check_cells(name, found.total_height * found.total_width)
        rows = found.to_python(skip_empty_area=False)
    for position, row in enumerate(rows):
        if position % 4096 == 0:
            checkpoint(0.9 * position / len(rows))
        row[:] = [cell if type(cell) is float else _cell(cell) for cell in row]
    return list(rows)


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return float(value) if isinstance(value, int) else str(value).strip()


def is_sideways(sample: Sequence[Line]) -> bool:
    """As textbooks print a few points: a line that begins with x, and one that begins with y."""
    lines = [line for line in sample if line.filled]
    firsts = "".join(str(line.cells[0]).lower().rstrip(":= ") for line in lines)
    is_numbers = all(line.kinds.count("number") == line.filled - 1 > 1 for line in lines)
    return firsts in ("xy", "xyz") and is_numbers


def grid_of(rows: Sequence[Sequence[Cell]], name: str, options: Options) -> Grid:
    """The table in `rows`, of which the first is line 1."""
    remarks, turned = [], options.transpose
    if turned is None and is_sideways(_sample(rows, 0)):
        text = _("Each line is read as a column.")
        remarks, turned = [Remark(text, _("Read lines as rows"), {"transpose": False})], True
    if turned:
        rows = list(zip_longest(*(row for row in rows if any(c != "" for c in row)), fillvalue=""))
    layout = find_layout(_sample(rows, options.header or 0), name, options.header, spaced=False)
    first = layout.body[0].number if layout.body else len(rows) + 1
    columns = [np.array(each, dtype=object) for each in zip_longest(*rows[first - 1 :])]
    names = (layout.names + [""] * len(columns))[: len(columns)]
    found = Options(header=layout.header, transpose=bool(turned))
    grid = Grid(names, columns, found, remarks + layout.remarks, first_line=first)
    grid.texts, grid.roles = layout.texts, layout.roles
    return grid


def _sample(rows: Sequence[Sequence[Cell]], header: int) -> list[Line]:
    lines, cells = [], 0
    for number, row in enumerate(rows, 1):
        lines.append(line := Line(number, row))
        cells += len(row) * bool(line.filled)
        if cells > _SAMPLE_CELLS and number > header + 50:
            break
    return lines
