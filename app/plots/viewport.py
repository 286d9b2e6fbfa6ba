"""Which part of the plane is shown in which pixels."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from mlsteps.core.engine.marks.area import Area, area_of
from mlsteps.core.numerics import Floats

_FAR = 1e6  # In pixels. Qt paints badly, or slowly, much farther out.


@dataclass(frozen=True)
class Viewport:
    area: Area = (0, 1, 0, 1)
    pixels: tuple[int, int, int, int] = (0, 0, 1, 1)  #: Left, top, width, height.

    @property
    def rect(self) -> QRectF:
        return QRectF(*self.pixels)

    @property
    def corners(self) -> Floats:
        return np.reshape(np.array(self.area, dtype=float), (2, 2)).T

    @property
    def scale(self) -> tuple[float, float]:
        """Pixels for each unit, across and down. The second is negative."""
        left, right, bottom, top = self.area
        return self.pixels[2] / (right - left), self.pixels[3] / (bottom - top)

    @cached_property
    def _steps(self) -> tuple[Floats, Floats, Floats]:
        corner = np.array([self.area[0], self.area[3]], dtype=float)
        return corner, np.array(self.scale), np.array(self.pixels[:2], dtype=float)

    def to_pixels(self, points: ArrayLike) -> Floats:
        corner, scale, offset = self._steps
        pixels: Floats = np.subtract(points, corner) * scale + offset
        return np.maximum(np.minimum(pixels, _FAR, out=pixels), -_FAR, out=pixels)

    def to_data(self, pixels: ArrayLike) -> Floats:
        offsets = np.asarray(pixels, dtype=float) - self.pixels[:2]
        return np.asarray(offsets / self.scale + (self.area[0], self.area[3]))

    def with_equal_scale(self) -> "Viewport":
        """Widened along one axis, so that a unit is as long across as it is up."""
        across, down = self.scale
        spans = np.divide(self.pixels[2:], min(across, -down))
        middle = self.corners.mean(axis=0)
        return replace(self, area=area_of(np.array([middle - spans / 2, middle + spans / 2])))

    def zoomed(self, factor: float, about: Floats) -> Area:
        corners = about + (self.corners - about) * factor
        spans, size = corners[1] - corners[0], np.abs(corners).max(axis=0)
        within_reason = (spans > np.maximum(size * 1e-13, 1e-200)).all() and size.max() < 1e151
        return area_of(corners) if within_reason else self.area
