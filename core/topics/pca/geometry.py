"""Names and directions of components, and the columns that have the largest weights in them."""

import numpy as np

from ...numerics import Floats
from ...text import _
from .settings import MOST_ARROWS
from .steps import Phase, Step


def arrow_numbers(step: Step) -> list[int]:
    """The components that have an arrow at `step`: the first few, and the newest."""
    first = list(range(min(step.found, MOST_ARROWS)))
    is_newest = step.phase == Phase.COMPONENT and step.found > MOST_ARROWS
    return [*first, step.found - 1] if is_newest else first


def largest_weights(weights: Floats, count: int) -> list[int]:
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


def component_name(index: int) -> str:
    return _("PC{number}").format(number=index + 1)
