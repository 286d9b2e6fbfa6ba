"""Points in three dimensions, in a box that a drag turns. It needs no OpenGL.

The cloud is a `Plane` whose coordinates are those of the camera. A view draws it like this:

    cloud.show_box(corners, titles, look.camera, look.zoom)
    show_classes(cloud, xyz, classes)  # or cloud.points.show_points(xyz, markers, codes)
    cloud.over.arrow(cloud.flatten(start), cloud.flatten(end), color)

and keeps what `turned` reports in its look, as a `Vector(2)`.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.affine import mapped
from mlsteps.core.arrays import Floats, Integers

from ..theme import Theme, faded
from .axes import Axis
from .markers import Marker
from .plane import Drag, Plane
from .points import MOST_MARKERS, Points
from .sketch import Side, Sketch

TURN = "turn"  #: The key of a press that takes hold of the box itself.
_DEGREES_A_PIXEL = 0.4
_THINNEST = 0.5  # A side of the box is at least this share of the longest, to leave room for ticks.
_MOST_TURNING = 150_000
_USUAL_TILT = 25
_TITLE_WIDTH = 12  # Characters.
_CORNERS = np.array(list(product((-1, 1), repeat=3)))
Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Camera:
    """A parallel projection. The box's middle is at 0, and its corners are at most 1 away."""

    azimuth: float = -60  #: Degrees around the third axis, which points up.
    elevation: float = 20  #: Degrees above the floor.
    middle: Triple = (0, 0, 0)
    unit: Triple = (1, 1, 1)  #: How much of each axis makes one unit of the camera's.

    @cached_property
    def basis(self) -> Floats:
        """(3, 3) Its rows point right, up and toward the viewer."""
        turn, tilt = np.radians([self.azimuth, self.elevation])
        right = np.array([-np.sin(turn), np.cos(turn), 0])
        toward = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
        return np.array([right, np.cross(toward, right), toward])

    def flatten(self, points: ArrayLike) -> Floats:
        xyz, weights = np.asarray(points, dtype=float), self.basis[:2] / self.unit
        if xyz.ndim < 2 or len(xyz) <= MOST_MARKERS:
            return np.asarray((xyz - self.middle) @ weights.T)
        return mapped(xyz, weights.T, -weights @ self.middle)

    def depths(self, points: Floats) -> Floats:
        """From −1, the farthest, to 1."""
        return np.asarray((points - self.middle) / self.unit @ self.basis[2])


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
        self.walls = self.add_layer(Sketch, height=-1)
        self.walls.obstacles = self.legend.boxes
        self._clouds: list[CloudPoints] = []
        self.points = self.add_points()
        self.over.points_under = self.points.count_under
        self._text_size = 12 if small else 14
        self._ruler_room = 0.17 if small else 0.12  # For the ticks of the upright axis.
        self._began: Camera | None = None
        self._walled: object = None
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
        if (walled := (self.camera, tuple(half), tuple(titles))) != self._walled:
            self._walled = walled
            self._draw_walls(middle, half, titles)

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

    def _draw_walls(self, middle: Floats, half: Floats, titles: Sequence[str]) -> None:
        """The three far walls with their grid, and a ruler along one outer edge of each axis."""
        theme, sketch = self.theme, self.walls
        sketch.clear()
        far = np.where(self.camera.basis[2] > 0, -1, 1)

        def at(signs: ArrayLike) -> Floats:
            return self.flatten(middle + np.multiply(signs, half))

        for axis in range(3):
            wall = _CORNERS[_CORNERS[:, axis] == far[axis]][[0, 1, 3, 2]]
            sketch.polygon(at(wall), faded(theme.panel, 0.75), theme.border, 1)
        for axis, title in enumerate(titles):
            others = [each for each in range(3) if each != axis]
            edge = far.astype(float)
            if axis < 2:  # Along the near side of the floor.
                edge[others[0]] *= -1
            else:
                edge[:2] = min(
                    (far[:2] * (1, -1), far[:2] * (-1, 1)), key=lambda xy: at([*xy, 0])[0]
                )
            edge[axis] = 0
            along = np.eye(3)[axis]
            length = float(np.hypot(*(at(edge + along) - at(edge - along))))
            ticks = Axis().ticks(middle[axis] - half[axis], middle[axis] + half[axis], 6)
            shares = np.array([(value - middle[axis]) / half[axis] for value, _text in ticks])
            grid = far * (1 - along) + shares[:, None] * along
            for other in others:
                sketch.segments(at(grid), at(grid * (1 - 2 * np.eye(3)[other])), theme.rule)
            if length < 0.25:  # It points at the viewer.
                continue
            side = _outward(at(edge), at(edge + along))
            size, muted = self._text_size, theme.muted
            if axis == 2:  # Above its ruler, since text beside it would need a wide margin.
                spot, sides, gap = at(edge + along), [(0, 1), (1, 1)], 14
            else:
                spot, gap = at(edge), 36 if side[0] else 26
                sides = [side, (0, side[1] or -1), (side[0] or 1, 0)]
                if side[0]:  # Beside the box there is little width, and what has no room is lost.
                    title = textwrap.fill(title, _TITLE_WIDTH, max_lines=4, placeholder="…")
            sketch.label(spot, title, muted, sides=sides, gap=gap, size=size, backed=False)
            for share, (_value, text) in zip(shares, ticks, strict=True):
                place = at(edge + share * along)
                sketch.label(
                    place, text, muted, sides=[side], gap=3, size=size - 1, bold=False, backed=False
                )


def _box(corners: ArrayLike, equal: bool) -> tuple[Floats, Floats, Floats]:
    """Its middle, half of each side, and the camera's unit along each."""
    low, high = np.asarray(corners, dtype=float)
    middle, half = (low + high) / 2, (high - low) / 2
    longest = float(half.max()) or 1.0
    half = np.maximum(half, longest * _THINNEST) if equal else np.where(half > 0, half, longest)
    half = np.maximum(half, np.abs(middle) * 1e-12)
    unit = np.full(3, np.linalg.norm(half / longest) * longest) if equal else half * 3**0.5
    return middle, half, unit


def _outward(middle: Floats, end: Floats) -> Side:
    """The side of an edge that faces away from the box."""
    x, y = (end - middle) / np.hypot(*(end - middle))
    normal = np.array([-y, x]) * (1 if np.dot((-y, x), middle) >= 0 else -1)
    across, up = np.where(np.abs(normal) > 0.38, np.sign(normal), 0).astype(int).tolist()
    return across, up
