"""The chart of each optimizer's value against its steps."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from mlsteps.core.engine.marks.axis import Axis
from mlsteps.core.text import _
from mlsteps.core.topics.descent.picture import optimizer_marker
from mlsteps.core.topics.descent.race_story import RaceStory
from mlsteps.core.topics.descent.trajectories import Trajectory

from ...plots.chart import ChartCard
from ...plots.paths import Path, Paths
from ...plots.plane import Plane
from ...theme import Theme

_FEWEST_STEPS = 8  # The chart leaves room for this many, so that it does not jump at first.


class ValueChart(ChartCard):
    def __init__(self, theme: Theme, height: int, titles: tuple[str, str] = ("", "")) -> None:
        plane = Plane(
            theme, _("The value at each step"), zooms=False, equal=False, grid=False, small=True
        )
        super().__init__(plane, height)
        self.plane.set_axes(Axis(titles[0], whole=True), Axis(titles[1]))
        self.curves = self.plane.add_layer(Paths, height=1)
        self.curves.is_small = True

    def show_trajectories(self, story: RaceStory[Any], trajectories: Sequence[Trajectory]) -> None:
        """A curve that diverges leaves the chart, so that it does not flatten the others."""
        if self.isHidden():
            return
        paths = [
            Path(np.column_stack([trajectory.numbers, trajectory.values]), optimizer_marker(name))
            for name, trajectory in zip(story.names, trajectories, strict=True)
            if np.isfinite(trajectory.values).all()
        ]
        values = [path.points[:, 1] for path in paths] or [np.zeros(1)]
        first, sign = values[0][0], story.objective.sign
        gain = max((sign * (first - each)).max() for each in values)
        loss = max((sign * (each - first)).max() for each in values)
        if not gain and not loss:
            gain = abs(first) / 2
        if len(values) > 1 and gain > 0:
            loss = min(loss, 2 * gain)
        last = max(_FEWEST_STEPS, *(trajectory.numbers[-1] for trajectory in trajectories))
        has_ended = all(trajectory.has_ended for trajectory in trajectories)
        gain, loss = _next_power(gain, 1.25), _next_power(loss, 1.25)
        last = last if has_ended else _next_power(last, 3)
        room = 0.07 * (gain + loss)  # For the markers, since the chart is low.
        corners = [(0, first - sign * (gain + room)), (last, first + sign * (loss + room))]
        self.plane.show_area(corners, padding=0.04)
        self.curves.show_paths(paths)


def _next_power(size: float, factor: float) -> float:
    """The next power of `factor`, so that the axes seldom change from step to step."""
    return factor ** math.ceil(math.log(size, factor) - 1e-9) if 1e-300 < size < 1e300 else size
