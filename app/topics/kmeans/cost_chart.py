"""What a run improves, such as the cost of k-means, at each step so far."""

from collections.abc import Sequence

import numpy as np

from mlsteps.core.text.language import _

from ...plots.chart import Chart
from ...plots.sketch import CENTERED
from ...theme import Theme

_FEWEST_STEPS = 8  # The chart leaves room for this many, so that it does not jump at first.


class CostChart(Chart):
    def __init__(self, theme: Theme, name: str, waiting: str = "", from_zero: bool = True) -> None:
        """`waiting` is shown until there is a value."""
        super().__init__(theme, name, height=90)
        self._waiting = waiting or _("It starts with the first assignment.")
        self._from_zero = from_zero
        self._costs: Sequence[float] | None = None

    def show_costs(self, costs: Sequence[float]) -> None:
        if costs == self._costs:
            return
        self._costs, plane = costs, self.plane
        last = max(len(costs), _FEWEST_STEPS) - 1
        plane.over.clear()
        if not costs:
            plane.show_area([(-1, -1), (1, 1)])
            muted = self.theme.muted
            plane.over.label((0, 0), self._waiting, muted, sides=CENTERED, size=13, bold=False)
            return
        low, high = (0, max(costs) or 1) if self._from_zero else (min(costs), max(costs))
        plane.show_area([(0, low), (last, high)], padding=0.08)
        if self._from_zero:
            plane.over.line([(0, 0), (last, 0)], self.theme.rule, 1)
        self.curve(np.arange(len(costs)), costs)
