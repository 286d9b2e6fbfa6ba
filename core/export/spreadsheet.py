"""Writing named columns as a file that Excel opens rightly."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np

from ..data.reading import Dialect
from ..numerics import checkpoint
from ..text import InputError, _, count, width_of, write_delimited

SPREADSHEETS = (".csv", ".xlsx")
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 2**20 - 1, 2**14, 2**15 - 1  # In Excel, below a header.
_ROWS_AT_ONCE = 2000
#: Each has a name and its cells: numbers, texts, and None or NaN for nothing.
NamedColumns = Iterable[tuple[str, Any]]


def write_columns(
    named: NamedColumns, file: BinaryIO, suffix: str, dialect: Dialect | None = None
) -> None:
    """`suffix` is one of `SPREADSHEETS`. Text never becomes a formula."""
    pairs = list(named)
    names, columns = [name for name, _cells in pairs], [cells for _name, cells in pairs]
    if suffix == ".xlsx":
        check_size(suffix, max(map(len, columns), default=0), len(columns))
        _write_workbook(names, _rows(columns), file)
    else:
        # Excel needs the byte-order mark to read UTF-8.
        text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="", write_through=True)
        write_delimited(chain([names], _rows(columns)), text, *(dialect or Dialect()))
        text.detach()


def check_size(suffix: str, rows: int, columns: int) -> None:
    if suffix == ".xlsx" and (rows > _MOST_ROWS or columns > _MOST_COLUMNS):
        text = _("An Excel sheet holds at most {rows} rows and {columns} columns; save as .csv.")
        raise InputError(text.format(rows=count(_MOST_ROWS), columns=count(_MOST_COLUMNS)))


def _rows(columns: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    rows = max(map(len, columns), default=0)
    for start in range(0, rows, _ROWS_AT_ONCE):
        checkpoint(start / rows)
        parts = (column[start : start + _ROWS_AT_ONCE] for column in columns)
        cells = (part.tolist() if isinstance(part, np.ndarray) else part for part in parts)
        yield from zip(*cells, strict=True)


def _write_workbook(names: Sequence[str], rows: Iterable[Sequence[Any]], file: BinaryIO) -> None:
    import xlsxwriter

    def write_text(row: int, column: int, text: str, *style: Any) -> None:
        if len(text) > _LONGEST_TEXT:
            message = _("A cell in Excel holds at most {count} characters; save as .csv.")
            raise InputError(message.format(count=count(_LONGEST_TEXT)))
        text = text.encode(errors="replace").decode()
        if text.startswith("<r>"):  # XlsxWriter would take it for its own XML, unless it is split.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
        else:
            sheet.write_string(row, column, text, *style)

    # The rows wait in a temporary file, which the folder takes with it after an error too.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder})
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        with sheet.row_data_fh:
            for column, name in enumerate(names):
                sheet.set_column(column, column, min(max(width_of(name) + 2, 12), 40))
                write_text(0, column, name, bold)
            for row, cells in enumerate(rows, 1):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        write_text(row, column, cell)
                    elif cell is not None and math.isfinite(cell):
                        sheet.write_number(row, column, float(cell))
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None  # The OSError, such as that of a full disk.
