"""What a story says about a step, in forms that the window and the terminal can both show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from .notation import count, fixed

if TYPE_CHECKING:
    from .scene import Scene

WORKED_ROWS = 20  #: The arithmetic has a worked table for up to this many rows.
Cell = str | int | float | None


class Caption(NamedTuple):
    title: str  #: "Iteration 2 · Assign"
    text: str

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"


@dataclass(frozen=True)
class Note:
    """Something to know about the picture, perhaps with a one-click `offer` to change it."""

    text: str
    offer: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    look: Mapping[str, Any] = field(default_factory=dict)

    def accepted(self, scene: "Scene") -> "Scene":
        return scene.with_settings(**self.settings).with_look(**self.look)


@dataclass(frozen=True)
class Prose:
    """A plain sentence in the arithmetic."""

    text: str


@dataclass(frozen=True)
class Formula:
    """Mathematics, marked up with <sub>, <sup>, <b> and <br>. Use `html.escape` on users' text."""

    markup: str


@dataclass(frozen=True)
class Sheet:
    """A small table of plain text and numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def for_clipboard(self, decimals: int) -> str:
        """Tab-separated lines that a spreadsheet reads as these numbers and texts."""
        lines = [self.header, *self.rows]
        return "\n".join("\t".join(_copied(cell, decimals) for cell in line) for line in lines)


Block = Prose | Formula | Sheet


def inert(text: str) -> str:
    """`text` in a form that a spreadsheet does not run as a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def shown(cell: Cell, decimals: int) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, str):
        return cell
    return fixed(cell, decimals) if isinstance(cell, float) else count(cell)


def _copied(cell: Cell, decimals: int) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        text = inert(" ".join(cell.split()))
        return '"' + text.replace('"', '""') + '"' if '"' in text else text
    if isinstance(cell, float):
        return f"{cell:.{decimals}e}" if "×" in fixed(cell, decimals) else f"{cell:z.{decimals}f}"
    return str(cell)
