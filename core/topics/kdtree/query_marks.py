"""The query, and the ball around it, for the kd-tree and for classifying."""

import numpy as np

from ...engine import marks
from ...engine.tables import ShownPlane
from ...numerics import Floats, unit_circle
from ...numerics.distances import EUCLIDEAN
from ...text import WORKED_ROWS

QUERY = "query"
_CIRCLE = unit_circle(96)
_DIAMOND = _CIRCLE / np.abs(_CIRCLE).sum(axis=1, keepdims=True)
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])


def query_handle(
    at: Floats, color: marks.Color, text: str, points: int, drag: marks.OnDrag
) -> marks.Handle:
    """Among many `points` it is small, so that it does not hide its own neighbors."""
    return marks.Handle(QUERY, at, color, text, 13 if points <= WORKED_ROWS else 9, True, drag)


def line_label(start: Floats, end: Floats, text: str, color: marks.Color) -> marks.Mark:
    """A number beside a line from the query, if the line is long enough for it."""

    def label(view: marks.ViewArea) -> marks.Marks:
        across, up = np.abs(end - start) / view.pixel
        if np.hypot(across, up) > 55:
            sides = ((0, 1), (0, -1)) if across > up else ((1, 0), (-1, 0))
            yield marks.Label(start + (end - start) * 0.6, text, color, sides, 4)

    return marks.InView(label)


def ball(
    shown: ShownPlane,
    center: Floats,
    radius: float,
    color: marks.Color,
    depth: marks.Depth,
    power: int = EUCLIDEAN,
) -> marks.Marks:
    """All that is within `radius`: a disk, or a Manhattan diamond.

    With one column it is a band, since the points spread out up and down only to be told apart.
    """
    rim = center + radius * (_CIRCLE if power == EUCLIDEAN else _DIAMOND)
    if shown.is_line:
        x, y = shown.corners.T
        height = max(1.5 * float(np.abs(y).max()), 0.04 * np.ptp(x))
        rim = center + _SQUARE * (radius, height)
    yield marks.Polygon(rim, marks.Faded(color, 0.1), depth=depth)
    yield marks.outline(rim, color, 2, depth)
    yield marks.Obstacle(np.stack([rim[:-1], rim[1:]], axis=1))
