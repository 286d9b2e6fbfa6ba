"""A height field as one shaded image, without OpenGL, by the floating horizon.

Each column of pixels looks along one line across the field. Going from near to far, a sample
shows if it rises above all before it, so a running maximum finds what every pixel sees. The
field is the square from −1 to 1, with heights from 0 to 1.
"""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from mlsteps.core.engine.marks.camera import Camera
from mlsteps.core.numerics import Floats, Mask, remember
from mlsteps.core.topics.descent.height_grid import HeightGrid

from ..theme import Theme, mix
from .pixels import as_qimage, channels_of, height_tints
from .viewport import Viewport

HEIGHT = 0.8  #: Of the highest point, where the field is 2 wide.
_SAMPLES = 192
_TEXTURE = 512
_LIGHT = np.array([-0.45, -0.35, 0.82])
Floats32 = NDArray[np.float32]


def heights_at(
    height_grid: HeightGrid, u: NDArray[np.floating], v: NDArray[np.floating]
) -> Floats32:
    """Between the grid's points, by bilinear interpolation."""
    grid = _heights(height_grid)
    rows, columns = grid.shape
    x, y = (((a + 1) * (0.5 * (n - 1))).clip(0, n - 1.001) for a, n in ((u, columns), (v, rows)))
    left, below = np.floor(x), np.floor(y)
    corner, flat = (below * columns + left).astype(np.intp), grid.ravel()
    x -= left
    near, far = flat.take(corner), flat[columns:].take(corner)
    near += (flat[1:].take(corner) - near) * x
    far += (flat[columns + 1 :].take(corner) - far) * x
    return np.asarray(near + (far - near) * (y - below), dtype=np.float32)


@remember(last=1)
def _heights(height_grid: HeightGrid) -> Floats32:
    return np.nan_to_num(height_grid.scales[0].share(height_grid.values)).astype(np.float32)


@remember(last=2)
def _texture(height_grid: HeightGrid, theme: Theme) -> NDArray[np.uint32]:
    """The field's colors from above, as RGBA. The light is fixed, so a turn leaves them alone."""
    heights = _heights(height_grid) * HEIGHT
    by_v, by_u = np.gradient(heights, 2 / (len(heights) - 1))
    lit = (_LIGHT[2] - by_u * _LIGHT[0] - by_v * _LIGHT[1]) / np.sqrt(1 + by_u**2 + by_v**2)
    strength = 0.8 if theme.name == "dark" else 0.66
    tints = height_tints(theme, height_grid.scales[1].share(height_grid.values), strength)
    colors = np.full((*heights.shape, 4), 255, dtype=np.uint8)
    colors[..., :3] = (tints * (0.7 + 0.36 * lit[..., None])).clip(0, 255)
    picture = as_qimage(colors)
    picture = picture.scaled(_TEXTURE, _TEXTURE, mode=Qt.TransformationMode.SmoothTransformation)
    picture = picture.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(picture.constBits(), dtype=np.uint32).copy()


