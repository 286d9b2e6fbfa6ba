"""Painting the nodes of the tree diagram: pills with text, folded subtrees and rings."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from mlsteps.core.text import _
from mlsteps.core.topics.kdtree.diagram import State

from ...plots.sprites import Sprite
from ...theme import BOLD, MEDIUM, Theme, faded, mix

PILL = 13  #: Half the height of a node that has text.
_TEXT, _SMALL_TEXT = 14, 11


def short(amount: int) -> str:
    thousands = _("{thousands}k").format(thousands=round(amount / 1000))
    return str(amount) if amount < 1000 else thousands


@lru_cache(maxsize=1024)
def half_width(theme: Theme, text: str) -> float:
    width = QFontMetricsF(theme.font(_TEXT, BOLD)).horizontalAdvance(text)
    return max(width / 2 + theme.px(7), theme.px(PILL))


@lru_cache(maxsize=1024)
def pill(theme: Theme, text: str, color: str, state: State) -> Sprite:
    """Filled once it is visited, gray if it is pruned, and dashed while it waits."""
    half, height = half_width(theme, text), theme.px(PILL)
    box, pen = QRectF(-half, -height, 2 * half, 2 * height), QPen(QColor(color), 2 * theme.scale)
    fill, ink = theme.background, theme.ink
    if state == "waiting":
        pen, ink = QPen(QColor(color), theme.scale, Qt.PenStyle.DashLine), theme.muted
    elif state == "pruned":
        fill, ink = mix(theme.background, theme.faint, 0.2), theme.muted
        pen = QPen(QColor(fill))
    elif state != "plain":
        fill, ink = theme.disk_colors(color)

    def paint(painter: QPainter) -> None:
        painter.setPen(pen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box, height, height)
        painter.setFont(theme.font(_TEXT, MEDIUM if state in ("waiting", "pruned") else BOLD))
        painter.setPen(QColor(ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    return Sprite(paint, (), (half + theme.px(2), theme.px(PILL + 2)))


@lru_cache(maxsize=1024)
def fold(theme: Theme, text: str, width: int, height: int, state: State) -> Sprite:
    """A triangle for a subtree that is folded away, with its number of points under it."""
    box, half = QRectF(-width / 2, height, width, theme.px(_SMALL_TEXT + 4)), 0.4 * width

    def paint(painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(faded(theme.faint, 0.18 if state == "pruned" else 0.45)))
        painter.drawPolygon([QPointF(), QPointF(-half, height), QPointF(half, height)])
        painter.setFont(theme.font(_SMALL_TEXT))
        if painter.fontMetrics().horizontalAdvance(text) + theme.px(5) < width:
            painter.setPen(QColor(theme.faint if state == "pruned" else theme.muted))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    return Sprite(paint, (), (box.right(), box.bottom()))


@lru_cache(maxsize=256)
def ring(theme: Theme, text: str, color: str) -> Sprite:
    """Around the pill of `text`, or with no text around a marker."""
    px = theme.px
    width, height = (half_width(theme, text) + px(4), px(PILL + 4)) if text else (px(12), px(12))

    def paint(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(color), px(2)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(-width, -height, 2 * width, 2 * height), height, height)

    return Sprite(paint, (), (width + px(2), height + px(2)))
