"""Tables with a sample in each column, which show by a row of classes among rows of numbers."""

from collections.abc import Sequence
from dataclasses import replace

from ...text import N_, quotable
from ..cells import text_of
from ..reading import Remark
from .grid import Grid
from .layout import Line
from .units import UNIT

_FEWEST_SAMPLES = 3


def note_annotation(grid: Grid, sample: Sequence[Line]) -> None:
    """If the table looks like that, one remark says so in place of one for each column."""
    header = grid.found.header or 0
    lines = [line for line in sample if line.has_content and line.number > header]
    if not header or not all(line.kinds[0] == "word" for line in lines):
        return
    classes = [line for line in lines if _holds_classes(line)]
    numbers = [line for line in lines if "number" in line.kinds and "word" not in line.kinds[1:]]
    if not classes or len(numbers) < max(2, (len(lines) - len(classes)) * 0.8):
        return
    text = N_(
        "The row “{name}” holds words across the columns, so each column may be a sample.",
        name=quotable(text_of(classes[0].cells[0])),
    )
    others = [replace(e, routine=True) if "header" in e.options else e for e in grid.remarks]
    grid.remarks = [Remark(text, N_("Transpose the table"), {"transpose": True}), *others]
    grid.has_annotation = True


def _holds_classes(line: Line) -> bool:
    cells = [text_of(cell) for cell in line.cells[1:] if cell != ""]
    are_words = line.kinds[1:].count("word") >= max(_FEWEST_SAMPLES, 0.8 * len(cells))
    return are_words and 1 < len(set(cells)) < len(cells) and not all(map(UNIT.fullmatch, cells))
