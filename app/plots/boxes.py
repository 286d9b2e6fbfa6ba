"""Upright boxes and lines on whole pixels, which are crisp and paint several times as fast."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from .sketch import Sketch


def fill_boxes(sketch: Sketch, corners: ArrayLike, color: str, width: float = 0) -> None:
    """(m, 2, 2) Opposite corners. With a `width`, flat boxes are lines that thick."""
    boxes, thickness = np.reshape(corners, (-1, 2, 2)), width and max(sketch.theme.px(width), 1)

    def stroke(painter: QPainter) -> None:
        pixels = (np.sort(sketch.viewport.to_pixels(boxes), axis=1) - thickness / 2).round()
        pixels[:, 1] += thickness - pixels[:, 0]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(color))
        painter.drawRects([QRectF(*each) for each in pixels.reshape(-1, 4).tolist()])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    if len(boxes):
        sketch.add(stroke)


def outline_box(sketch: Sketch, corners: ArrayLike, color: str, width: float) -> None:
    (left, bottom), (right, top) = np.asarray(corners).tolist()
    across = [(left, y, right, y) for y in (bottom, top)]
    fill_boxes(sketch, across + [(x, bottom, x, top) for x in (left, right)], color, width)
