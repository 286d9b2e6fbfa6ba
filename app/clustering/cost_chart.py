"""The cost of k-means at each step so far."""

from collections.abc import Sequence

import numpy as np

from mlsteps.core.language import _

from ..plots.chart import Chart
from ..plots.sketch import CENTERED
from ..theme import Theme

_FEWEST_STEPS = 8  # The chart leaves room for this many, so that it does not jump at first.


class CostChart(Chart):
    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(theme, name, height=90)
        self._costs: Sequence[float] | None = None

    def show_costs(self, costs: Sequence[float]) -> None:
        if costs == self._costs:
            return
        self._costs, plane = costs, self.plane
        last = max(len(costs), _FEWEST_STEPS) - 1
        top = max(costs, default=0) or 1
        plane.over.clear()
        plane.show_area([(0, 0), (last, top)], padding=0.08)
        if costs:
            plane.over.line([(0, 0), (last, 0)], self.theme.rule, 1)
            self.curve(np.arange(len(costs)), costs)
        else:
            text, muted = _("It starts with the first assignment."), self.theme.muted
            plane.over.label((last / 2, top / 2), text, muted, sides=CENTERED, size=13, bold=False)
