"""Which components have an arrow, which way it points, and which columns weigh the most."""

import numpy as np

from ...numerics import Floats
from .settings import MOST_ARROWS
from .steps import Phase, Step


def arrow_numbers(step: Step) -> list[int]:
    """The components that have an arrow at `step`: the first few, and the newest."""
    first = list(range(min(step.found, MOST_ARROWS)))
    is_newest = step.phase == Phase.COMPONENT and step.found > MOST_ARROWS
    return [*first, step.found - 1] if is_newest else first


def facing_like(directions: Floats, earlier: Floats | None) -> Floats:
    """`directions`, each reversed if need be to point the way that it did `earlier`.

    The rule that fixes the signs would flip an arrow in the middle of a drag.
    """
    if earlier is None or earlier.shape != directions.shape:
        return directions
    return np.where((directions * earlier).sum(axis=1, keepdims=True) < 0, -directions, directions)


def heaviest(weights: Floats, count: int) -> list[int]:
    """The positions of the `count` largest weights in size, the largest first."""
    order: list[int] = np.argsort(-np.abs(weights).round(9), stable=True)[:count].tolist()
    return order


def direction_at(degrees: Floats | float) -> Floats:
    """Unit vectors in the plane, counterclockwise from the first axis."""
    angles = np.radians(degrees)
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def angle_of(direction: Floats) -> float:
    """The angle of a line in the plane, from 0 up to 180 degrees."""
    return round(float(np.degrees(np.arctan2(direction[1], direction[0]))), 9) % 180
