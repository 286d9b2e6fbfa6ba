"""A grid from rows of cells that are all in memory, perhaps transposed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from ...text import N_
from ..cells import Cell
from ..reading import Options, Remark
from .annotations import note_annotation
from .grid import Grid
from .layout import Line, find_layout
from .squares import square_of_rows

_SAMPLE_CELLS = 30_000


def looks_transposed(sample: Sequence[Line]) -> bool:
    """As textbooks print a few points: a line that begins with x, and one that begins with y."""
    lines = list(islice((line for line in sample if line.filled), 4))
    firsts = "".join(str(line.cells[0]).lower().rstrip(":= ") for line in lines)
    is_numbers = all(line.kinds.count("number") == line.filled - 1 > 1 for line in lines)
    return firsts in ("xy", "yx", "xyz") and is_numbers


def grid_of_rows(rows: Sequence[Sequence[Cell]], name: str, options: Options) -> Grid:
    """The table in `rows`, of which the first is line 1."""
    if square := square_of_rows(rows, options):
        return square
    remarks, transpose = [], options.transpose
    if transpose is None and looks_transposed(_sample(rows, 0)):
        text = N_("Each line is read as a column.")
        remarks, transpose = [Remark(text, N_("Read lines as rows"), {"transpose": False})], True
    if transpose:
        rows = list(zip_longest(*(row for row in rows if any(c != "" for c in row)), fillvalue=""))
    sample = _sample(rows, options.header or 0)
    grid, _body = find_layout(sample, name, options.header, None)
    if transpose is None:
        note_annotation(grid, sample)
    columns = zip_longest(*rows[grid.first_line - 1 :])
    grid.columns = [np.array(each, dtype=object) for each in columns]
    grid.names = (grid.names + [""] * len(grid.columns))[: len(grid.columns)]
    grid.found = replace(grid.found, transpose=bool(transpose))
    grid.remarks = remarks + grid.remarks
    return grid


def _sample(rows: Sequence[Sequence[Cell]], header: int) -> list[Line]:
    lines, cells = [], 0
    for number, row in enumerate(rows, 1):
        lines.append(line := Line(number, row))
        cells += len(row) * bool(line.filled)
        if cells > _SAMPLE_CELLS and number > header + 50:
            break
    return lines
