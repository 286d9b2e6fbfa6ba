"""Small images as arrays of bytes: blending them, coloring them and giving them to Qt."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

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


def blended(before: Pixels | None, after: Pixels | None, progress: float) -> Pixels | None:
    """An image on its way from one to another."""
    if before is None or after is None or before.shape != after.shape or progress >= 1:
        return after
    weight = round(progress * 256)
    mixed = before * np.uint16(256 - weight) + after * np.uint16(weight)
    return np.asarray(mixed >> 8, dtype=np.uint8)


def tinted(levels: Pixels, low: str, high: str) -> Pixels:
    """(height, width) levels from 0 to 255 as colors from `low` to `high`."""
    return np.asarray(_scale((low, high))[:, :3].take(levels, axis=0))


def channels_of(color: str) -> Pixels:
    parsed = QColor(color)
    return np.array([parsed.red(), parsed.green(), parsed.blue()], dtype=np.uint8)


def shaded(values: NDArray[Any], scale: tuple[str, ...]) -> Pixels:
    """Values from 0 to 1 as RGBA colors along a scale. NaN is transparent."""
    levels = np.nan_to_num(values * 255, nan=256).astype(np.intp)
    return np.asarray(_scale(scale).take(levels, axis=0))


@lru_cache(maxsize=16)
def _scale(colors: tuple[str, ...]) -> Pixels:
    stops = np.array([QColor(each).getRgb() for each in colors]).T
    channels = [np.interp(range(256), np.linspace(0, 255, len(colors)), each) for each in stops]
    return np.vstack([np.transpose(channels).round(), np.zeros(4)]).astype(np.uint8)
