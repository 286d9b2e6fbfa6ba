"""One pair of columns at a step of correlation: the means, the deviations, the rectangles."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import count, percent, significant
from mlsteps.core.topics.correlation.algorithm import Step
from mlsteps.core.topics.correlation.captions import r_text
from mlsteps.core.topics.correlation.story import NEGATIVE, POSITIVE, CorrelationFrame

from ...plots.axes import Axis
from ...plots.markers import Marker, plain_marker
from ...plots.plane import Plane
from ...plots.row_marks import number_points
from ...theme import Theme, faded
from ..pca.point_editing import footnote, point_handle, show_by_class, softened

_MOST_DRAWN = 60  # Rectangles, or pairs of deviations.
_ROOMY = (250, 330)  # A plot at least this wide and high has titles and labels.


class CorrelationPlot:
    frame: CorrelationFrame

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.plane = Plane(theme, _("The pair of columns"), equal=False)
        self._grown: float | None = None
        self.plane.moved.connect(self._draw_marks)

    @property
    def is_roomy(self) -> bool:
        width, height = map(self.theme.px, _ROOMY)
        return bool(self.plane.width() >= width and self.plane.height() >= height)

    @property
    def space(self) -> str:
        """What the coordinates mean. A zoom belongs to the space that it was made in."""
        return str(self.frame.story.pair.columns)

    def draw(self, frame: CorrelationFrame) -> None:
        self.frame, self._grown = frame, None
        story, plane, theme = frame.story, self.plane, self.theme
        zoom = frame.look.zoom if frame.look.zoomed_on.startswith(self.space) else None
        in_view = np.vstack([story.pair.corners, *(frame.look.including or ())])
        plane.show_area(in_view, (story.names, story.data.rows), zoom, padding=0.12)
        is_signed = frame.step in (Step.RECTANGLES, Step.SUM)
        classes = None if is_signed else story.features.classes
        markers, codes = show_by_class(plane, story.pair.points, classes), plane.points.codes
        if is_signed:
            markers = [
                Marker(theme.color(0), "t1"),
                Marker(theme.color(1), "t"),
                plain_marker(theme),
            ]
            codes = story.signs
        markers = [softened(plane, each) for each in markers]
        plane.points.show_points(story.pair.points, markers, codes)
        self.grow(1)

    def grow(self, progress: float) -> None:
        """Draw what is new at this step as far as `progress`."""
        self._grown = progress
        self._draw_marks()

    def _draw_marks(self) -> None:
        if self._grown is None:
            return
        frame, plane, grown = self.frame, self.plane, self._grown
        story, step = frame.story, frame.step
        is_named = self.is_roomy or story.names != ("x", "y")
        plane.set_axes(*(Axis(name if is_named else "") for name in story.names))
        plane.under.clear()
        plane.over.clear()
        if step in (Step.DEVIATIONS, Step.RECTANGLES) and self._some.step > 1:
            drawn = count(len(story.pair.points[self._some]))
            # First, so that other labels make way for it.
            footnote(plane, _("Drawn for {count} of the rows.").format(count=drawn))
        if step >= Step.MEANS:
            self._draw_means(grown if step == Step.MEANS else 1)
        if step == Step.DEVIATIONS:
            self._draw_deviations(grown)
        elif step == Step.RECTANGLES:
            self._draw_rectangles(grown, 1)
        elif step == Step.SUM:
            is_few = len(story.pair.points) <= WORKED_ROWS
            if is_few or grown < 1:  # Few rectangles stay behind, faintly.
                self._draw_rectangles(1, 1 - (0.6 if is_few else 1) * grown)
            self._draw_average(grown)
        elif step == Step.NORMALIZE:
            self._draw_normalized(grown)
        position = story.features.point_of(frame.look.row)
        handles = []
        if position is not None:
            handles.append(point_handle(plane, position, story.pair.points[position]))
            if step in (Step.DEVIATIONS, Step.RECTANGLES, Step.SUM):
                self._draw_clicked(story.pair.points[position])
        plane.handles.show_handles(handles)
        if self.is_roomy:
            number_points(plane, story.features, story.pair.points, frame.look.row)

    def _draw_means(self, grown: float) -> None:
        story, plane, muted = self.frame.story, self.plane, self.theme.muted
        means, (low, high) = story.pair.means, self.plane.shown.corners
        (left, bottom), (right, top) = means + grown * (np.array([low, high]) - means)
        x, y = means
        sketch = plane.over if plane.points.is_dense else plane.under
        sketch.segments([(left, y), (x, bottom)], [(right, y), (x, top)], muted, 1.3, "dashed")
        if not self.is_roomy:
            return
        x_text, y_text = story.mean_texts
        plane.over.label((x, top), _("mean {value}").format(value=x_text), muted, gap=4)
        plane.over.label((right, y), _("mean {value}").format(value=y_text), muted, gap=4)
        if self.frame.step in (Step.RECTANGLES, Step.SUM):
            for across, up in ((1, 1), (-1, -1), (-1, 1), (1, -1)):
                corner = np.where(np.array([across, up]) > 0, high, low)
                sign, color = ("+", 0) if across == up else ("−", 1)
                if (np.sign(corner - means) == (across, up)).all():
                    side = [(-across, -up)]
                    plane.over.label(
                        corner, sign, self.theme.color(color), sides=side, size=30, backed=False
                    )

    @property
    def _some(self) -> slice:
        """The points whose deviations are drawn."""
        rows = len(self.frame.story.pair.points)
        return slice(None, None, 1 if rows <= 2 * _MOST_DRAWN else -(-rows // _MOST_DRAWN))

    def _draw_deviations(self, grown: float) -> None:
        pair, plane = self.frame.story.pair, self.plane
        points = pair.points[self._some]
        sketch = plane.over if plane.points.is_dense else plane.under
        colors = (self.theme.color(2), self.theme.color(3))
        if self.frame.story.features.classes:  # Those colors are taken.
            colors = (self.theme.faint, self.theme.faint)
        for axis, color in enumerate(colors):
            ends = points + grown * (pair.means - points) * np.eye(2)[axis]
            sketch.segments(points, ends, color, 2 if len(points) <= 30 else 1)

    def _draw_rectangles(self, grown: float, strength: float) -> None:
        story, some, plane = self.frame.story, self._some, self.plane
        means, points = story.pair.means, story.pair.points[some]
        opacity = strength * min(0.16, max(0.9 / len(points) ** 0.8, 0.035))
        sketch = plane.over if plane.points.is_dense else plane.under
        corners = means + grown * (points - means)

        def stroke(painter: QPainter) -> None:
            middle = QPointF(*sketch.viewport.to_pixels(means))
            # Upright edges need no smoothing, which would take most of the time.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for sign in (POSITIVE, NEGATIVE):
                color = self.theme.color(sign)
                painter.setPen(sketch.pen(faded(color, min(5 * opacity, 0.6)), 1))
                painter.setBrush(QColor(faded(color, opacity)))
                pixels = sketch.viewport.to_pixels(corners[story.signs[some] == sign]).tolist()
                painter.drawRects([QRectF(middle, QPointF(*each)).normalized() for each in pixels])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        sketch.add(stroke)

    def _draw_average(self, grown: float) -> None:
        """A rectangle as wide as one standard deviation, whose area is the covariance."""
        pair, sketch = self.frame.story.pair, self.plane.over
        if np.isnan(pair.r):
            return
        size = pair.spreads * (1, pair.r) * grown
        color = self.theme.color(int(pair.r < 0))
        sketch.polygon(_rectangle(pair.means, size), faded(color, 0.35), color, 2.5)
        if self.is_roomy and self.frame.step == Step.SUM:
            text = _("covariance {value}").format(value=significant(pair.covariance, 3))
            side = (0, -1 if pair.r < 0 else 1)
            sketch.label(pair.means + size * (0.5, 1), text, sides=[side], gap=4, size=16)

    def _draw_normalized(self, grown: float) -> None:
        pair, sketch, theme = self.frame.story.pair, self.plane.over, self.theme
        if np.isnan(pair.r):
            return
        if self.frame.look.fitted_line:
            across = self.plane.shown.corners[:, 0] - pair.means[0]
            up = across / pair.spreads[0] * pair.r * pair.spreads[1]
            color = theme.muted if self.frame.story.features.classes else theme.color(1)
            sketch.line(pair.means + grown * np.column_stack([across, up]), color, 2)
        if not self.is_roomy:
            return
        self._draw_average(1)
        up = -1 if pair.r < 0 else 1
        size = pair.spreads * (1, pair.r + (up - pair.r) * grown)
        sketch.polygon(_rectangle(pair.means, size), None, theme.ink, 2)
        share = percent(abs(pair.r), 0 if pair.r in (-1, 0, 1) else 1)  # The same digits as r.
        text = _("r = {r}: {share} of the box").format(r=r_text(pair.r), share=share)
        sides = [(0, up), (-1, up), (0, -up), (-1, -up)]  # Inside, if the box touches the edge.
        sketch.label(pair.means + size * (0.5, 1), text, sides=sides, gap=4, size=16)
        for spread, middle, side in (
            (pair.spreads[0], (0.5, 0), (0, -up)),
            (pair.spreads[1], (0, 0.5), (-1, 0)),
        ):
            text = _("s.d. {value}").format(value=significant(spread, 3))
            sketch.label(pair.means + size * middle, text, sides=[side], gap=4)

    def _draw_clicked(self, point: Floats) -> None:
        means, sketch = self.frame.story.pair.means, self.plane.over
        size = point - means
        sketch.polygon(_rectangle(means, size), None, self.theme.ink, 2)
        if not self.is_roomy:
            return
        across, up = np.where(size < 0, -1, 1).tolist()
        sketch.label(means + size * (0.5, 1), significant(size[0], 3), sides=[(0, up)], gap=4)
        sketch.label(means + size * (1, 0.5), significant(size[1], 3), sides=[(across, 0)], gap=4)
        if self.frame.step != Step.DEVIATIONS:
            text = _("area {value}").format(value=significant(size.prod(), 3))
            sketch.label(means + size * 0.7, text, sides=[(0, 0)])


def _rectangle(corner: Floats, size: Floats) -> Floats:
    return np.asarray(corner + size * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]))
