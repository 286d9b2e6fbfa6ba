"""The data with the line and its residuals, or with several features, predicted against actual."""

import math
from collections.abc import Hashable, Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import significant
from mlsteps.core.topics.regression.story import RegressionFrame

from ...plots.axes import Axis
from ...plots.handles import Handle
from ...plots.markers import Marker
from ...plots.plane import Drag, Plane
from ...plots.row_marks import number_points, ring_point
from ...plots.sketch import Dash, Side
from ...theme import Theme, faded
from ..descent.optimizer_key import marker_of

LINE = "line"  #: The key of a press on the line itself. Its two handles are 0 and 1.
_MOST_RINGED = 300
_REACH = 7  # How near a press must be to the line, in pixels.


def has_room_for_names(plane: Plane) -> bool:
    return plane.shown.pixels[2] > plane.theme.px(140)


class FitPlot(Plane):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("The data and the model's predictions"), equal=False)
        self.grab_at = self._line_at
        self._line: Floats | None = None  # Its intercept and slope.

    def show_frame(self, frame: RegressionFrame, settled: RegressionFrame) -> None:
        self._frame, story = frame, frame.story
        (left, bottom), (right, top) = story.fit.corners
        # The start is brought into view, unless that would shrink the data to a speck.
        first = settled.story.objective.start
        if len(story.columns) == 1:
            self.set_axes(Axis(story.columns[0]), Axis(story.target))
            room = (right - left) or 1.0
            self._grips = (left + right) / 2 + np.array([-0.36, 0.36]) * room
            intercept, slope = settled.story.coefficients(first)
            starts = intercept + slope * self._grips
        else:
            titles = (_("actual {target}"), _("predicted {target}"))
            self.set_axes(*(Axis(each.format(target=story.target)) for each in titles))
            left, right, starts = bottom, top, settled.story.weights(first)[:1]
        near = starts[np.abs(starts - (bottom + top) / 2) < 4 * (top - bottom)]
        corners = [(left, bottom), (right, top), *((left, each) for each in near)]
        self.show_area(corners, story.fit, frame.look.data_zoom)

    def show_model(self, positions: Sequence[Floats], is_settled: bool) -> None:
        """One position for each optimizer."""
        frame, story, theme = self._frame, self._frame.story, self.theme
        followed = story.followed(frame.look)
        color = marker_of(theme, story.names[followed]).color
        self.under.clear()
        self.over.clear()
        if len(story.columns) == 1:
            xy = story.fit.xy
            self._draw_points(xy, is_settled)
            lines = [story.coefficients(each) for each in positions]
            self._draw_lines(lines, followed)
            intercept, slope = self._line = lines[followed]
        else:
            is_exact = is_settled or self.points.is_dense
            xy = story.points(
                frame.step.iterates[followed].position if is_exact else positions[followed]
            )
            self._draw_points(xy, is_settled)
            self._line, intercept, slope = None, 0, 1
            self.handles.show_handles([])
            self._draw_line(np.array([0.0, 1.0]), theme.ink, 1.5, "dashed")
            self._name_line(np.array([0.0, 1.0]), _("perfect prediction"), [])
        if not self.points.is_dense:
            onto = np.column_stack([xy[:, 0], intercept + slope * xy[:, 0]])
            is_few = len(xy) <= 60
            self.under.segments(
                xy, onto, faded(color, 0.55 if is_few else 0.35), 1.5 if is_few else 1 / theme.scale
            )
        if (chosen := story.features.point_of(frame.look.row)) is not None:
            x, y = xy[chosen]
            self._draw_residual(np.array([(x, y), (x, intercept + slope * x)]))
        number_points(self, story.features, xy, frame.look.row)

    def dragged_line(self, line: Floats, drag: Drag) -> tuple[float, float]:
        """The intercept and the slope that a drag makes of `line`."""
        heights = line[0] + line[1] * self._grips
        if isinstance(drag.key, int):
            heights[drag.key] = drag.at[1]
        else:
            heights += drag.at[1] - drag.start[1]
        slope = (heights[1] - heights[0]) / (self._grips[1] - self._grips[0])
        return heights[0] - slope * self._grips[0], slope

    def _draw_points(self, xy: Floats, is_settled: bool) -> None:
        frame, story = self._frame, self._frame.story
        plain = Marker(self.theme.color(0))
        batch = story.batch_at(frame.step, story.followed(frame.look)) if is_settled else None
        self.points.show_points(xy, [plain])
        if batch is not None:
            self.over.dots(xy[batch[:_MOST_RINGED]], None, 9, self.theme.ink)

    def _draw_lines(self, lines: Sequence[Floats], followed: int) -> None:
        story, theme = self._frame.story, self.theme
        self._draw_line(story.exact_coefficients, theme.ink, 1.5, "dashed")
        for at, line in enumerate(lines):
            self._draw_line(
                line, marker_of(theme, story.names[at]).color, 3 if at == followed else 2
            )
        color = marker_of(theme, story.names[followed]).color
        places = np.column_stack(
            [self._grips, lines[followed][0] + lines[followed][1] * self._grips]
        )
        if self.handles.held is not None and isinstance(key := self.handles.held[0], int):
            self.handles.hold((key, places[key]))  # A handle slides only up and down.
        self.handles.show_handles([Handle(at, places[at], color, radius=10) for at in (0, 1)])
        self._name_line(story.exact_coefficients, _("least squares"), lines)

    def _draw_line(self, line: Floats, color: str, width: float, dash: Dash = "solid") -> None:
        """Across the view, whatever that is by the time of painting."""
        sketch = self.over

        def stroke(painter: QPainter) -> None:
            xs = np.array(self.shown.area[:2])
            if line[1]:
                with np.errstate(all="ignore"):
                    xs = xs.clip(*np.sort((np.array(self.shown.area[2:]) - line[0]) / line[1]))
            ends = self.shown.to_pixels(np.column_stack([xs, line[0] + line[1] * xs]))
            painter.setPen(sketch.pen(color, width, dash))
            painter.drawLine(QLineF(*ends.ravel().tolist()))

        sketch.add(stroke)

    def _name_line(self, line: Floats, name: str, others: Sequence[Floats]) -> None:
        """Clear of the points and the `others`. Among points that move, it keeps to one place."""
        if not has_room_for_names(self):
            return
        story, (width, height) = self._frame.story, (self.theme.px(100), self.theme.px(26))
        is_moving, across = len(story.columns) > 1, -1 if line[1] > 0 else 1
        low, high = story.fit.corners[:, int(is_moving)]
        xs = low + np.array([0.97, 0.75, 0.6, 0.45, 0.25, 0.03]) * (high - low)
        places = np.column_stack([xs, line[0] + line[1] * xs])
        sides, handles = [(across, 1), (-across, -1)], self.handles.boxes()

        def covered(choice: tuple[Floats, Side]) -> float:
            (x, y), (right, up) = self.shown.to_pixels(choice[0]).tolist(), choice[1]
            box = QRectF(x + 4 * right, y - 4 * up, right * width, -up * height).normalized()
            is_free = self.shown.rect.contains(box) and not any(map(box.intersects, handles))
            return (
                self.points.count_under(box) + self._lines_under(box, others)
                if is_free
                else math.inf
            )

        choices = list(product(places, sides))
        clear = (each for each in choices if is_moving or not covered(each))
        place, side = next(clear, None) or min(choices, key=covered)
        gap = 14 if is_moving else 4
        self.over.label(place, name, sides=[side, *sides], gap=gap, size=13)

    def _lines_under(self, box: QRectF, lines: Sequence[Floats]) -> int:
        corners = [box.bottomLeft().toTuple(), box.topRight().toTuple()]
        xs, (bottom, top) = self.shown.to_data(corners).T.tolist()
        ends = ([intercept + slope * x for x in xs] for intercept, slope in lines)
        return sum(min(each) < top and max(each) > bottom for each in ends)

    def _draw_residual(self, ends: Floats) -> None:
        """From the point to the line. With several features, the point is the prediction."""
        error = (ends[1, 1] - ends[0, 1]) * (-1 if self._line is None else 1)
        self.over.line(ends, self.theme.ink, 2.4)
        ring_point(self, ends[0])
        text = f"ŷ − y = {significant(error, 3)}"
        self.over.label(ends.mean(axis=0), text, sides=[(1, 0), (-1, 0)], gap=12)

    def _line_at(self, place: Floats) -> Hashable:
        if self._line is None:
            return None
        across, down = self.shown.scale
        gap = abs((self._line[0] + self._line[1] * place[0] - place[1]) * down)
        is_near = gap / np.hypot(1, self._line[1] * down / across) <= self.theme.px(_REACH)
        return LINE if is_near else None
