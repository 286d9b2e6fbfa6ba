"""Small images as arrays of bytes: blending them, coloring them and giving them to Qt."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QWidget

from mlsteps.core.numerics import Floats

from ..theme import Theme

Pixels = NDArray[np.uint8]  #: (height, width), or with a last axis of 1, 3 or 4 channels.


_FORMATS = {
    1: QImage.Format.Format_Grayscale8,
    3: QImage.Format.Format_RGB888,
    4: QImage.Format.Format_RGBA8888,
}


def as_qimage(pixels: Pixels) -> QImage:
    """It shares the memory of `pixels` if they are contiguous."""
    height, width, channels = np.atleast_3d(pixels).shape
    packed = np.ascontiguousarray(pixels)
    return QImage(packed.data, width, height, width * channels, _FORMATS[channels])


def as_pillow(image: QImage) -> Any:
    """In the mode RGB or, if it has an opacity, RGBA."""
    from PIL import Image

    if image.hasAlphaChannel():
        mode, order, form = "RGBA", "BGRA", QImage.Format.Format_ARGB32
    else:
        mode, order, form = "RGB", "BGRX", QImage.Format.Format_RGB32
    packed = image.convertToFormat(form)
    return Image.frombytes(mode, (image.width(), image.height()), packed.constBits(), "raw", order)


def fitted_to(widget: QWidget, image: QImage) -> QImage:
    """As large as fits, in the screen's own pixels. A painter's scaling would skip pixels."""
    density, smoothly = widget.devicePixelRatio(), Qt.TransformationMode.SmoothTransformation
    fitted = image.scaled(widget.size() * density, Qt.AspectRatioMode.KeepAspectRatio, smoothly)
    fitted.setDevicePixelRatio(density)
    return fitted


def tinted(levels: Pixels, low: str, high: str) -> Pixels:
    """(height, width) levels from 0 to 255 as colors from `low` to `high`."""
    return np.asarray(_scale((low, high))[:, :3].take(levels, axis=0))


def channels_of(color: str) -> Pixels:
    parsed = QColor(color)
    return np.array([parsed.red(), parsed.green(), parsed.blue()], dtype=np.uint8)


def shaded(values: NDArray[Any], scale: tuple[str, ...]) -> Pixels:
    """Values from 0 to 1 as RGBA colors along a scale. NaN is transparent."""
    return _looked_up(_scale(scale), values)


@lru_cache(maxsize=16)
def _scale(colors: tuple[str, ...]) -> Pixels:
    stops = np.array([QColor(each).getRgb() for each in colors]).T
    channels = [np.interp(range(256), np.linspace(0, 255, len(colors)), each) for each in stops]
    return np.vstack([np.transpose(channels).round(), np.zeros(4)]).astype(np.uint8)


def height_tints(theme: Theme, shares: Floats, strength: float) -> Pixels:
    """(…, 3) Viridis, mixed with the background so that paths stand out. NaN is gray."""
    return _looked_up(_viridis(theme, strength), shares)


@cache
def _viridis(theme: Theme, strength: float) -> Pixels:
    # The darkest violet would hide the lowest places, which are where the paths end.
    colors = pg.colormap.get("viridis").getLookupTable(0.22, 1, 256, alpha=False)
    mixed = colors * strength + channels_of(theme.background) * (1 - strength)
    return np.vstack([mixed, channels_of(theme.rule)]).round().astype(np.uint8)


def _looked_up(table: Pixels, shares: NDArray[Any]) -> Pixels:
    """The table has 256 colors for shares from 0 to 1, and then one for NaN."""
    return np.asarray(table.take(np.nan_to_num(shares * 255, nan=256).astype(np.intp), axis=0))
