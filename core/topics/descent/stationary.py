"""Telling a minimum from a maximum, a saddle and a plateau, where the gradient is zero."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...numerics import Floats
from .steps import Ending

_RADII = (1e-5, 1e-4, 1e-3, 1e-2)  # In widths of the range.
_DIRECTIONS = 48
Measure = Callable[[Floats], tuple[Any, Floats]]  #: The value and the gradient at some places.


def kind_of_point(measure: Measure, width: float, position: Floats) -> Ending | None:
    """Evaluate small rings around the point: at a minimum, all of a ring lies higher.

    The second derivatives alone cannot tell x⁴ from x³, nor a minimum from a gentle slope.
    """
    value, gradient = measure(position)
    angles = np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False)
    angles += _main_axis(measure, width, position)
    circle = np.array([np.cos(angles), np.sin(angles)])
    found: Ending | None = None
    for radius in _RADII:
        ring = position[:, None] + circle * radius * width
        rises = np.broadcast_to(measure(ring)[0] - value, angles.shape)
        noise = 1e-15 * abs(value) + 1e-12 * np.abs(rises[np.isfinite(rises)]).max(initial=0)
        signs = np.sign(rises[np.abs(rises) > noise])
        turns = np.count_nonzero(signs != np.roll(signs, 1))
        if not turns and len(signs) >= 0.8 * _DIRECTIONS:
            return "minimum" if signs[0] > 0 else "maximum"
        if turns >= 4 and len(signs) >= 0.8 * _DIRECTIONS:
            return "saddle"
        if turns and not gradient.any():
            found = "saddle"
    return found


def _main_axis(measure: Measure, width: float, position: Floats) -> float:
    """The angle of the strongest curvature. A ring that starts there misses no narrow valley."""
    shifts = np.eye(2) * width * 1e-6
    ahead, behind = (measure(position[:, None] + each)[1] for each in (shifts, -shifts))
    (xx, xy), (yx, yy) = ahead - behind
    return float(np.nan_to_num(np.arctan2(xy + yx, xx - yy) / 2))
