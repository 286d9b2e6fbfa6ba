"""What a story says about a step, in forms that the window and the terminal can both show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from .captions import INDENT
from .delimited import for_clipboard
from .language import N_, english, prefixed, translated
from .numbers import count, fixed
from .widths import closed_up

WORKED_ROWS = 20  #: The arithmetic has a worked table for up to this many rows.
Cell = str | int | float | None


@dataclass(frozen=True)
class Prose:
    """A plain sentence in the arithmetic."""

    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", closed_up(self.text))


@dataclass(frozen=True)
class Latex:
    """One formula. Users' text gets into it only through `latex_name`."""

    source: str


@dataclass(frozen=True)
class ResultTable:
    """A small table of plain text and numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "header", [translated(name) for name in self.header])

    @classmethod
    def of(cls, title: str, columns: Mapping[str, Iterable[Any]]) -> Self:
        """From columns of equal length, each under its heading. They may be arrays."""
        cells = (each.tolist() if hasattr(each, "tolist") else each for each in columns.values())
        return cls(title, list(columns), [list(row) for row in zip(*cells, strict=True)])

    def for_clipboard(self, decimals: int) -> str:
        """Its cells as they are shown."""

        def digits(value: float) -> str:
            form = "e" if "×" in fixed(value, decimals) else "f"
            return f"{value:z.{decimals}{form}}"

        def copied(cell: Cell) -> Cell:
            return " ".join(translated(cell).split()) if isinstance(cell, str) else cell

        lines = (map(copied, line) for line in (self.header, *self.rows))
        return for_clipboard(lines, digits).removesuffix("\n")


Block = Prose | Latex | ResultTable


def shown(cell: Cell, decimals: int) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, str):
        return translated(cell)
    return fixed(cell, decimals) if isinstance(cell, float) else count(cell)


def numbered_columns(name: str, columns: Iterable[Any]) -> dict[str, Any]:
    """Each column under the marked `name`, with its {number} counted from 1."""
    return {N_(english(name), number=number): each for number, each in enumerate(columns, 1)}


def indented(*lines: str) -> list[str]:
    """The body of a loop or a condition, in pseudocode."""
    return [prefixed(line, INDENT) for line in lines]
