"""A step's results as CSV."""

import csv
import io
import math
import re
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np

from ..data import Table
from ..engine import Frame
from ..numerics import checkpoint
from ..text import inert

_ROWS_AT_ONCE = 2000
_SIGNED = re.compile(r"[-+][0-9.]*")  # An ID or a class such as +1, which is no formula.


def write_results(frame: Frame[Any, Any, Any], file: BinaryIO) -> None:
    """The user's rows with the topic's new columns, or else the topic's own table."""
    added, data = frame.columns(), frame.scene.data
    columns: list[Any]
    if added:
        own = data.columns if isinstance(data, Table) else ()
        names, columns = [each.name for each in own], [each.values for each in own]
        for name, values in added.items():
            while name in names:
                name += " (mlsteps)"
            names.append(name)
            columns.append(values)
    else:
        table = frame.table()
        names, columns = list(table.header), list(zip(*table.rows, strict=True))
    # Excel needs the byte-order mark to read UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="", write_through=True)
    writer = csv.writer(text)
    writer.writerow(map(inert, names))
    rows = len(columns[0]) if columns else 0
    for start in range(0, rows, _ROWS_AT_ONCE):
        checkpoint(start / rows)
        cells = (_cells(column[start : start + _ROWS_AT_ONCE]) for column in columns)
        writer.writerows(zip(*cells, strict=True))
    text.detach()


def _cells(values: Sequence[Any] | np.ndarray[Any, Any]) -> list[Any]:
    return list(map(_cell, values.tolist() if isinstance(values, np.ndarray) else values))


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return float.__repr__(value).removesuffix(".0") if math.isfinite(value) else None
    is_risky = isinstance(value, str) and not _SIGNED.fullmatch(value)
    return inert(value) if is_risky else value
