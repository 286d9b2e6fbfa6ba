"""A grid from rows of cells that are all in memory, perhaps turned on their side."""

from collections.abc import Sequence
from itertools import islice, zip_longest

import numpy as np

from ...text import _
from ..cells import Cell
from ..reading import Options, Remark
from .grid import Grid
from .layout import Line, find_layout

_SAMPLE_CELLS = 30_000


def is_sideways(sample: Sequence[Line]) -> bool:
    """As textbooks print a few points: a line that begins with x, and one that begins with y."""
    lines = list(islice((line for line in sample if line.filled), 4))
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
    layout = find_layout(_sample(rows, options.header or 0), name, options.header, None)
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
