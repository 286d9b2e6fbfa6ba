"""Rows as CSV or as tab-separated text, which a spreadsheet reads as these numbers and texts."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from .notation import current_notation

_SIGNED = re.compile(r"[-+][0-9.]*")  # An ID or a class such as +1, which is no formula.

Lines = Iterable[Iterable[Any]]  #: Of numbers, texts, and None or NaN for nothing.


def inert(text: str) -> str:
    """`text` in a form that a spreadsheet does not run as a formula."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _SIGNED.fullmatch(text)
    return "'" + text if is_formula else text


def all_digits(value: float) -> str:
    return float.__repr__(value).removesuffix(".0")


def write_delimited(
    lines: Lines,
    file: TextIO,
    separator: str,
    decimal: str,
    digits: Callable[[float], str] = all_digits,
    line_end: str = "\r\n",
) -> None:
    def written(cell: Any) -> Any:
        if isinstance(cell, float):
            return digits(cell).replace(".", decimal) if math.isfinite(cell) else None
        return inert(cell) if isinstance(cell, str) else cell

    writer = csv.writer(file, delimiter=separator, lineterminator=line_end)
    writer.writerows(map(written, line) for line in lines)


def for_clipboard(lines: Lines, digits: Callable[[float], str] = all_digits) -> str:
    write_delimited(lines, text := io.StringIO(), "\t", current_notation().decimal, digits, "\n")
    return text.getvalue()
