"""How both topics draw the query, and the ball around it."""

import numpy as np

from mlsteps.core.arrays import Floats
from mlsteps.core.narration import WORKED_ROWS
from mlsteps.core.neighbors.distance import EUCLIDEAN

from ..plots.handles import Handle
from ..plots.plane import Plane
from ..plots.sketch import Sketch
from ..theme import faded

QUERY = "query"
_TURN = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_DIAMOND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)])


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
    sketch: Sketch, center: Floats, radius: float, color: str, power: int = EUCLIDEAN
) -> None:
    """All that is within `radius`: a disk, or with Manhattan distance a diamond."""
    rim = center + radius * (_CIRCLE if power == EUCLIDEAN else _DIAMOND)
    sketch.polygon(rim, faded(color, 0.1))
    sketch.segments(rim[:-1], rim[1:], color, 2)
