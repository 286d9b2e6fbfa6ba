"""How a point looks: a color and a shape, since color is never alone."""

from dataclasses import dataclass
from functools import cache

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from ..theme import BOLD, Theme, faded, ink_on

# pyqtgraph's symbols, each with the size at which it weighs as much as the circle. There are seven
# shapes to eight colors, so that the pairs do not repeat.
_SHAPES = {"o": 1.0, "t1": 1.1, "s": 0.88, "d": 1.3, "t": 1.1, "p": 1.15, "star": 1.45}


@dataclass(frozen=True)
class Marker:
    color: str
    shape: str = "o"
    emphasized: bool = False  #: Outlined in ink, and drawn on top.


def marker(theme: Theme, index: int, emphasized: bool = False) -> Marker:
    """The marker of cluster or class `index`."""
    return Marker(theme.color(index), list(_SHAPES)[index % len(_SHAPES)], emphasized)


def plain_marker(theme: Theme) -> Marker:
    """For a point that has no cluster or class."""
    return Marker(theme.faint)


@cache
def spot(theme: Theme, of: Marker) -> tuple[str, float, object, object]:
    """A marker's symbol, relative size, pen and brush. pyqtgraph caches by their identity."""
    if of.emphasized:
        pen = pg.mkPen(QColor(theme.ink), width=1.6 * theme.scale)
    else:
        pen = pg.mkPen(QColor(faded(theme.background, 0.75)), width=0.8)
    opacity = QColor(of.color).alphaF() * 0.86
    return of.shape, _SHAPES[of.shape], pen, pg.mkBrush(QColor(faded(of.color, opacity)))


def paint_marker(painter: QPainter, theme: Theme, of: Marker, at: QPointF, size: float) -> None:
    shape, weight, pen, brush = spot(theme, of)
    painter.save()
    painter.translate(at)
    pg.graphicsItems.ScatterPlotItem.drawSymbol(painter, shape, size * weight, pen, brush)
    painter.restore()


@cache
def badge(theme: Theme, index: int) -> QIcon:
    """The numbered disk that stands for cluster `index` in a table."""
    side = theme.px(22)
    picture = QPixmap(3 * side, 3 * side)
    picture.setDevicePixelRatio(3)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.color(index)))
        painter.drawEllipse(QRectF(0, 0, side, side))
        painter.setPen(QColor(ink_on(theme.color(index))))
        painter.setFont(theme.font(13 if index < 99 else 10, BOLD))
        painter.drawText(QRectF(0, 0, side, side), Qt.AlignmentFlag.AlignCenter, str(index + 1))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
