"""A document as a row of blocks, which a writer turns into PDF, HTML, Markdown, LaTeX or text."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ..engine import Scene
from ..engine.marks.area import Area
from ..numerics import Floats
from ..text import Block, Cell, Latex, Prose, ResultTable, one_line, shown

_MOST_CHARACTERS = 84  # In a line of a table on paper.
_GAP = 3  # Between its columns.


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2  #: On paper, level 1 begins a page.


@dataclass(frozen=True)
class Listing:
    """Lines that keep their indentation."""

    lines: Sequence[str]


@dataclass(frozen=True)
class TextTable:
    """A table whose numbers are written out."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    @classmethod
    def of(cls, table: ResultTable, decimals: int) -> Self:
        """Each column has the fewest decimals that show it, and at most `decimals`."""
        columns = [_written(each, decimals) for each in zip(*table.rows, strict=True)]
        return cls(table.title, table.header, list(zip(*columns, strict=True)))

    def parts(self) -> Iterator["TextTable"]:
        """As narrow tables, which fit a page. Each repeats the first column."""
        lines = [self.header, *self.rows]
        widths = [max(map(len, each)) + _GAP for each in zip(*lines, strict=True)]
        groups = [[0]]
        for at in range(1, len(widths)):
            is_full = sum(widths[each] for each in groups[-1]) + widths[at] > _MOST_CHARACTERS
            if is_full and len(groups[-1]) > 1:
                groups.append([0])
            groups[-1].append(at)
        for group in groups:
            header, *rows = ([line[at] for at in group] for line in lines)
            yield TextTable(self.title, header, rows)


@dataclass(frozen=True)
class Figure:
    """The picture of a step."""

    scene: Scene
    title: str
    png: bytes = b""  #: The shell paints it, before a writer gets the block.


class Spot(NamedTuple):
    name: str
    at: Sequence[float]
    group: int | None = None  #: Its cluster or class.
    is_cross: bool = False  #: For what is no row of the data, such as a centroid.


@dataclass(frozen=True)
class Graph:
    """Squared paper to draw on. Only a PDF has it."""

    area: Area  #: In whole numbers.
    titles: Sequence[str]
    spots: Sequence[Spot]
    lines: Sequence[Floats] = ()  #: Each is (m, 2).


@dataclass(frozen=True)
class Blank:
    """A question, with a box for the answer."""

    name: str
    text: str
    answer: str = ""  #: What is written in the box.


Passage = Heading | Prose | Latex | Listing | TextTable | Figure  #: What every writer takes.


def written(blocks: Iterable[Block], decimals: int) -> Iterator[Passage]:
    for block in blocks:
        if not isinstance(block, ResultTable):
            yield block
        elif block.rows:
            yield TextTable.of(block, decimals)


def _written(cells: Sequence[Cell], decimals: int) -> list[str]:
    numbers = [each for each in cells if isinstance(each, float) and math.isfinite(each)]
    enough = (
        fewer
        for fewer in range(decimals)
        if all(math.isclose(round(each, fewer), each, rel_tol=1e-12) for each in numbers)
    )
    needed = next(enough, decimals)
    return [one_line(shown(each, needed)) for each in cells]
