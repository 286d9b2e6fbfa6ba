"""The numbers of this topic on given data, with given settings."""

from functools import lru_cache
from itertools import islice

import numpy as np

from ...engine import Frame
from ...numerics import Floats
from ...text import InputError, _
from .formula_parser import parse
from .height_grid import Area, HeightGrid
from .race_story import RaceStory
from .settings import DescentLook, Settings
from .steps import Step
from .surface import Surface


class Descent(RaceStory[Settings]):
    settings_type = Settings
    look_type = DescentLook
    objective: Surface

    def __init__(self, data: None, settings: Settings) -> None:
        super().__init__(data, settings)
        self.objective = Surface(settings)
        self.optimizers = settings.made(settings.rates or (), [0.0] * len(self.names))
        ranges = (*settings.x_range, *settings.y_range)
        is_undefined = not np.isfinite(self.objective.first_value)
        if (
            is_undefined
            and np.isnan(_height_grid(settings.formula, ranges, "automatic").values).all()
        ):
            raise InputError(_("The formula has no value anywhere in the range of x and y."))

    @property
    def area(self) -> Area:
        """The range, widened if the start lies outside it."""
        ends = []
        ranges = (self.settings.x_range, self.settings.y_range)
        for (low, high), start in zip(ranges, self.settings.start, strict=True):
            room = 0.08 * (max(high, start) - min(low, start))
            ends += [start - room if start < low else low, start + room if start > high else high]
        return ends[0], ends[1], ends[2], ends[3]

    def height_grid(self, look: DescentLook) -> HeightGrid:
        return _height_grid(self.settings.formula, self.area, look.heights)

    def on_map(self, positions: Floats, look: DescentLook) -> Floats:
        return positions

    def rate_range(self, followed: int) -> tuple[float, float]:
        return 1e-4, 10.0

    def paths(self, step: Step) -> list[Floats]:
        """For each optimizer, every point up to `step`. A step is too small to hold them."""
        steps = list(islice(self.steps(), step.number + 1))
        return [
            np.array(
                [each.iterates[followed].position for each in steps[: iterate.state.steps + 1]]
            )
            for followed, iterate in enumerate(step.iterates)
        ]


DescentFrame = Frame[Descent, Step, DescentLook]


@lru_cache(maxsize=8)
def _height_grid(formula: str, area: Area, heights: str) -> HeightGrid:
    return HeightGrid(parse(formula).value, area, heights=heights)
