"""A chart of a quantity that falls while an optimizer works."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.text.numbers import count

from ..theme import Theme, faded
from .axes import Axis
from .chart import Chart

_ZERO = -0.4  # Where 0 stands on a logarithmic axis.
_DECADES = Axis(whole=True, text=lambda power: count(round(10**power)))


class ProgressChart(Chart):
    def __init__(self, theme: Theme, name: str, log: bool = False, height: int = 120) -> None:
        """With `log`, every tenfold of the moves gets the same room."""
        super().__init__(theme, name, height)
        self._log = log
        self.plane.set_axes(_DECADES if log else Axis(whole=True), Axis())

    def show_progress(
        self,
        moves: Sequence[int],
        values: Sequence[float],
        last: int,
        floor: float = 0,
        name: str = "",
    ) -> None:
        """`values` after so many `moves`, of at most `last`, on an axis from `floor` up."""
        across = [self._across(each) for each in moves]
        self.plane.under.clear()
        self.plane.over.clear()
        top = max(values) if max(values) > floor else floor + 1
        self.plane.show_area([(across[0], floor), (self._across(last), top)], padding=0.09)
        self.curve(across, values)
        if name:
            left, right, bottom, ceiling = self.plane.shown.area
            is_in_the_way = across[-1] > (left + right) / 2 and values[-1] > 0.3 * floor + 0.7 * top
            y, up = (bottom, 1) if is_in_the_way else (ceiling, -1)
            self._write((right, y), name, [(-1, up)])

    def level(self, value: float, name: str) -> None:
        """A value to compare with."""
        left, right = self.plane.shown.area[:2]
        self.plane.under.line([(left, value), (right, value)], self.theme.muted, 1, "dashed")
        self._write((left, value), name, [(1, 1), (1, -1)])

    def phase(self, until: int, *names: str) -> None:
        """Shade the first moves, and write the first of `names` that has room."""
        left, _right, bottom, top = self.plane.shown.area
        corners = np.array([(left, bottom), (left, top), (until, top), (until, bottom)])
        self.plane.under.polygon(corners, faded(self.theme.accent, 0.1))
        for name in names:
            self._write((until, top), f"← {name}", [(1, -1)])

    def _write(self, at: ArrayLike, text: str, sides: list[tuple[int, int]]) -> None:
        muted = self.theme.muted
        self.plane.over.label(at, text, muted, sides=sides, gap=1, size=12, bold=False)

    def _across(self, moves: int) -> float:
        return moves if not self._log else math.log10(moves) if moves else _ZERO
