"""How both topics draw the query, and the ball around it."""

import numpy as np
from PySide6.QtCore import QRectF

from mlsteps.core.engine.tables.plane import ShownPlane
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.numerics.circle import unit_circle
from mlsteps.core.numerics.distances import EUCLIDEAN
from mlsteps.core.text.blocks import WORKED_ROWS

from ...plots.handles import Handle
from ...plots.plane import Plane
from ...plots.sketch import Sketch
from ...theme import faded

QUERY = "query"
_CIRCLE = unit_circle(96)
_DIAMOND = _CIRCLE / np.abs(_CIRCLE).sum(axis=1, keepdims=True)
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])


def query_handle(at: Floats, color: str, text: str, points: int) -> Handle:
    """Among many `points` it is small, so that it does not hide its own neighbors."""
    return Handle(QUERY, at, color, text, 13 if points <= WORKED_ROWS else 9, selected=True)


def label_spoke(plane: Plane, start: Floats, end: Floats, text: str, color: str) -> None:
    """A number beside a line from the query, if the line is long enough to carry it."""
    first, last = plane.shown.to_pixels([start, end])
    across, down = np.abs(last - first)
    if np.hypot(across, down) > plane.theme.px(55):
        sides = ((0, 1), (0, -1)) if across > down else ((1, 0), (-1, 0))
        plane.over.label(start + (end - start) * 0.6, text, color, sides=sides, gap=4)


def draw_ball(
    sketch: Sketch,
    shown: ShownPlane,
    center: Floats,
    radius: float,
    color: str,
    power: int = EUCLIDEAN,
) -> Floats:
    """All that is within `radius`: a disk, or a Manhattan diamond. Returns its rim's pieces.

    With one column it is a band, since the points spread out up and down only to be told apart.
    """
    rim = center + radius * (_CIRCLE if power == EUCLIDEAN else _DIAMOND)
    if shown.is_line:
        height = max(
            1.5 * float(np.abs(shown.corners[:, 1]).max()), 0.04 * np.ptp(shown.corners[:, 0])
        )
        rim = center + _SQUARE * (radius, height)
    sketch.polygon(rim, faded(color, 0.1))
    sketch.segments(rim[:-1], rim[1:], color, 2)
    return np.stack([rim[:-1], rim[1:]], axis=1)


class Clutter:
    """Keeps the names of a plane's points off its lines too, where there is a choice."""

    def __init__(self, plane: Plane) -> None:
        self._plane = plane
        plane.over.points_under = self._under
        self.clear()

    def clear(self) -> None:
        self._pieces = np.empty((0, 2, 2))

    def add(self, pieces: Floats) -> None:
        """(m, 2, 2) The ends of lines that are upright, level or short."""
        self._pieces = np.concatenate([self._pieces, np.sort(pieces, axis=1)])

    def _under(self, box: QRectF) -> int:
        """To be so near a point as to seem its name is worse than to lie on a line."""
        corners = [box.bottomLeft().toTuple(), box.topRight().toTuple()]
        low, high = self._plane.shown.to_data(corners)
        is_crossed = ((self._pieces[:, 0] < high) & (self._pieces[:, 1] > low)).all(axis=1).any()
        near = self._plane.theme.px(8) - 5  # Short of its own point, which is 8 away.
        points = self._plane.points.count_under(box.adjusted(-near, -near, near, near))
        return 2 * points + int(is_crossed)
