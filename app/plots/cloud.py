"""Points in three dimensions, in a box that a drag turns. It needs no OpenGL.

The cloud is a `Plane` whose coordinates are those of the camera. A view draws it like this:

    cloud.show_box(corners, titles, look.camera, look.zoom)
    show_classes(cloud, xyz, classes)  # or cloud.points.show_points(xyz, markers, codes)
    cloud.over.arrow(cloud.flatten(start), cloud.flatten(end), color)

and keeps what `turned` reports in its look, as a `Vector(2)`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.numerics.arrays import Floats, Integers

from ..theme import Theme
from .box_axes import Box, BoxAxes
from .camera import Camera
from .markers import Marker
from .plane import Drag, Plane
from .points import MOST_MARKERS, Points

TURN = "turn"  #: The key of a press that takes hold of the box itself.
_DEGREES_A_PIXEL = 0.4
_THINNEST = 0.5  # A side of the box is at least this share of the longest, to leave room for ticks.
_MOST_TURNING = 150_000
_USUAL_TILT = 25


class CloudPoints(Points):
    """Takes (n, 3) points. While they are markers, near ones are larger."""

    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(theme, parent)
        self.camera = Camera()
        self._source: tuple[Floats, Camera] | None = None

    def show_points(
        self,
        xy: Floats,
        markers: Sequence[Marker],
        codes: Integers | None = None,
        sizes: Floats | None = None,
    ) -> None:
        xyz, source = xy.reshape(-1, 3) if not len(xy) else xy, self._source
        self._source = (xyz, self.camera)
        is_same = source is not None and source[0] is xyz and source[1] == self.camera
        if len(xyz) <= MOST_MARKERS:
            nearness = 1 + 0.35 * self.camera.depths(xyz).clip(-1, 1)
            sizes = nearness if sizes is None else nearness * sizes
        super().show_points(self.xy if is_same else self.camera.flatten(xyz), markers, codes, sizes)


class Cloud(Plane):
    turned = Signal(object, bool)  #: (azimuth, elevation), and whether the drag has finished.
    points: CloudPoints

    def __init__(self, theme: Theme, name: str, small: bool = False) -> None:
        super().__init__(theme, name, grid=False, small=small)
        self.camera = Camera()
        self.box_axes = self.add_layer(BoxAxes, height=-1)
        self.box_axes.text_size = 12 if small else 14
        self.box_axes.obstacles = self.legend.boxes
        self._clouds: list[CloudPoints] = []
        self.points = self.add_points()
        self.over.points_under = self.points.count_under
        self._ruler_room = 0.17 if small else 0.12  # For the ticks of the upright axis.
        self._began: Camera | None = None
        self.grab_at = lambda _place: TURN
        self.dragged.connect(self._turn)

    def add_points(self) -> CloudPoints:
        """Another layer of (n, 3) points, above those so far."""
        self._clouds.append(layer := self.add_layer(CloudPoints))
        return layer

    def show_box(
        self,
        corners: ArrayLike,
        titles: Sequence[str],
        angles: Sequence[float],
        zoom: Sequence[float] | None = None,
        equal: bool = True,
    ) -> None:
        """Look at the box between (2, 3) `corners`. Call it before showing points or lines.

        With `equal` all axes have one scale, and without it the box is a cube.
        """
        middle, half, unit = _box(corners, equal)
        self.camera = Camera(angles[0], angles[1], tuple(middle), tuple(unit))
        for layer in self._clouds:
            layer.camera = self.camera
        # The view holds the box from every side, and widens only for a steep camera.
        (x, y, z), tilt = half / unit, np.radians(max(abs(angles[1]), _USUAL_TILT))
        wide = np.hypot(x, y)
        high = wide * np.sin(tilt) + z * np.cos(tilt)
        low = (-wide - self._ruler_room, -high - 0.07)
        self.show_area([low, (wide + 0.06, high + 0.02)], None, zoom, 0.02)
        self.box_axes.show_subject(Box(self.camera, tuple(half), tuple(titles)))

    @staticmethod
    def reach_of(corners: ArrayLike, equal: bool) -> Floats:
        """(2, 3) The corners that are one unit of the camera from the middle of such a box."""
        middle, _half, unit = _box(corners, equal)
        return np.array([middle - unit, middle + unit])

    def flatten(self, points: ArrayLike) -> Floats:
        """Where (3,) or (m, 3) points lie on this plane."""
        return self.camera.flatten(points)

    def rows_to_draw(self, count: int, is_live: bool) -> slice:
        """All rows, or while a drag turns very many, an even sample of them."""
        is_turning = is_live and self.handles.held is not None and self.handles.held[0] == TURN
        return slice(None, None, -(-count // _MOST_TURNING) if is_turning else 1)

    def moved_to(self, point: Floats, place: ArrayLike) -> Floats:
        """`point`, moved at its own depth so that it is shown at `place`."""
        shift = np.subtract(place, self.flatten(point)) @ self.camera.basis[:2]
        return np.asarray(point + shift * self.camera.unit)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._began = self.camera
        super().mousePressEvent(event)

    def _turn(self, drag: Drag) -> None:
        if drag.key == TURN and self._began is not None:
            across, down = (drag.moved * _DEGREES_A_PIXEL / self.theme.scale).tolist()
            azimuth = (self._began.azimuth - across + 180) % 360 - 180
            elevation = min(max(self._began.elevation + down, -90), 90)
            self.turned.emit((round(azimuth, 1), round(elevation, 1)), drag.finished)


def _box(corners: ArrayLike, equal: bool) -> tuple[Floats, Floats, Floats]:
    """Its middle, half of each side, and the camera's unit along each."""
    low, high = np.asarray(corners, dtype=float)
    middle, half = (low + high) / 2, (high - low) / 2
    longest = float(half.max()) or 1.0
    half = np.maximum(half, longest * _THINNEST) if equal else np.where(half > 0, half, longest)
    half = np.maximum(half, np.abs(middle) * 1e-12)
    unit = np.full(3, np.linalg.norm(half / longest) * longest) if equal else half * 3**0.5
    return middle, half, unit
