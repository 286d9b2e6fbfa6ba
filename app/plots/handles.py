"""The layer of things that can be dragged."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.arrays import Floats

from ..theme import BOLD, Theme, ink_on
from .layer import Layer


@dataclass(frozen=True, eq=False)
class Handle:
    key: Hashable  #: What gestures call it. Not None.
    at: ArrayLike
    color: str
    text: str = ""
    radius: float = 17
    selected: bool = False


class Handles(Layer):
    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(theme, parent)
        self.handles: Sequence[Handle] = ()
        #: While a handle is dragged it follows the pointer, however long the numbers take.
        self.held: tuple[Hashable, Floats] | None = None

    def show_handles(self, handles: Sequence[Handle]) -> None:
        self.handles = handles
        self.update()

    def hold(self, held: tuple[Hashable, Floats] | None) -> None:
        self.held = held
        self.update()

    def handle_at(self, pixel: Floats) -> Handle | None:
        """The nearest handle under a pixel, and of equals the one on top."""
        gaps = [float(np.hypot(*(self._center(each) - pixel))) for each in self.handles]
        hits = [
            (gap, -position)
            for position, gap in enumerate(gaps)
            if gap <= self._radius(self.handles[position]) + 4
        ]
        return self.handles[-min(hits)[1]] if hits else None

    def boxes(self) -> list[QRectF]:
        return [self._box(each) for each in self.handles]

    def draw(self, painter: QPainter) -> None:
        for handle in sorted(self.handles, key=lambda each: each.selected):
            box = self._box(handle)
            radius, center = box.width() / 2, box.center()
            rim = max(radius / 6, 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(0, 0, 0, 55))
            painter.drawEllipse(center + QPointF(0, rim / 2), radius + rim + 1, radius + rim + 1)
            painter.setBrush(QColor("white"))
            if handle.selected:
                painter.setPen(QPen(QColor(self.theme.ink), self.theme.px(2)))
            painter.drawEllipse(center, radius + rim, radius + rim)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(handle.color))
            painter.drawEllipse(box)
            size = radius / self.theme.scale * (1.05 if len(handle.text) < 3 else 0.85)
            painter.setFont(self.theme.font(size, BOLD))
            painter.setPen(QColor(ink_on(handle.color)))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, handle.text)

    def _center(self, handle: Handle) -> Floats:
        is_held = self.held is not None and self.held[0] == handle.key
        return self.viewport.to_pixels(self.held[1] if self.held and is_held else handle.at)

    def _radius(self, handle: Handle) -> float:
        room = min(self.viewport.pixels[2:]) / self.theme.scale
        return handle.radius * self.theme.scale * min(max(room / 450, 0.55), 1)

    def _box(self, handle: Handle) -> QRectF:
        (x, y), radius = self._center(handle).tolist(), self._radius(handle)
        return QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
