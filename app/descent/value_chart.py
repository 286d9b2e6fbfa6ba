"""The chart of each optimizer's value against its steps."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from mlsteps.core.descent.race_story import RaceStory, Trail
from mlsteps.core.language import _

from ..plots.axes import Axis
from ..plots.chart import Chart
from ..plots.paths import Path, Paths
from ..theme import Theme
from .optimizer_key import marker_of

_FEWEST_STEPS = 8  # The chart leaves room for this many, so that it does not jump at first.


class ValueChart(Chart):
    def __init__(self, theme: Theme, height: int, titles: tuple[str, str] = ("", "")) -> None:
        super().__init__(theme, _("The value at each step"), height)
        self.plane.set_axes(Axis(titles[0], whole=True), Axis(titles[1]))
        self.curves = self.plane.add_layer(Paths, height=1)
        self.curves.is_small = True

    def show_trails(self, story: RaceStory[Any], trails: Sequence[Trail]) -> None:
        """A curve that diverges leaves the chart, so that it does not flatten the others."""
        if self.isHidden():
            return
        paths = [
            Path(np.column_stack([trail.numbers, trail.values]), marker_of(self.theme, name))
            for name, trail in zip(story.names, trails, strict=True)
            if np.isfinite(trail.values).all()
        ]
        values = [path.points[:, 1] for path in paths] or [np.zeros(1)]
        first, sign = values[0][0], story.landscape.sign
        gain = max((sign * (first - each)).max() for each in values)
        loss = max((sign * (each - first)).max() for each in values)
        if not gain and not loss:
            gain = abs(first) / 2
        if len(values) > 1 and gain > 0:
            loss = min(loss, 2 * gain)
        last = max(_FEWEST_STEPS, *(trail.numbers[-1] for trail in trails))
        has_ended = all(trail.has_ended for trail in trails)
        gain, loss = _leap(gain, 1.25), _leap(loss, 1.25)
        last = last if has_ended else _leap(last, 3)
        room = 0.07 * (gain + loss)  # For the markers, since the chart is low.
        corners = [(0, first - sign * (gain + room)), (last, first + sign * (loss + room))]
        self.plane.show_area(corners, padding=0.04)
        self.curves.show_paths(paths)


def _leap(size: float, factor: float) -> float:
    """The next power of `factor`, so that the axes mostly hold still from step to step."""
    return factor ** math.ceil(math.log(size, factor) - 1e-9) if 1e-300 < size < 1e300 else size
