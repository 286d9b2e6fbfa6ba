"""The stage of a topic that clusters points: one plot, two side by side, or a scatter matrix."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QGridLayout, QWidget

from mlsteps.core.arrays import Floats
from mlsteps.core.shown_plane import ShownPlane

from ..plots.axes import Axis
from ..plots.groups import show_classes
from ..plots.plane import Plane, Pointer
from ..shell.part import Context, FrameT
from ..shell.view import View
from ..shell.widgets import discard, row
from ..theme import Theme


class PointsPlot(Generic[FrameT]):
    """One plane of a step, with its points colored by cluster or else by true class."""

    frame: FrameT
    shown: ShownPlane

    def __init__(self, theme: Theme, name: str, shows_classes: bool, is_small: bool) -> None:
        self.plane = Plane(theme, name, small=is_small)
        self._theme, self._shows_classes, self._is_small = theme, shows_classes, is_small

    def show_frame(self, frame: FrameT, shown: ShownPlane, is_first: bool) -> None:
        self.frame, self.shown, self._is_first = frame, shown, is_first
        self.draw()

    def draw(self) -> None:
        raise NotImplementedError

    def animate(self, before: FrameT, progress: float) -> None:
        raise NotImplementedError

    def row_at(self, pointer: Pointer) -> int | None:
        """The table's row for the point under a pointer, unless a handle is there."""
        position = self.plane.points.point_at(pointer.at) if pointer.key is None else None
        return None if position is None else int(self.frame.story.features.rows[position])

    def place_in_file_units(self, pointer: Pointer) -> tuple[float, ...]:
        """All coordinates of the place under a pointer. Those not shown are the data's mean."""
        features = self.frame.story.features
        return tuple(features.to_file_units(self.shown.moved(features.mean, pointer.at)))

    def _show_area(self, in_view: Floats) -> None:
        x_title, y_title = self.shown.titles
        self.plane.set_axes(Axis(x_title), None if self.shown.is_line else Axis(y_title))
        self.plane.show_area(in_view, self.shown, self.frame.look.zoom if self._is_first else None)

    def _draw_classes(self) -> None:
        classes, legend = self.frame.story.features.classes, self._is_first or not self._is_small
        show_classes(self.plane, self.shown.xy, classes, legend)

    def _label_points(self, texts: Sequence[str], gap: float = 6) -> None:
        for place, text in zip(self.shown.xy, texts, strict=True):
            self.plane.over.label(place, text, self._theme.muted, gap=gap, size=13, backed=False)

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
