"""Telling a minimum from a maximum, a saddle point and a plateau, where the gradient is zero.

The second derivatives cannot tell x⁴ from x³. Nor can straight lines through the point decide:
(y − x²)(y − 2x²) rises along each of them, and falls along a parabola. So this searches small
circles around the point for their lowest and highest values.
"""

from typing import NamedTuple

import numpy as np

from ...numerics import Floats
from .formula.expression import Expression
from .steps import Ending

_RADII = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2)  # In widths of the range.
_ARCS = 48
_ZOOM, _ZOOMS = 16, 12  # Together they reach the precision of an angle.


class _Circle(NamedTuple):
    """The lowest and the highest point of each arc, in the order of their angles."""

    rises: Floats  #: How far each is above the center.
    rounding: Floats  #: The largest rounding error of each rise.
    unresolved: Floats  #: How much f still varies over the last and shortest piece of its arc.


@np.errstate(all="ignore")
def kind_of_point(expression: Expression, width: float, position: Floats) -> Ending | None:
    """None if it is none of the three, or if the values do not decide."""
    slope = np.hypot(*expression.dual(*position)[1:])
    circles, falls, climbs = [], False, False
    for radius in width * np.array(_RADII):
        circles.append(circle := _circle(expression, position, radius))
        rises, rounding, unresolved = circle
        # Next to a minimum, f can fall by only as much as the remaining slope allows.
        explained = rounding + 2 * slope * radius
        falls |= bool((rises < -explained).any())
        climbs |= bool((rises > explained).any())
        if not falls and (rises > rounding + unresolved).all():
            return "minimum"
        if not climbs and (rises < -rounding - unresolved).all():
            return "maximum"
        signs = np.sign(rises[np.abs(rises) > rounding])
        turns = np.count_nonzero(signs != np.roll(signs, 1))
        is_level = 1e6 * slope * radius < min(-rises.min(), rises.max())
        if falls and climbs and (turns >= 4 or is_level):
            return "saddle"
    inner, outer = circles[-2:]
    if not falls and _is_level_valley(inner, outer, 1):
        return "minimum"
    return "maximum" if not climbs and _is_level_valley(inner, outer, -1) else None


def _is_level_valley(inner: _Circle, outer: _Circle, sign: int) -> bool:
    """Whether the point is on a line of minima, as in (x + y)². With `sign` −1, of maxima."""
    floor = min(0, (sign * inner.rises - inner.rounding - inner.unresolved).min())
    rises = sign * outer.rises
    return bool((rises + outer.rounding >= floor).all() and (rises > outer.rounding).mean() > 0.8)


def _circle(expression: Expression, center: Floats, radius: float) -> _Circle:
    def places(angles: Floats) -> tuple[Floats, Floats]:
        return center[0] + radius * np.cos(angles), center[1] + radius * np.sin(angles)

    angles = np.repeat(np.linspace(0, 2 * np.pi, _ARCS, endpoint=False), 2)
    signs, reach = np.tile([[1], [-1]], (_ARCS, 1)), np.pi / _ARCS
    for _zoom in range(_ZOOMS):
        tried = angles[:, None] + reach * np.arange(-_ZOOM, _ZOOM + 1) / _ZOOM
        values = np.broadcast_to(expression.value(*places(tried)), tried.shape)
        angles = tried[np.arange(len(tried)), (signs * values).argmin(axis=1)]
        reach /= _ZOOM
    order = angles.argsort()
    value, error = expression.with_rounding_error(*center)
    found, errors = expression.with_rounding_error(*places(angles[order]))
    rises = np.broadcast_to(found - value, angles.shape)
    return _Circle(rises, errors + error, np.ptp(values, axis=1)[order])
