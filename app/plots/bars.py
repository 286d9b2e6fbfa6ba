"""A few shares as labeled bars, on a card in a corner of the plane."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.text.numbers import percent

from ..theme import BOLD, Theme, faded
from .layer import Layer

_MIDDLE, _RIGHT = Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignRight


class Bar(NamedTuple):
    name: str  #: A number, or as short.
    share: float
    color: str


class Bars(Layer):
    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(theme, parent)
        self.bars: Sequence[Bar] = ()
        self._title = ""
        self._mark: float | None = None
        self._clear_of = (0.0, 0.0)

    def show_bars(
        self,
        title: str,
        bars: Sequence[Bar],
        clear_of: tuple[float, float] = (0, 0),
        mark: float | None = None,
    ) -> None:
        """The card keeps off the place `clear_of`. A line crosses the bars at the share `mark`."""
        self._title, self.bars, self._clear_of, self._mark = title, bars, clear_of, mark
        self.update()

    def box(self) -> QRectF:
        """In pixels. It is empty when there are no bars."""
        if not self.bars:
            return QRectF()
        px = self.theme.px
        box = QRectF(0, 0, px(210), px(38 + 22 * len(self.bars)))
        box.moveTopRight(self._rect.topRight() + QPointF(-px(8), px(8)))
        near = box.adjusted(-px(30), -px(30), px(30), px(30))
        if near.contains(QPointF(*self.viewport.to_pixels(self._clear_of))):
            box.moveBottom(self._rect.bottom() - px(8))
        return box

    def draw(self, painter: QPainter) -> None:
        if not self.bars:
            return
        theme, px, box = self.theme, self.theme.px, self.box()
        painter.setPen(QColor(theme.border))
        painter.setBrush(QColor(faded(theme.background, 0.94)))
        painter.drawRoundedRect(box, px(6), px(6))
        line = QRectF(box.left() + px(10), box.top() + px(6), box.width() - px(20), px(22))
        painter.setPen(QColor(theme.ink))
        painter.setFont(theme.font(13, BOLD))
        painter.drawText(line, _MIDDLE, self._title)
        for bar in self.bars:
            line.translate(0, px(22))
            track = line.adjusted(px(22), px(5), -px(48), -px(5))
            painter.fillRect(track, QColor(theme.rule))
            filled = track.adjusted(0, 0, (bar.share - 1) * track.width(), 0)
            painter.fillRect(filled, QColor(bar.color))
            if self._mark is not None:
                at = track.left() + self._mark * track.width()
                painter.fillRect(QRectF(at - 1, line.top(), px(2), px(22)), QColor(theme.ink))
            painter.drawText(line, _MIDDLE, bar.name)
            painter.drawText(line, _MIDDLE | _RIGHT, percent(bar.share))