class SurfaceMesh:
    """The field as `camera` sees it in `shown`, with `density` columns to a pixel."""

    def __init__(
        self, height_grid: HeightGrid, camera: Camera, shown: Viewport, density: float
    ) -> None:
        self._height_grid, self._camera = height_grid, camera
        self._pixel_size = 1 / (shown.scale[0] * density)
        across, up = camera.basis[:2] / camera.unit
        self._right = across[:2] / (across[:2] @ across[:2])
        self._away = np.array([-across[1], across[0]]) / np.hypot(*across[:2])
        self._per_depth, self._per_height = float(up[:2] @ self._away), float(up[2])
        self._floor = -camera.middle[2] * self._per_height

        reach = float(np.abs(across[:2]).sum())
        left, right = max(-reach, shown.area[0]), min(reach, shown.area[1])
        self._xs = np.arange(
            left + self._pixel_size / 2, max(right, left + self._pixel_size), self._pixel_size
        )
        self._near, far = self._crossings()
        self._stride = (far - self._near).clip(1e-9) / (_SAMPLES - 1)
        depths = _line(self._near, self._stride, np.arange(_SAMPLES, dtype=np.float32))
        heights = heights_at(height_grid, *self._places(depths))
        self._horizon = np.maximum.accumulate(
            depths * self._per_depth + heights * self._per_height + self._floor, axis=1
        )
        self._base = self._near * self._per_depth + self._floor
        bottom = max(float(self._base.min()), shown.area[2])
        top = min(float(self._horizon[:, -1].max()), shown.area[3])
        self._ys = np.arange(
            bottom + self._pixel_size / 2, max(top, bottom) + self._pixel_size, self._pixel_size
        )

    @property
    def corners(self) -> Floats:
        """Of the image, on the plane."""
        half = self._pixel_size / 2
        return np.array(
            [[self._xs[0] - half, self._ys[0] - half], [self._xs[-1] + half, self._ys[-1] + half]]
        )

    def image(self, theme: Theme) -> NDArray[np.uint8]:
        """(h, w, 4) The field as a solid block, the top row first."""
        horizon, ys = self._horizon, self._ys
        # With each column lifted above the last, one interpolation serves them all.
        lifts = 8.0 * np.arange(len(horizon))[:, None]
        samples = np.tile(np.arange(_SAMPLES, dtype=float), len(horizon))
        seen = np.interp(ys + lifts, (horizon + lifts).ravel(), samples).astype(np.float32)
        u, v = self._places(_line(self._near, self._stride, seen))
        column, row = (((each + 1) * (_TEXTURE / 2 - 0.01)).astype(np.int32) for each in (u, v))
        colors = _texture(self._height_grid, theme).take(row * _TEXTURE + column, mode="clip")

        near_u, near_v = self._places(self._near[:, None].astype(np.float32))
        sides = [
            np.append(channels_of(mix(theme.panel, theme.faint, each)), 255) for each in (0.2, 0.4)
        ]
        packed = np.array(sides, dtype=np.uint8).view(np.uint32).ravel()
        walls = packed[(np.abs(near_u) > np.abs(near_v)).astype(int)]
        np.copyto(colors, walls, where=ys < horizon[:, :1])
        colors[(ys < self._base[:, None]) | (ys > horizon[:, -1:])] = 0
        return np.ascontiguousarray(colors.T[::-1])[..., None].view(np.uint8)

    def shows(self, points: Floats) -> Mask:
        """Whether no hill hides each of these (m, 3) points on the field."""
        x, y = self._camera.flatten(points).T
        column = self._column(x)
        sample = (points[:, :2] @ self._away - self._near[column]) / self._stride[column]
        before = (sample - 3).clip(0, _SAMPLES - 1).astype(int)
        return np.asarray((sample < 3) | (y >= self._horizon[column, before] - 0.004))

    def ground_at(self, place: Floats) -> Floats:
        """The (u, v) that shows at a place on the plane, or the nearest on the field's outline."""
        column = self._column(place[:1])[0]
        horizon = self._horizon[column]
        sample = np.interp(place[1], horizon, np.arange(_SAMPLES), right=horizon.argmax())
        depth = self._near[column] + sample * self._stride[column]
        return np.asarray(self._xs[column] * self._right + depth * self._away).clip(-1, 1)

    def _column(self, x: Floats) -> NDArray[np.intp]:
        columns = np.round((x - self._xs[0]) / self._pixel_size).clip(0, len(self._xs) - 1)
        return np.asarray(columns, dtype=np.intp)

    def _crossings(self) -> tuple[Floats, Floats]:
        """The depths at which each column's line enters the square, and leaves it."""
        away = np.where(np.abs(self._away) < 1e-9, 1e-9, self._away)
        middles = -self._xs[:, None] * self._right / away
        return (middles - 1 / np.abs(away)).max(axis=1), (middles + 1 / np.abs(away)).min(axis=1)

    def _places(self, depths: Floats32) -> tuple[Floats32, Floats32]:
        u, v = (
            _line(self._xs * a, np.full(1, b), depths)
            for a, b in zip(self._right, self._away, strict=True)
        )
        return u, v


def _line(starts: Floats, slopes: Floats, at: Floats32) -> Floats32:
    """For each column, its start plus its slope times `at`. Single precision halves the time."""
    return starts.astype(np.float32)[:, None] + slopes.astype(np.float32)[:, None] * at
