"""Ticks, titles and the grid around and behind a plane."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.notation import number

from ..theme import Theme, mix
from .layer import Layer
from .viewport import Viewport

Ticks = list[tuple[float, str]]


@dataclass(frozen=True)
class Axis:
    title: str = ""  #: Plain text.
    whole: bool = False  #: Ticks at whole numbers only.
    text: Callable[[float], str] | None = None  #: For ticks that are not plain numbers.

    def ticks(self, low: float, high: float, most: float) -> Ticks:
        """At most about `most` ticks, spaced by 1, 2 or 5 times a power of ten."""
        least = max((high - low) / max(most, 2), 1 if self.whole else 0)
        power = math.floor(math.log10(least))
        spacing = next(step for each in (1, 2, 5, 10) if (step := each * 10.0**power) >= least)
        values = [n * spacing for n in range(math.ceil(low / spacing), int(high // spacing) + 1)]
        if len(values) < 2 and most < 5:  # One tick alone gives no scale.
            return self.ticks(low, high, max(most, 2) * 1.3)
        size = max(abs(low), abs(high))
        if self.text is not None:
            return [(value, self.text(value)) for value in values]
        if (size >= 1e7 and spacing >= size / 300) or size >= 1e12 or size < 1e-4:
            digits = math.floor(math.log10(size)) - power + 1
            return [(value, _scientific(value, digits)) for value in values]
        return [(value, number(value, max(-power, 0))) for value in values]


def _scientific(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits}e}".split("e")
    text = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}" if value else "0"
    return text.replace("-", "−")


class Axes(Layer):
    """Paints the grid, and owns the two rulers. An axis that is None is not shown."""

    def __init__(self, theme: Theme, text_size: float, grid: bool) -> None:
        super().__init__(theme, None)
        self.across: Axis | None = None
        self.up: Axis | None = None
        self._grid = grid
        self._grid_lines: list[QLineF] = []
        self._font = theme.font(text_size)
        self._metrics = QFontMetricsF(self._font)
        self._line = math.ceil(self._metrics.height())
        self._bottom, self._left = (_Ruler(side, self) for side in ("bottom", "left"))
        for ruler in (self._bottom, self._left):
            ruler.setStyle(tickFont=self._font, tickLength=0, tickTextOffset=theme.px(6))
            ruler.setPen(pg.mkPen(None))
            ruler.setTickPen(pg.mkPen(None))
            ruler.setTextPen(QColor(theme.muted))

    def margins(self, viewport: Viewport) -> tuple[int, int]:
        """The pixels needed on the left and at the bottom."""
        px, left, bottom = self.theme.px, 0.0, 0.0
        if self.up is not None:
            texts = [text for _value, text in self._y_ticks(viewport)]
            widest = max(map(self._metrics.horizontalAdvance, ["−00", *texts]))
            left = widest + px(9) + (self._line + px(4)) * bool(self.up.title)
        if self.across is not None:
            bottom = self._line + px(7) + (self._line + px(3)) * bool(self.across.title)
        return math.ceil(left), math.ceil(bottom)

    def set_viewport(self, viewport: Viewport) -> None:
        super().set_viewport(viewport)
        rect, (left, bottom) = viewport.rect, self.margins(viewport)
        below = QRectF(rect.left(), rect.bottom(), rect.width(), bottom)
        beside = QRectF(rect.left() - left, rect.top(), left, rect.height())
        self._bottom.lay_out(self.across, below, viewport.area[:2], self._x_ticks(viewport))
        self._left.lay_out(self.up, beside, viewport.area[2:], self._y_ticks(viewport))
        if self._grid:
            xs = [round(viewport.to_pixels((value, 0))[0]) for value, _text in self._bottom.shown]
            ys = [round(viewport.to_pixels((0, value))[1]) for value, _text in self._left.shown]
            self._grid_lines = [QLineF(x, rect.top(), x, rect.bottom() - 1) for x in xs]
            self._grid_lines += [QLineF(rect.left(), y, rect.right() - 1, y) for y in ys]

    def _x_ticks(self, viewport: Viewport) -> Ticks:
        if self.across is None:
            return []
        span, length = viewport.area[:2], viewport.pixels[2]
        ticks = self.across.ticks(*span, self._most_ticks(length))
        widest = max((self._metrics.horizontalAdvance(text) for _value, text in ticks), default=1)
        return self.across.ticks(*span, min(self._most_ticks(length), length / (widest * 1.7)))

    def _most_ticks(self, length: int) -> float:
        """Far apart on a long axis, and closer on a short one, which still needs a few."""
        return max(length / (4.6 * self._line), min(length / (1.5 * self._line), 7))

    def _y_ticks(self, viewport: Viewport) -> Ticks:
        if self.up is None:
            return []
        bottom, top = viewport.area[2:]
        ticks = self.up.ticks(bottom, top, self._most_ticks(viewport.pixels[3]))
        highest = top + self._line / 3 / viewport.scale[1]  # Any higher would be cut off.
        return [tick for tick in ticks if tick[0] <= highest]

    def draw(self, painter: QPainter) -> None:
        if self._grid_lines:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(QColor(mix(self.theme.rule, self.theme.background, 0.3)), 1))
            painter.drawLines(self._grid_lines)


class _Ruler(pg.AxisItem):
    """pyqtgraph's axis, with a title that is never read as HTML."""

    def __init__(self, side: str, parent: QGraphicsItem) -> None:
        super().__init__(side, parent=parent)
        self.shown: Ticks = []
        self._title = ""

    def lay_out(self, axis: Axis | None, box: QRectF, span: Any, ticks: Ticks) -> None:
        self.shown, self._title = ticks, axis.title if axis else ""
        self.setVisible(axis is not None)
        self.setWidth(box.width())
        self.setHeight(box.height())
        self.setGeometry(box)
        self.setRange(*span)
        self.setTicks([ticks])

    def paint(self, painter: QPainter, *rest: Any) -> None:
        painter.save()
        super().paint(painter, *rest)
        painter.restore()
        box, edge = self.rect(), Qt.AlignmentFlag.AlignBottom
        if self.orientation == "left":
            painter.translate(0, box.height())
            painter.rotate(-90)
            box, edge = box.transposed(), Qt.AlignmentFlag.AlignTop
        painter.setFont(self.style["tickFont"])
        painter.setPen(self.textPen())
        title = painter.fontMetrics().elidedText(
            self._title, Qt.TextElideMode.ElideRight, int(box.width())
        )
        painter.drawText(box, Qt.AlignmentFlag.AlignHCenter | edge, title)
