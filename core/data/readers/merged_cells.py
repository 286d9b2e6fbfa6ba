"""A merged cell of a workbook holds its value only once, but means it for each row it covers."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, iterparse

from ...numerics import checkpoint
from ..cells import Cell

Merge = tuple[tuple[int, int], tuple[int, int]]  #: The first and the last (row, column), from 0.
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def fill_merged(
    rows: list[list[Cell]], merges: Sequence[Merge], first_line: int, is_transposed: bool
) -> bool:
    """Repeat each merged value in the rows of data that it covers. Says whether there were any.

    Titles and headers, which lie before `first_line`, and empty rows stay as they are.
    """
    is_changed = False
    for (top, left), (bottom, right) in merges:
        checkpoint()
        start = left if is_transposed else top
        if start + 1 < first_line or top >= len(rows) or left >= len(rows[top]):
            continue
        if is_transposed:
            columns = range(left + 1, min(right + 1, len(rows[top])))
            places = [(rows[top], at) for at in columns if any(row[at] != "" for row in rows)]
        else:
            places = [(row, left) for row in rows[top + 1 : bottom + 1] if row.count("") < len(row)]
        for row, column in places:
            row[column], is_changed = rows[top][left], True
    return is_changed


def merges_in_ods(data: bytes, sheet: str) -> Iterator[Merge]:
    """calamine finds them in every other format."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml")
    if not re.search(rb"-spanned=.(?!1\D)", content):
        return
    top, is_wanted = 0, False
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            top, is_wanted = 0, element.get(f"{_TABLE}name") == sheet
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            checkpoint()
            if is_wanted:
                yield from _merges_in_row(element, top)
            top += _number(element, "rows-repeated")
            element.clear()


def _merges_in_row(row: Element, top: int) -> Iterator[Merge]:
    left = 0
    for cell in row:
        height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if height * width > 1:
            yield (top, left), (top + height - 1, left + width - 1)
        left += _number(cell, "columns-repeated")


def _number(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
