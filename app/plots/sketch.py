"""A layer of lines, shapes, pictures and labels, listed anew for each frame."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.engine import marks
from mlsteps.core.engine.marks.colors import Color
from mlsteps.core.engine.marks.shapes import AROUND, Dash, Mark, Side
from mlsteps.core.numerics import Floats

from ..theme import BOLD, REGULAR, Theme, faded
from .layer import Layer
from .names import paint_names
from .pixels import Pixels, as_qimage, shaded
from .regions import paint_regions
from .segments import stroke_lines
from .sprites import Sprite
from .viewport import Viewport

_PATTERNS = {"dashed": [5.0, 3.5], "dotted": [1.0, 2.2]}
_NO_PEN = Qt.PenStyle.NoPen
_MOST_DOTS = 4000
_MANY_LINES = 60
_THIN = 1.5  # Round ends would not show on such a line, and take several times as long.
_LONG_PATH = 200  # Qt strokes a long thick path far more slowly than its segments one by one.


class Sketch(Layer):
    """Places are in the data's units. Widths and sizes are pixels, times the theme's scale."""

    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(theme, parent)
        self._strokes: list[Callable[[QPainter], None]] = []
        self._labels: list[Callable[[QPainter, list[QRectF]], None]] = []
        self._density = 1.0
        self.texts: list[str] = []  #: Of the labels.
        self.taken: list[QRectF] = []  #: By obstacles and labels, when it was last painted.
        self.obstacles: Callable[[], list[QRectF]] = list  #: What labels keep clear of.
        self.points_under: Callable[[QRectF], int] = lambda _box: 0

    def clear(self) -> None:
        self._strokes, self._labels, self.texts = [], [], []
        self.update()

    def add(self, stroke: Callable[[QPainter], None]) -> None:
        """Anything else: `stroke` paints in pixels, with the help of `self.viewport`."""
        self._strokes.append(stroke)

    def add_mark(self, mark: Mark) -> None:
        match mark:
            case marks.Line(points, color, width, dash):
                self.line(points, color, width, dash)
            case marks.Segments(starts, ends, color, width, dash):
                self.segments(starts, ends, color, width, dash)
            case marks.Polygon(points, fill, outline, width, dash):
                self.polygon(points, fill, outline, width, dash)
            case marks.Arrow(start, end, color, width):
                self.arrow(start, end, color, width)
            case marks.Dots(points, fill, radius, outline, width):
                self.dots(points, fill, radius, outline, width)
            case marks.Label(at, text, ink, sides, gap, size, bold, backed):
                self.label(at, text, ink, sides, gap, size, bold, backed)
            case marks.Boxes(corners, fill, width, outline):
                self.boxes(corners, fill, width, outline)
            case marks.Shading(values, corners, scale, smooth):
                self.image(shaded(values, tuple(map(self.theme.resolve, scale))), corners, smooth)
            case marks.ClassRegions():
                self.add(partial(paint_regions, self, mark))
            case marks.NamesBelow(names):
                self.add(partial(paint_names, self, names))

    def draw(self, painter: QPainter) -> None:
        self._density = painter.deviceTransform().m11()
        for stroke in self._strokes:
            stroke(painter)
        self.taken = list(self.obstacles()) if self._labels else []
        for label in self._labels:
            label(painter, self.taken)

    def pen(self, color: Color, width: float, dash: Dash = "solid") -> QPen:
        pen = QPen(QColor(self.theme.resolve(color)), width * self.theme.scale or 1)
        # Qt has a much faster way with hairlines, but they are one pixel of the device wide.
        pen.setCosmetic(pen.widthF() == self._density == 1)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dash != "solid":
            pen.setDashPattern(_PATTERNS[dash])
        return pen

    def line(self, points: ArrayLike, color: Color, width: float = 2, dash: Dash = "solid") -> None:
        """A line through (m, 2) points."""
        xy = _rows(points)
        if len(xy) > _LONG_PATH and dash == "solid":
            self.segments(xy[:-1], xy[1:], color, width)
            return
        if dash == "dotted":
            self.add(partial(self._dotted, xy, color, width * self.theme.scale))
            return

        def stroke(painter: QPainter) -> None:
            painter.setPen(self.pen(color, width, dash))
            painter.drawPolyline(self._polygon(xy))

        self.add(stroke)

    def segments(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        color: Color,
        width: float = 1,
        dash: Dash = "solid",
    ) -> None:
        """Separate lines, from each of (m, 2) starts to its end."""
        pairs = np.hstack(np.broadcast_arrays(_rows(starts), _rows(ends))).reshape(-1, 2)

        def stroke(painter: QPainter) -> None:
            pen = self.pen(color, width, dash)
            if pen.widthF() == 1 and len(pairs) > 2 * _MANY_LINES:
                pen.setCosmetic(True)
            if width <= _THIN and dash == "solid":
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            stroke_lines(painter, self.viewport.to_pixels(pairs).reshape(-1, 4))

        if len(pairs):
            self.add(stroke)

    def polygon(
        self,
        points: ArrayLike,
        fill: Color | None,
        outline: Color | None = None,
        width: float = 2,
        dash: Dash = "solid",
    ) -> None:
        def stroke(painter: QPainter) -> None:
            painter.setPen(_NO_PEN if outline is None else self.pen(outline, width, dash))
            painter.setBrush(_brush(self.theme, fill))
            # The edge of a faint fill needs no smoothing, which would double its time.
            is_smooth = outline is not None or painter.brush().color().alphaF() > 0.12
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_smooth)
            painter.drawPolygon(self._polygon(_rows(points)))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        self.add(stroke)

    def boxes(
        self, corners: ArrayLike, fill: Color, width: float = 0, outline: Color | None = None
    ) -> None:
        """On whole pixels, so that they are sharp and paint several times as fast."""
        boxes, thickness = np.reshape(corners, (-1, 2, 2)), width and max(self.theme.px(width), 1)

        def stroke(painter: QPainter) -> None:
            pixels = (np.sort(self.viewport.to_pixels(boxes), axis=1) - thickness / 2).round()
            pixels[:, 1] += thickness - pixels[:, 0]
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(_NO_PEN if outline is None else self.pen(outline, 1))
            painter.setBrush(_brush(self.theme, fill))
            painter.drawRects([QRectF(*each) for each in pixels.reshape(-1, 4).tolist()])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        if len(boxes):
            self.add(stroke)

    def arrow(self, start: ArrayLike, end: ArrayLike, color: Color, width: float = 2.5) -> None:
        def stroke(painter: QPainter) -> None:
            tail, tip = self.viewport.to_pixels(np.array([start, end]))
            if (length := float(np.hypot(*(tip - tail)))) < 1:
                return
            along = (tip - tail) / length * min((6 + 2.5 * width) * self.theme.scale, length)
            across = 0.42 * np.array([-along[1], along[0]])
            painter.setPen(self.pen(color, width))
            painter.drawLine(QPointF(*tail), QPointF(*(tip - along)))
            painter.setPen(_NO_PEN)
            painter.setBrush(_brush(self.theme, color))
            head = (tip, tip - along + across, tip - along - across)
            painter.drawPolygon([QPointF(*corner) for corner in head])

        self.add(stroke)

    def dots(
        self,
        points: ArrayLike,
        fill: Color | None,
        radius: float = 4,
        outline: Color | None = None,
        width: float = 2,
    ) -> None:
        """A few circles. The data itself goes in a `PointsLayer`."""

        xy, scale = _rows(points), self.theme.scale
        sprite = _dot(self.theme, fill, round(radius * scale, 1), outline, width * scale)
        if len(xy):
            self.add(lambda painter: sprite.put(painter, self.viewport.to_pixels(xy)))

    def image(self, pixels: Pixels, corners: ArrayLike, smooth: bool = False) -> None:
        """Gray, RGB or RGBA pixels, the top row first, between two corners."""
        packed, formats = np.ascontiguousarray(pixels), QImage.Format

        def stroke(painter: QPainter) -> None:
            (left, bottom), (right, top) = self.viewport.to_pixels(corners).tolist()
            picture = as_qimage(packed)
            if smooth:  # Qt scales these formats so much faster that converting saves time.
                has_alpha = picture.hasAlphaChannel()
                native = formats.Format_ARGB32_Premultiplied if has_alpha else formats.Format_RGB32
                picture = picture.convertToFormat(native)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
            painter.drawImage(QRectF(left, top, right - left, bottom - top), picture)

        self.add(stroke)

    def label(
        self,
        at: ArrayLike,
        text: str,
        color: Color | None = None,
        sides: Sequence[Side] = AROUND,
        gap: float = 8,
        size: float = 14,
        bold: bool = True,
        backed: bool = True,
    ) -> None:
        """Plain text on the first of `sides` that is free. With none free, it is left out.

        All around, it takes the free side that covers the fewest points.
        """
        sprite = _label(self.theme, text, color, size, bold, backed)

        def place(painter: QPainter, taken: list[QRectF]) -> None:
            x, y = self.viewport.to_pixels(at).tolist()
            (half_width, half_height), reach = sprite.reach, gap * self.theme.scale
            boxes = (
                sprite.box_at(x + across * (reach + half_width), y - up * (reach + half_height))
                for across, up in sides
            )
            free = (
                box
                for box in boxes
                if self._rect.contains(box) and not any(map(box.intersects, taken))
            )
            best, fewest = None, math.inf
            for box in free:
                covered = self.points_under(box) if sides is AROUND else 0
                if covered < fewest:
                    best, fewest = box, covered
                if not covered:
                    break
            if best is not None:
                taken.append(best)
                sprite.put_in(painter, best)

        self._labels.append(place)
        self.texts.append(text)

    def _dotted(self, points: Floats, color: Color, width: float, painter: QPainter) -> None:
        places = _spaced_along(points.tobytes(), self.viewport, 2.8 * width)
        _dot(self.theme, color, width * 0.62, None, 0).put(painter, places)

    def _polygon(self, points: Floats) -> QPolygonF:
        if not len(points):
            return QPolygonF()
        pixels = self.viewport.to_pixels(points)
        polygon: QPolygonF = pg.functions.arrayToQPolygonF(pixels[:, 0], pixels[:, 1])
        return polygon


def _rows(points: ArrayLike) -> Floats:
    return np.reshape(np.asarray(points, dtype=float), (-1, 2))


@lru_cache(maxsize=128)
def _spaced_along(line: bytes, viewport: Viewport, spacing: float) -> Floats:
    """(m, 2) Pixel positions. Most lines stay as they are from one frame to the next."""
    x, y = viewport.to_pixels(np.frombuffer(line).reshape(-1, 2)).T
    along = np.zeros(len(x))
    np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]).cumsum(out=along[1:])
    if len(along) < 2 or not np.isfinite(along[-1]):
        return np.empty((0, 2))
    stops = np.arange(0, along[-1], max(spacing, along[-1] / _MOST_DOTS))
    return np.array([np.interp(stops, along, x), np.interp(stops, along, y)]).T


def _brush(theme: Theme, color: Color | None) -> QColor | Qt.BrushStyle:
    return Qt.BrushStyle.NoBrush if color is None else QColor(theme.resolve(color))


@lru_cache(maxsize=1024)
def _dot(
    theme: Theme, fill: Color | None, radius: float, outline: Color | None, width: float
) -> Sprite:
    def paint(painter: QPainter) -> None:
        painter.setPen(_NO_PEN if outline is None else QPen(QColor(theme.resolve(outline)), width))
        painter.setBrush(_brush(theme, fill))
        painter.drawEllipse(QPointF(), radius, radius)

    return Sprite(paint, (), (radius + width, radius + width))


@lru_cache(maxsize=1024)
def _label(
    theme: Theme, text: str, color: Color | None, size: float, bold: bool, backed: bool
) -> Sprite:
    font = theme.font(size, BOLD if bold else REGULAR)
    extent = QFontMetricsF(font).size(0, text)
    box = QRectF(0, 0, extent.width() + 6, extent.height())
    box.moveCenter(QPointF())

    def paint(painter: QPainter) -> None:
        if backed:
            painter.setPen(_NO_PEN)
            painter.setBrush(QColor(faded(theme.background, 0.85)))
            painter.drawRoundedRect(box, 4, 4)
        painter.setFont(font)
        painter.setPen(
            QColor(theme.ink if color is None else theme.text_color(theme.resolve(color)))
        )
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    return Sprite(paint, (), (box.right(), box.bottom()))
