"""What the window tells a picture: which area is in view, and what the pointer does there."""

from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...numerics import Floats
from ...numerics.arrays import Integers, Mask
from ..scene import Scene
from .camera import Camera, is_dense


@dataclass(frozen=True, eq=False)
class ViewArea:
    corners: Floats  #: (2, 2) The lower left and the upper right.
    size: tuple[float, float]  #: In pixels.
    camera: Camera | None = None  #: Of a plot in three dimensions.
    held: tuple[Hashable, Floats] | None = None  #: The key and the place of what is being dragged.
    density: float = 1  #: Pixels of the screen to each of these.

    @cached_property
    def pixel(self) -> Floats:
        """(2,) The width and the height of a pixel, in the data's units."""
        return np.asarray((self.corners[1] - self.corners[0]) / self.size)

    def flatten(self, points: ArrayLike) -> Floats:
        """Where points with two or three coordinates lie in the plane of the screen."""
        return self.camera.flatten(points) if self.camera else np.asarray(points, dtype=float)

    def holds(self, middle: Floats, reach: ArrayLike) -> Mask:
        """Whether a box is in view that reaches so many pixels from its (…, 2) middle."""
        (low, high), half = self.corners, self.pixel * np.asarray(reach)
        return np.asarray(((low <= middle - half) & (middle + half <= high)).all(axis=-1))

    def count_near(self, xy: Floats, middle: Floats, reach: ArrayLike) -> Integers:
        """How many markers such a box would cover. Very many points have no markers."""
        markers, half = xy[:0] if is_dense(xy) else xy, self.pixel * np.add(reach, 4)
        across, up = (np.abs(markers[:, at] - middle[..., at, None]) < half[at] for at in (0, 1))
        return np.asarray((across & up).sum(axis=-1))


@dataclass(frozen=True, eq=False)
class Pointer:
    at: Floats  #: In the data's units, rounded to what a pixel can tell apart.
    key: Hashable  #: Of the handle or the grip there, or None.
    _: KW_ONLY
    point: int | None = None  #: The position of the point under a click or a tooltip.
    row: int | None = None  #: That point's row in the table.
    frame: Any = None  #: The one on the screen, which in a drag is a preview.
    view: ViewArea = ViewArea(np.eye(2), (1, 1))


@dataclass(frozen=True, eq=False)
class Drag(Pointer):
    start: Floats
    moved: Floats  #: In pixels since the press, right and down.
    finished: bool


#: A gesture gives the next scene. It runs off the UI thread, and may raise InputError.
OnClick = Callable[[Scene, Pointer], Scene]
OnDrag = Callable[[Scene, Drag], Scene]


def select_row(scene: Scene, pointer: Pointer) -> Scene:
    """The usual click: it chooses the point under the pointer, or else none."""
    return scene.with_look(row=pointer.row)
