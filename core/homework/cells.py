"""The cells of a roster or of answers, as they were typed. Nothing is taken for a number here."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..data.readers.files import as_utf8, format_of, read_bytes
from ..numerics import checkpoint
from ..text import InputError, _, count, one_line

Rows = list[list[str]]
_LARGEST = 20_000_000  # Bytes.
MOST_LINES = 20_000
_MOST_COLUMNS = 16_384  # As in a spreadsheet.


def readings(path: Path) -> dict[str, Rows]:
    """The rows of each sheet of a workbook, or those of a text under each usual separator."""
    data = read_bytes(path.expanduser())
    if len(data) > _LARGEST:
        raise InputError(_("“{name}” is larger than the limit of 20 MB.").format(name=path.name))
    if format_of(data, path.name) == "workbook":
        from ..data.readers.workbooks import sheets_in  # It needs pandas, which is slow to import.

        sheets = enumerate(sheets_in(data, path.name))
        return {str(at): _typed_rows(rows, path.name) for at, rows in sheets}
    text = as_utf8(data, path.name)[0].decode()
    # A spreadsheet may write a million empty rows after the last one.
    filled = text.rstrip(" \t;,|\r\n")
    text = filled + re.split("[\r\n]", text[len(filled) :], maxsplit=1)[0]
    try:
        return {separator: _split(text, separator, path.name) for separator in "\t;,|"}
    except csv.Error:
        raise _not_a_table(path.name) from None


def _split(text: str, separator: str, name: str) -> Rows:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return _typed_rows(rows, name)


def _typed_rows(rows: Iterable[Sequence[str | float]], name: str) -> Rows:
    typed: Rows = []
    for row in rows:
        checkpoint()
        if len(typed) == MOST_LINES:
            text = _("“{name}” is too long; the limit is {most} lines.")
            raise InputError(text.format(name=name, most=count(MOST_LINES)))
        if len(row) > _MOST_COLUMNS:
            raise _not_a_table(name)
        typed.append(["" if cell == "" else _typed(cell) for cell in row])
    return typed


def _not_a_table(name: str) -> InputError:
    return InputError(_("“{name}” is not a table.").format(name=name))


def _typed(cell: str | float) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return unicodedata.normalize("NFC", one_line(cell.replace("\N{ZERO WIDTH SPACE}", "")))
