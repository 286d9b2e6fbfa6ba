"""The stage of a topic that clusters points: one plot, two side by side, or a scatter matrix."""

from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from mlsteps.core.engine.tables.plane import ShownPlane
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _

from ...plots.axes import axes_of
from ...plots.groups import show_classes
from ...plots.handles import Handle
from ...plots.plane import Plane, Pointer
from ...plots.row_marks import ring_point
from ...shell.frame_widget import Context, FrameT
from ...shell.view import View
from ...shell.widgets import discard, row
from ...theme import Theme

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
FEW_CENTERS = 20  #: More than this many are drawn smaller and plainer.
_MOST_NUMBERED = 40  # More numbered disks would hide the points. The clicked one keeps its number.


def turns(points: int) -> Floats:
    """For each point, the moment from 0 to 1 at which it changes, spread evenly in any order."""
    return np.asarray(np.arange(points) * 0.618 % 1)


class PointsPlot(Generic[FrameT]):
    """One plane of a step, with its points colored by cluster or else by true class."""

    name: ClassVar[str]  #: For screen readers.
    frame: FrameT
    shown: ShownPlane

    def __init__(self, theme: Theme, shows_classes: bool, is_small: bool) -> None:
        name = _("Points by true class") if shows_classes else self.name
        self.plane = Plane(theme, name, small=is_small)
        self.plane.moved.connect(self.follow_view)
        self._theme, self._shows_classes, self._is_small = theme, shows_classes, is_small

    def show_frame(self, frame: FrameT, shown: ShownPlane, is_first: bool) -> None:
        self.frame, self.shown, self._is_first = frame, shown, is_first
        self.draw()

    def draw(self) -> None:
        raise NotImplementedError

    def animate(self, before: FrameT, progress: float) -> None:
        raise NotImplementedError

    def follow_view(self) -> None:
        """Draw again what depends on the visible area or on the plane's size."""

    def row_at(self, pointer: Pointer) -> int | None:
        """The table's row for the point under a pointer, unless a handle is there."""
        position = self.plane.points.point_at(pointer.at) if pointer.key is None else None
        return None if position is None else int(self.frame.story.features.rows[position])

    def place_in_file_units(self, pointer: Pointer) -> tuple[float, ...]:
        """All coordinates of the place under a pointer. Those not shown are the data's mean."""
        features = self.frame.story.features
        return tuple(features.to_file_units(self.shown.moved(features.mean, pointer.at)))

    def _show_area(self, in_view: Floats) -> None:
        self.plane.set_axes(*axes_of(self.shown))
        self.plane.show_area(in_view, self.shown, self.frame.look.zoom if self._is_first else None)

    def _draw_classes(self) -> None:
        classes, legend = self.frame.story.features.classes, self._is_first or not self._is_small
        show_classes(self.plane, self.shown.xy, classes, legend)

    def _show_centers(self, places: Floats, radius: float, selected: int | None) -> None:
        is_numbered = len(places) <= _MOST_NUMBERED
        usual = radius * (1 if len(places) <= FEW_CENTERS else 0.72 if is_numbered else 0.3)
        self.plane.handles.show_handles(
            [
                Handle(j, place, self._color(j), str(j + 1), radius, selected=True)
                if j == selected
                else Handle(j, place, self._color(j), str(j + 1) * is_numbered, usual)
                for j, place in enumerate(places)
            ]
        )

    def _ring(self, position: int) -> None:
        ring_point(self.plane, self.shown.xy[position])

    def _name_few_points(self, texts: Iterable[str] | None = None) -> None:
        """By default x₁ and so on, as in the arithmetic. A bare number could be a cluster's."""
        if len(self.shown.xy) > WORKED_ROWS or self._is_small:
            return
        plane, rows = self.plane, self.frame.story.features.rows + 1
        texts = texts or (f"x{row}".translate(_SUBSCRIPTS) for row in rows)
        for place, text in zip(self.shown.xy, texts, strict=True):
            above = plane.handles.handle_at(plane.shown.to_pixels(place))
            gap = 4 + (above.radius if above else 0)
            plane.over.label(place, text, self._theme.muted, gap=gap, size=17, backed=False)

    @property
    def _has_room(self) -> bool:
        return self.plane.shown.pixels[2] > self._theme.px(420)

    def _color(self, cluster: int) -> str:
        """Among true classes a cluster is gray, since its number is no class."""
        return self._theme.muted if self._shows_classes else self._theme.color(cluster)


PlotT = TypeVar("PlotT", bound=PointsPlot)  # type: ignore[type-arg]


class PointsView(View[FrameT], Generic[FrameT, PlotT]):
    """Its layout is a row that begins with the plots. A topic may add more on their right."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plots: list[PlotT] = []
        self._colorings: list[bool] = []
        self._grid = QWidget()
        self._layout = row(self._grid, spacing=self.theme.px(14))
        self.setLayout(self._layout)

    def new_plot(self, shows_classes: bool, is_small: bool) -> PlotT:
        """A plot with its gestures connected."""
        raise NotImplementedError

    def main_plane(self) -> Plane | None:
        return self.plots[0].plane if self.plots else None

    def draw(self, frame: FrameT) -> None:
        planes = frame.story.planes(frame.look)
        color_by = frame.look.color_by if frame.story.features.classes else "clusters"
        if color_by == "both" and len(planes) == 1:
            planes, colorings = planes * 2, [False, True]
        else:
            colorings = [color_by == "classes"] * len(planes)
        if colorings != self._colorings:
            self._build(colorings)
        for position, (plot, shown) in enumerate(zip(self.plots, planes, strict=True)):
            plot.show_frame(frame, shown, is_first=position == 0)

    def animate(self, before: FrameT, progress: float) -> None:
        for plot in self.plots:
            plot.animate(before, progress)

    def _build(self, colorings: list[bool]) -> None:
        discard(self._grid)
        self._colorings, self._grid = colorings, QWidget()
        grid, is_matrix = QGridLayout(self._grid), len(colorings) > 2
        grid.setContentsMargins(0, 0, 0, 0)
        below_diagonal = [(line, place) for line in range(3) for place in range(line + 1)]
        places = below_diagonal if is_matrix else [(0, 0), (0, 1)]
        self.plots = [self.new_plot(each, is_matrix) for each in colorings]
        for plot, (line, place) in zip(self.plots, places, strict=False):
            grid.addWidget(self.adopt(plot.plane, keeps_zoom=plot is self.plots[0]), line, place)
        self._layout.insertWidget(0, self._grid, min(len(colorings), 2))
        self._grid.show()
