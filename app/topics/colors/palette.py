"""The palette: a numbered swatch for each color, with its share of the pixels."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from mlsteps.core.data.decoding import Bytes
from mlsteps.core.numerics import Floats
from mlsteps.core.text import _, percent
from mlsteps.core.topics.colors.bins import hex_colors

from ...guarding import GuardedEvents
from ...theme import BOLD, Theme, ink_on

_NARROWEST_LABELED = 30
_HEIGHT, _COMPACT_HEIGHT = 62, 30


class Palette(GuardedEvents, QWidget):
    hovered = Signal(object)  #: A color's position, or None.
    clicked = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName(_("The palette"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.theme = theme
        self.set_compact(False)
        self.colors: Sequence[str] = ()
        self.texts: Sequence[str] = ()
        self.marked: int | None = None

    def set_compact(self, is_compact: bool) -> None:
        """Without the shares, where the picture needs the room."""
        self._is_compact = is_compact
        self.setFixedHeight(self.theme.px(_COMPACT_HEIGHT if is_compact else _HEIGHT))

    def show_colors(self, palette: Bytes, shares: Floats | None, marked: int | None) -> None:
        self.colors, self.marked = hex_colors(palette), marked
        self.texts = [""] * len(palette) if shares is None else [percent(each) for each in shares]
        self.update()

    def boxes(self) -> list[QRectF]:
        """One line with room for the shares below it, or else as many lines as suit."""
        px, k = self.theme.px, max(len(self.colors), 1)
        width, height = self.width() - px(8), self.height() - px(8)
        if self._is_labeled:
            lines, height = 1, height - px(19)
        else:
            lines = max(round(math.sqrt(k * height / max(width, 1))), 1)
        columns = math.ceil(k / lines)
        across, down = min(width / columns, px(90)), height / lines
        left = (self.width() - across * columns) / 2
        return [
            QRectF(left + j % columns * across, px(4) + j // columns * down, across, down)
            for j in range(len(self.colors))
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, boxes, centered = self.theme, self.boxes(), Qt.AlignmentFlag.AlignCenter
        gap = theme.px(2) if self._is_labeled else 0.5
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.background))
            for j, (box, color) in enumerate(zip(boxes, self.colors, strict=True)):
                swatch = box.adjusted(gap, 0, -gap, 0 if self._is_labeled else -1).toRect()
                painter.fillRect(swatch, QColor(theme.border))
                painter.fillRect(swatch.adjusted(1, 1, -1, -1), QColor(color))
                if min(box.width(), box.height()) >= theme.px(17):
                    painter.setFont(theme.font(14 if self._is_labeled else 11, BOLD))
                    painter.setPen(QColor(ink_on(color)))
                    painter.drawText(swatch, centered, str(j + 1))
                if self._is_labeled:
                    painter.setFont(theme.font(13 if box.width() > theme.px(38) else 11))
                    painter.setPen(QColor(theme.muted))
                    below = QRectF(box.left(), box.bottom() + 3, box.width(), theme.px(19))
                    painter.drawText(below, centered, self.texts[j])
            if self.marked is not None and self.marked < len(boxes):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.accent), 3 * theme.scale))
                painter.drawRoundedRect(boxes[self.marked].adjusted(0, -gap, 0, gap), gap, gap)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hovered.emit(self._color_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        color = self._color_at(event.position())
        if color is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(color)

    @property
    def _is_labeled(self) -> bool:
        is_wide = self.width() >= len(self.colors) * self.theme.px(_NARROWEST_LABELED)
        return is_wide and not self._is_compact

    def _color_at(self, at: QPointF) -> int | None:
        return next((j for j, box in enumerate(self.boxes()) if box.contains(at)), None)
