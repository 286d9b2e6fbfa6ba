"""What a topic shows in the side panel, under its settings."""

import math
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...numerics import Floats
from ...text import NP_, ResultTable, _, count, power_of_ten
from ..kinds import Kind
from ..scene import Change, Scene
from ..settings import Look
from .axis import Axis
from .colors import Color
from .plots import Plot
from .shapes import CENTERED, Background, Dots, Label, Line, Mark, Marks, Side

_MOST_DOTS = 40
#: A chart of the steps leaves room for this many, so that it holds still at first.
_FEWEST_STEPS = 8
_FLAT_RATIO = 300


@dataclass(eq=False)
class Text:
    text: str
    name: str = ""  #: Of its widget.


@dataclass(eq=False)
class Link:
    text: str
    change: Change
    name: str
    enabled: bool = True


@dataclass(eq=False)
class Heading:
    text: str
    link: Link | None = None


@dataclass(eq=False)
class Figures:
    """Large numbers in a row."""

    figures: Mapping[str, tuple[str, str]]  #: Under a name, each one's heading and value.


@dataclass(eq=False)
class Cells:
    table: ResultTable
    name: str
    decimals: int = 2
    most_rows: int = 8  #: More of them scroll.
    numbered: bool = False  #: With a cluster's disk in place of each row's first cell.
    click: Callable[[Scene, int], Scene] | None = None  #: On a row.
    click_cell: Callable[[Scene, int, int], Scene] | None = None  #: On a row and a column.
    #: For each row, a bar from −1 to 1 or NaN for none. It stands in place of the last column.
    bars: Sequence[float] = ()
    editable: Container[int] = ()  #: Columns.
    edit: Callable[[Scene, int, int, str], Scene] | None = None  #: Row, column and typed text.


@dataclass(eq=False)
class Chart:
    plot: Plot
    height: int


@dataclass(eq=False)
class Controls:
    """Those of the settings and looks that are declared for this `place`."""

    place: str


@dataclass(eq=False)
class Input:
    """A control for a value that is no setting."""

    name: str
    label: str
    help: str
    kind: Kind
    value: Any
    change: Callable[[Scene, Any], Scene]


@dataclass(eq=False)
class Fold:
    name: str
    title: str
    items: Sequence["Item"]


#: A list is a section: items that stand close together.
Item = (
    Text | Link | Heading | Figures | Cells | Chart | Controls | Input | Background | list["Item"]
)


@dataclass(eq=False)
class Panel:
    sections: Sequence[Item] = ()
    folds: Sequence[Fold] = ()
    #: Makes each change that comes from the panel, where more has to change with it.
    around: Callable[[Scene, Change], Scene] = lambda scene, change: change(scene)
    shortcuts: Sequence[Link] = ()  #: They stand above every tab of the panel.


def fold(look: Look, name: str, title: str, make: Callable[[], Iterable[Item]]) -> Fold:
    """Its items are made only while it is open."""
    return Fold(name, title, list(make()) if name in look.folds else [])


def working(is_running: bool) -> list[Item]:
    """In place of a slow result."""
    return [Text(_("Working…") if is_running else _("Stopped. Reopen this to try again."))]


def chart(
    name: str,
    marks: Marks,
    area: ArrayLike | None,
    axes: Sequence[Axis | None],
    height: int = 150,
    **options: Any,
) -> Chart:
    """`name` is its title, and `options` are those of `Plot`."""
    plain: dict[str, Any] = {"key": "", "equal": False, "small": True, "zooms": False}
    return Chart(Plot(name, list(marks), area, axes, zoom=None, **plain | options), height)


def curve(
    x: ArrayLike, y: ArrayLike, color: Color = "accent", current: int | None = None
) -> list[Mark]:
    """A line through the finite values, with a ring around the one at the position `current`."""
    every = np.column_stack([np.asarray(x, dtype=float), np.asarray(y, dtype=float)])
    points = every[np.isfinite(every).all(axis=1)]
    ringed = every[:0] if current is None else every[current : current + 1]
    return [
        Line(points, color, 2.2),
        Dots(points if len(points) <= _MOST_DOTS else points[-1:], color, 3.6),
        Dots(ringed[np.isfinite(ringed).all(axis=1)], None, 7, "ink"),
    ]


def steps_chart(
    name: str,
    up: Axis,
    values: Sequence[float],
    waiting: str = "",
    from_zero: bool = True,
    at: Sequence[int] = (),
) -> Chart:
    """What a run improves, `at` steps 1, 2 and so on. `waiting` stands in for no values."""
    if not values:
        text = waiting or _("It starts with the first assignment.")
        label = Label((0, 0), text, "muted", CENTERED, size=13, bold=False)
        return chart(name, [label], [(-1, -1), (1, 1)], (), grid=False, state=text)
    y, scale = heights(values)
    up = replace(scale, title=up.title, short=up.short)
    low, high = (0, y.max() or 1) if from_zero and up.text is None else (y.min(), y.max())
    x = at or range(1, len(y) + 1)
    area = [(x[0], low), (max(x[-1], x[0] + _FEWEST_STEPS - 1), high)]
    axes = (Axis(NP_("noun: a step of an algorithm", "step"), whole=True), up)
    return chart(name, curve(x, y), area, axes, key="cost", padding=0.08, state=tuple(values))


def heights(values: ArrayLike) -> tuple[Floats, Axis]:
    """Where to draw these values, and their axis. It is logarithmic if most would lie flat."""
    y = np.asarray(values, dtype=float)
    finite = y[np.isfinite(y)]
    if len(finite) and finite.min() > 0 and finite.max() / _FLAT_RATIO > finite.min():
        return np.log10(y), Axis(whole=True, text=_power_of_ten)
    return y, Axis()


def training_chart(
    name: str,
    updates: Sequence[int],
    values: Sequence[float],
    last: int,
    across: str,
    up: Axis,
    more: Marks = (),
    floor: float = 0,
    log: bool = False,
    height: int = 150,
) -> Chart:
    """`values` after so many `updates`, of at most `last`. With `log`, on a logarithmic axis."""
    *x, end = (each if not log else math.log10(each) if each else -0.4 for each in (*updates, last))
    top = max(values) if max(values) > floor else floor + 1
    axes = (Axis(across, whole=True, text=_power_of_ten if log else None), up)
    area = [(x[0], floor), (end, top)]
    return chart(name, [*curve(x, values), *more], area, axes, height, key="loss", padding=0.09)


def chart_note(at: ArrayLike, text: str, *sides: Side) -> Label:
    return Label(at, text, "muted", sides, gap=1, size=12, bold=False)


def _power_of_ten(power: float) -> str:
    return count(round(10**power)) if 0 <= power < 5 else power_of_ten(round(power))
