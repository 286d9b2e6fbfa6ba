"""A few shares as labeled bars, on a card in a corner of the plane."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from mlsteps.core.engine import marks
from mlsteps.core.text import percent

from ..theme import BOLD, faded
from .layer import Layer

_MIDDLE, _RIGHT = Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignRight


class BarsLayer(Layer):
    bars: marks.Bars | None = None

    def show_bars(self, bars: marks.Bars | None) -> None:
        self.bars = bars
        self.update()

    def box(self, bars: marks.Bars) -> QRectF:
        px = self.theme.px
        box = QRectF(0, 0, px(210), px(38 + 22 * len(bars.bars)))
        box.moveTopRight(self._rect.topRight() + QPointF(-px(8), px(8)))
        near = box.adjusted(-px(30), -px(30), px(30), px(30))
        if near.contains(QPointF(*self.viewport.to_pixels(bars.clear_of))):
            box.moveBottom(self._rect.bottom() - px(8))
        return box

    def draw(self, painter: QPainter) -> None:
        if not self.bars:
            return
        theme, px, box = self.theme, self.theme.px, self.box(self.bars)
        painter.setPen(QColor(theme.border))
        painter.setBrush(QColor(faded(theme.background, 0.94)))
        painter.drawRoundedRect(box, px(6), px(6))
        line = QRectF(box.left() + px(10), box.top() + px(6), box.width() - px(20), px(22))
        painter.setPen(QColor(theme.ink))
        painter.setFont(theme.font(13, BOLD))
        painter.drawText(line, _MIDDLE, self.bars.title)
        for bar in self.bars.bars:
            line.translate(0, px(22))
            track = line.adjusted(px(22), px(5), -px(48), -px(5))
            painter.fillRect(track, QColor(theme.rule))
            filled = track.adjusted(0, 0, (bar.share - 1) * track.width(), 0)
            painter.fillRect(filled, QColor(theme.resolve(bar.color)))
            if self.bars.threshold is not None:
                at = track.left() + self.bars.threshold * track.width()
                painter.fillRect(QRectF(at - 1, line.top(), px(2), px(22)), QColor(theme.ink))
            painter.drawText(line, _MIDDLE, bar.name)
            painter.drawText(line, _MIDDLE | _RIGHT, percent(bar.share))
