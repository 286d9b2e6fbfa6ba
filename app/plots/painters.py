"""How each kind of line and shape is painted on a layer."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from mlsteps.core.engine import marks
from mlsteps.core.engine.marks import Color, Dash
from mlsteps.core.numerics import Floats

from ..theme import Theme
from .fitting import draw_fitted
from .layer import Layer
from .pixels import Pixels, as_qimage
from .regions import paint_regions
from .segments import stroke_lines
from .sprites import Sprite
from .viewport import Viewport

_PATTERNS = {"dashed": [5.0, 3.5], "dotted": [1.0, 2.2]}
_NO_PEN, _SMOOTH = Qt.PenStyle.NoPen, QPainter.RenderHint.Antialiasing
_MOST_DOTS = 4000
_MANY_LINES = 60
_THIN = 1.5  # Round ends would not show on such a line, and take several times as long.
_THIN_PATH = 2.6  # Nor would they show where the many pieces of such a path meet.
_LONG_PATH = 200  # Qt strokes a long thick path far more slowly than its segments one by one.


def _line(layer: Layer, line: marks.Line, painter: QPainter) -> None:
    xy, width = _rows(line.points), line.width * layer.theme.scale
    if len(xy) > _LONG_PATH and line.dash == "solid":
        _segments(layer, marks.Segments(xy[:-1], xy[1:], line.color, line.width), painter)
    elif line.dash == "dotted":
        places = _spaced_along(xy.tobytes(), layer.viewport, 2.8 * width)
        dot_sprite(layer.theme, line.color, width * 0.62, None, 0).put(painter, places)
    else:
        painter.setPen(_pen(layer.theme, painter, line.color, line.width, line.dash))
        painter.drawPolyline(_as_qpolygon(layer, xy))


def _segments(layer: Layer, lines: marks.Segments, painter: QPainter) -> None:
    ends = np.hstack(np.broadcast_arrays(_rows(lines.starts), _rows(lines.ends)))
    pen = _pen(layer.theme, painter, lines.color, lines.width, lines.dash)
    pixels = layer.viewport.to_pixels(_rows(ends)).reshape(-1, 4)
    if pen.widthF() == 1 and len(ends) > _MANY_LINES:
        pen.setCosmetic(True)
    if lines.width <= _THIN and lines.dash == "solid":
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        # A line of no length would be an empty path, which is a syntax error in a PDF.
        pixels = pixels[np.abs(pixels[:, :2] - pixels[:, 2:]).max(axis=1) > 1e-3]
    elif lines.width <= _THIN_PATH and lines.dash == "solid" and _is_path(pixels, painter):
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.setPen(pen)
    stroke_lines(painter, pixels)


def _is_path(pixels: Floats, painter: QPainter) -> bool:
    """Whether many lines each begin where the last ends. A vector drawing may be magnified."""
    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    return (
        is_raster and len(pixels) > _MANY_LINES and bool((pixels[1:, :2] == pixels[:-1, 2:]).all())
    )


def _polygon(layer: Layer, shape: marks.Polygon, painter: QPainter) -> None:
    theme, outline = layer.theme, shape.outline
    pen = _NO_PEN if outline is None else _pen(theme, painter, outline, shape.width, shape.dash)
    painter.setPen(pen)
    painter.setBrush(_brush(theme, shape.fill))
    # The edge of a faint fill needs no smoothing, which would double its time.
    painter.setRenderHint(_SMOOTH, outline is not None or painter.brush().color().alphaF() > 0.12)
    painter.drawPolygon(_as_qpolygon(layer, _rows(shape.points)))
    painter.setRenderHint(_SMOOTH)


def _boxes(layer: Layer, boxes: marks.Boxes, painter: QPainter) -> None:
    """On whole pixels, so that they are sharp and paint several times as fast."""
    theme, corners = layer.theme, layer.viewport.to_pixels(np.reshape(boxes.corners, (-1, 2, 2)))
    thickness = boxes.width and max(theme.px(boxes.width), 1)
    pixels = (np.sort(corners, axis=1) - thickness / 2).round()
    pixels[:, 1] += thickness - pixels[:, 0]
    painter.setRenderHint(_SMOOTH, False)
    painter.setPen(_NO_PEN if boxes.outline is None else _pen(theme, painter, boxes.outline, 1))
    painter.setBrush(_brush(theme, boxes.fill))
    if len(pixels):
        painter.drawRects([QRectF(*each) for each in pixels.reshape(-1, 4).tolist()])
    painter.setRenderHint(_SMOOTH)


def _arrow(layer: Layer, arrow: marks.Arrow, painter: QPainter) -> None:
    tail, tip = layer.viewport.to_pixels(np.array([arrow.start, arrow.end]))
    if (length := float(np.hypot(*(tip - tail)))) < 1:
        return
    along = (tip - tail) / length * min((6 + 2.5 * arrow.width) * layer.theme.scale, length)
    across = 0.42 * np.array([-along[1], along[0]])
    painter.setPen(_pen(layer.theme, painter, arrow.color, arrow.width))
    painter.drawLine(QPointF(*tail), QPointF(*(tip - along)))
    painter.setPen(_NO_PEN)
    painter.setBrush(_brush(layer.theme, arrow.color))
    head = (tip, tip - along + across, tip - along - across)
    painter.drawPolygon([QPointF(*corner) for corner in head])


def _dots(layer: Layer, dots: marks.Dots, painter: QPainter) -> None:
    radius, width = round(dots.radius * layer.theme.scale, 1), dots.width * layer.theme.scale
    sprite = dot_sprite(layer.theme, dots.fill, radius, dots.outline, width)
    sprite.put(painter, layer.viewport.to_pixels(_rows(dots.points)))


def _names_below(layer: Layer, below: marks.NamesBelow, painter: QPainter) -> None:
    """Level if they fit side by side, and otherwise turned. If even that is too tight, some."""
    shown, px, align = layer.viewport, layer.theme.px, Qt.AlignmentFlag
    pitch = shown.scale[0]
    font = layer.theme.font(min(max(int(0.8 * pitch / layer.theme.scale), 10), 13))
    metrics = QFontMetricsF(font)
    is_level = max(map(metrics.horizontalAdvance, below.names)) + px(4) <= pitch
    skip = 1 if is_level else int(0.7 * metrics.height() / pitch) + 1
    painter.setFont(font)
    painter.setPen(QColor(layer.theme.ink))
    left, y = shown.to_pixels((below.first, 0)).tolist()
    room = shown.rect.bottom() - y - px(8)
    for position, name in list(enumerate(below.names))[::skip]:
        painter.save()
        painter.translate(left + position * pitch, y + px(8))
        if is_level:
            painter.drawText(QRectF(-pitch, 0, 2 * pitch, px(30)), align.AlignHCenter, name)
        else:
            painter.rotate(-90)
            box = QRectF(-room, -px(15), room, px(30))
            draw_fitted(painter, box, align.AlignRight | align.AlignVCenter, name)
        painter.restore()


PAINTERS: dict[type[marks.Mark], Callable[[Layer, Any, QPainter], None]] = {
    marks.Line: _line,
    marks.Segments: _segments,
    marks.Polygon: _polygon,
    marks.Boxes: _boxes,
    marks.Arrow: _arrow,
    marks.Dots: _dots,
    marks.NamesBelow: _names_below,
    marks.ClassRegions: paint_regions,
}


def paint_pixels(
    layer: Layer, pixels: Pixels, corners: ArrayLike, smooth: bool, painter: QPainter
) -> None:
    (left, bottom), (right, top) = layer.viewport.to_pixels(corners).tolist()
    picture, formats = as_qimage(pixels), QImage.Format
    if smooth:  # Qt scales these formats so much faster that converting saves time.
        has_alpha = picture.hasAlphaChannel()
        native = formats.Format_ARGB32_Premultiplied if has_alpha else formats.Format_RGB32
        picture = picture.convertToFormat(native)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    painter.drawImage(QRectF(left, top, right - left, bottom - top), picture)


def _pen(theme: Theme, painter: QPainter, color: Color, width: float, dash: Dash = "solid") -> QPen:
    pen = QPen(QColor(theme.resolve(color)), width * theme.scale or 1)
    # Qt has a much faster way with hairlines, but they are one pixel of the device wide.
    pen.setCosmetic(pen.widthF() == 1 and painter.deviceTransform().m11() == 1)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dash != "solid":
        pen.setDashPattern(_PATTERNS[dash])
    return pen


def _as_qpolygon(layer: Layer, points: Floats) -> QPolygonF:
    if not len(points):
        return QPolygonF()
    polygon: QPolygonF = pg.functions.arrayToQPolygonF(*layer.viewport.to_pixels(points).T)
    return polygon


def _rows(points: ArrayLike) -> Floats:
    return np.reshape(np.asarray(points, dtype=float), (-1, 2))


def _brush(theme: Theme, color: Color | None) -> QColor | Qt.BrushStyle:
    return Qt.BrushStyle.NoBrush if color is None else QColor(theme.resolve(color))


@lru_cache(maxsize=1024)
def dot_sprite(
    theme: Theme, fill: Color | None, radius: float, outline: Color | None, width: float
) -> Sprite:
    def paint(painter: QPainter) -> None:
        painter.setPen(_NO_PEN if outline is None else QPen(QColor(theme.resolve(outline)), width))
        painter.setBrush(_brush(theme, fill))
        painter.drawEllipse(QPointF(), radius, radius)

    return Sprite(paint, (), (radius + width, radius + width))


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
