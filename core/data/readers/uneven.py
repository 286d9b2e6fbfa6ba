"""Lines with too many or too few cells, whose numbers may stand in the wrong columns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...numerics import Mask
from ...text import NN_, InputError, plural, reworded
from ..cells import kind_of
from ..reading import SPACES, Remark
from .grid import Grid, lines_text
from .layout import Line
from .rows import NOTE
from .separators import prepared, split


def check_lengths(
    grid: Grid, is_long: Mask, sample: Sequence[Line], data: bytes, name: str, separator: str
) -> None:
    """Blank and report the rows with too many cells, or with too few where that shifts them."""
    width, first = len(grid.names), grid.first_line
    doubtful = is_long.copy()
    if separator == SPACES:
        ends_empty = np.flatnonzero(pd.isna(grid.columns[-1]))  # Or with NA, which looks the same.
        lines = data.split(b"\n")[first - 1 :] if len(ends_empty) else []
        for row in ends_empty[ends_empty < len(lines)].tolist():
            doubtful[row] |= 0 < _length(lines[row]) < width
    last = split(data[data.rfind(b"\n") + 1 :], prepared(b"", separator)[1])[0]
    is_cut = len(last.cells) < width and "number" in last.kinds and not last.is_comment
    if is_cut and all(len(line.cells) >= width for line in sample[:-1]):
        _blank(grid, np.arange(len(doubtful)) == len(doubtful) - 1)
        doubtful[-1] = False
        grid.remarks.append(Remark(reworded(_cut_short, len(last.cells), width)))
    elif separator != SPACES:
        short_lines = [e.number for e in sample if len(e.cells) < width and "number" in e.kinds]
        if 0 < len(short_lines) <= len(sample) / 2:
            text = NN_(
                "Line {lines} has fewer than {width} cells, so its last ones are missing.",
                "Lines {lines} have fewer than {width} cells, so their last ones are missing.",
                len(short_lines),
                lines=lines_text(short_lines),
                width=width,
            )
            grid.remarks.append(Remark(text))
    _report_uneven(grid, doubtful, name)


def _cut_short(cells: int, width: int) -> str:
    text = plural(
        "The last line has only {cells} of {width} cells, as if the file were cut short.", width
    )
    return text.format(cells=cells, width=width)


def _length(line: bytes) -> int:
    """How many cells stand between its spaces."""
    if b'"' not in line and line.lstrip()[:1].isalnum():
        return len(line.split())
    parsed = split(line.rstrip(), SPACES)[0]
    return 0 if parsed.is_comment else len(parsed.cells)


def _report_uneven(grid: Grid, doubtful: Mask, name: str) -> None:
    rows, width, first = np.flatnonzero(doubtful), len(grid.names), grid.first_line
    if 0 < len(rows) < 1000:
        rows = rows[[not _is_prose(grid, row) for row in rows.tolist()]]
    if len(rows) > max(len(doubtful) / 5, 1):
        message = plural(
            "Line {line} of “{name}” and {count} more do not have {width} cells like the rest; "
            "check the separator, and put quotes around cells that hold it.",
            width,
        )
        facts = {"line": first + rows[0], "count": len(rows) - 1}
        raise InputError(message.format(name=name, width=width, **facts))
    if len(rows):
        _blank(grid, np.isin(np.arange(len(doubtful)), rows))
        text = NN_(
            "Line {lines} does not have {width} cells like the rest, so it is left out.",
            "Lines {lines} do not have {width} cells like the rest, so they are left out.",
            len(rows),
            lines=lines_text(rows + first),
            width=width,
        )
        grid.remarks.append(Remark(text))


def _is_prose(grid: Grid, row: int) -> bool:
    """Whether a row is words, or a note near the end. Of a note, only the words are kept."""
    cells = [column[row] for column in grid.columns]
    if not any(each == each and kind_of(each) == "number" for each in cells):
        return kind_of(cells[0]) == "word"
    follows_gap = row > 0 and all(pd.isna(column[row - 1]) for column in grid.columns)
    is_set_off = follows_gap or NOTE.fullmatch(str(cells[0])) or str(cells[0]).endswith(":")
    if kind_of(cells[0]) != "word" or not is_set_off or row < len(grid.columns[0]) - 20:
        return False
    for column in grid.columns[1:]:
        column[row] = np.nan
    return True


def _blank(grid: Grid, rows: Mask) -> None:
    for column in grid.columns:
        column[rows] = np.nan
    grid.must_keep = rows if grid.must_keep is None else grid.must_keep | rows
