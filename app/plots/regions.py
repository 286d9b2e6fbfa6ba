"""Painting the regions of classes, with smooth lines between them."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from mlsteps.core.engine import marks
from mlsteps.core.engine.marks.colors import Mix
from mlsteps.core.numerics import remember

from ..theme import Theme, mix
from .layer import Layer
from .segments import stroke_lines

_FILL, _EDGE = 0.14, 0.7  # How strong the color of a region is, and that of its border.


def paint_regions(layer: Layer, regions: marks.ClassRegions, painter: QPainter) -> None:
    """Smoothing and borders take longer than the rest of a frame, so the layer keeps the image."""
    viewport, density = layer.viewport, min(max(painter.deviceTransform().m11(), 1), 2)
    (left, bottom), (right, top) = viewport.to_pixels(regions.corners).round().tolist()
    width, height = (round(side * density) for side in viewport.pixels[2:])
    images = _images(layer, regions.key, width, height)
    if not images:
        images.append(_image(layer.theme, regions, width, height))
    painter.drawImage(QRectF(left, top, right - left, bottom - top), images[0])


@remember(last=1)
def _images(layer: Layer, *key: Hashable) -> list[QImage]:
    return []


def _image(theme: Theme, regions: marks.ClassRegions, width: int, height: int) -> QImage:
    codes = regions.classes.astype(np.uint8)
    fills = (theme.resolve(Mix("background", each, _FILL)) for each in range(codes.max() + 1))
    rows, columns = codes.shape
    coarse = QImage(codes.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    coarse.setColorTable([QColor(each).rgb() for each in fills])
    image = coarse.convertToFormat(QImage.Format.Format_RGB32).scaled(
        width, height, mode=Qt.TransformationMode.SmoothTransformation
    )
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(mix(theme.background, theme.muted, _EDGE)), 0))
        stroke_lines(painter, (regions.borders * (width, height)).reshape(-1, 4))
    return image
