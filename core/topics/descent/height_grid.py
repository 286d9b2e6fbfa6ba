"""A function of two variables as a picture needs it: a grid of heights, tints and contours."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...engine.marks.area import Area
from ...numerics import Floats, Mask
from .height_scale import Scale

GRID = 128
Function = Callable[[Floats, Floats], Any]
Contours = list[tuple[float, list[Floats]]]  #: Each level, with its (m, 2) lines.
_POLE = 2  # An extreme value is cut off if it lies this many usual ranges beyond the rest.


def _at_jump(values: Floats) -> Mask:
    """The two rows around a jump against the slope, as of 1 / x at 0. No level lies between."""
    rises = np.diff(values, axis=0)
    before, here, after = rises[:-2], rises[1:-1], rises[2:]
    with np.errstate(all="ignore"):
        is_jump = (before / here < 0) & (after / here < 0) & (abs(before + after) < abs(here))
    found = np.zeros(values.shape, dtype=bool)
    found[1:-2] = is_jump
    found[2:-1] |= is_jump
    return found


@dataclass(frozen=True, eq=False)
class HeightGrid:
    function: Function
    area: Area
    shape: tuple[int, int] = (GRID, GRID)  #: Rows, from the bottom, and columns.
    heights: str = "automatic"  #: Or "linear" or "log".

    @cached_property
    def corners(self) -> Floats:
        """(2, 2) The lower left and the upper right."""
        return np.reshape(np.array(self.area, dtype=float), (2, 2)).T

    @cached_property
    def spans(self) -> Floats:
        """(2,) The width and the height."""
        return np.asarray(self.corners[1] - self.corners[0])

    @cached_property
    def axes(self) -> tuple[Floats, Floats]:
        (left, right, bottom, top), (rows, columns) = self.area, self.shape
        return np.linspace(left, right, columns), np.linspace(bottom, top, rows)

    @cached_property
    def values(self) -> Floats:
        """NaN where the function has none."""
        x, y = self.axes
        return self.at(x[None, :], y[:, None])

    @np.errstate(all="ignore")
    def at(self, x: Floats, y: Floats) -> Floats:
        values = np.broadcast_to(self.function(x, y), np.broadcast_shapes(x.shape, y.shape))
        return np.where(np.abs(values) < 1e306, values, np.nan)

    @cached_property
    def scales(self) -> tuple[Scale, Scale]:
        """For heights, and for tints and contours, which spread the low values further apart."""
        values = np.sort(self.values[np.isfinite(self.values)])
        if not len(values):
            return Scale(0, 1), Scale(0, 1)
        shares = np.array([0, 0.03, 0.1, 0.5, 0.97, 1]) * (len(values) - 1)
        low, lower, tenth, median, higher, high = values[shares.astype(int)].tolist()
        # A pole, as of 1 / x, is cut off, so that it does not flatten all the rest.
        if (usual := _POLE * (higher - lower)) > 0 and self._has_pole:
            low = lower if lower - low > usual else low
            high = higher if high - higher > usual else high
        if not high - low > max(abs(low), abs(high)) * 1e-13 + 1e-290:
            room = max(abs(low), 1.0)
            return Scale(low - room, low + room), Scale(low - room, low + room)
        plain, middle = Scale(low, high), (median - low) / (high - low)
        has_steep_sides = middle < 0.14 and tenth - low > 1e-3 * (median - low) > 0
        if self.heights == "log" or (self.heights == "automatic" and has_steep_sides):
            stretch = np.clip(3 * (high - low) / max(tenth - low, 1e-9 * (high - low)), 20, 1e5)
            return Scale(low, high, "log", stretch), Scale(low, high, "log", stretch)
        return plain, Scale(low, high, "root") if middle < 0.4 else plain

    @property
    def _has_pole(self) -> bool:
        """A narrow well is smooth from one grid point to the next, and a pole is not."""
        jumps = [np.nan_to_num(np.abs(np.diff(self.values, axis=axis))).max() for axis in (0, 1)]
        return bool(max(jumps) > 0.3 * (np.nanmax(self.values) - np.nanmin(self.values)))

    @cached_property
    def contours(self) -> Contours:
        return self.traced(self.scales[1].levels())

    def traced(self, levels: list[float]) -> Contours:
        from contourpy import contour_generator

        if np.isnan(self.values).all():
            return []
        is_left_out = np.isnan(self.values) | _at_jump(self.values) | _at_jump(self.values.T).T
        tracer = contour_generator(*self.axes, np.ma.masked_array(self.values, is_left_out))
        return [(level, [np.asarray(line) for line in tracer.lines(level)]) for level in levels]

    def prepare(self) -> None:
        self.contours  # noqa: B018
