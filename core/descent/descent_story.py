"""Gradient descent on a typed formula, as the shell sees it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..language import _
from ..narration import WORKED_ROWS, Block, Caption, Cell, Formula, Sheet
from ..run import Frame
from ..story import Product
from ..working import FineWorking, lines
from . import descent_captions
from .descent import Step
from .descent_settings import DescentLook, Settings
from .formula_markup import markup
from .formula_parser import parse
from .race_captions import ENDINGS
from .race_settings import NAMES
from .race_story import RaceStory, before_last_move
from .surface import Surface
from .terrain import Area, Terrain
from .update_arithmetic import gradient_place, update


class Descent(RaceStory[Settings]):
    settings_type = Settings
    look_type = DescentLook
    landscape: Surface

    def __init__(self, data: None, settings: Settings) -> None:
        super().__init__(data, settings)
        self.landscape = Surface(settings)
        self.optimizers = settings.made(settings.rates or (), [0.0] * len(self.names))
        ranges = (*settings.x_range, *settings.y_range)
        is_undefined = not np.isfinite(self.landscape.first_value)
        if is_undefined and np.isnan(_terrain(settings.formula, ranges, "automatic").values).all():
            raise InputError(_("The formula has no value anywhere in the range of x and y."))

    # What the picture shows

    @property
    def area(self) -> Area:
        """The range, widened if the start lies outside it."""
        ends = []
        ranges = (self.settings.x_range, self.settings.y_range)
        for (low, high), start in zip(ranges, self.settings.start, strict=True):
            room = 0.08 * (max(high, start) - min(low, start))
            ends += [start - room if start < low else low, start + room if start > high else high]
        return ends[0], ends[1], ends[2], ends[3]

    def terrain(self, look: DescentLook) -> Terrain:
        return _terrain(self.settings.formula, self.area, look.heights)

    def on_map(self, positions: Floats, look: DescentLook) -> Floats:
        return positions

    def rate_range(self, racer: int) -> tuple[float, float]:
        return 1e-4, 10.0

    # The words

    def solo_caption(self, step: Step) -> Caption:
        return descent_captions.caption(step, self.landscape, self.optimizers[0].rate)

    def arithmetic(self, frame: "DescentFrame") -> Sequence[Block]:
        racer, figures = self.racer(frame.look), FineWorking(frame.look.decimals)
        optimizer, walker = self.optimizers[racer], frame.step.walkers[racer]
        expression = self.landscape.expression
        blocks: list[Block] = [Formula(f"f(x, y) = {markup(expression)}")]
        blocks += self.whose_arithmetic(racer)
        gradient = "g = ∇f = (∂f/∂x, ∂f/∂y)"
        if walker.used is None:
            blocks.append(lines(gradient, figures.point(walker.gradient)))
        else:
            before = before_last_move(frame, racer)
            blocks += gradient_place(optimizer, before, figures, "(x, y)")
            probe = figures.point(optimizer.probe(before.state))
            blocks.append(Formula(f"g = ∇f{probe} = {figures.point(walker.used)}"))
            blocks += update(optimizer, before, walker, self.landscape.sign, figures, "(x, y)")
        numbers = markup(expression, dict(zip("xy", map(figures, walker.position), strict=True)))
        blocks.append(lines(f"f = {numbers}", figures(walker.value)))
        return [*blocks, self._worked_table(frame, racer)]

    def _worked_table(self, frame: "DescentFrame", racer: int) -> Sheet:
        last = frame.step.walkers[racer].state.steps
        rows: list[list[Cell]] = []
        for number in range(max(last + 1 - WORKED_ROWS, 0), last + 1):
            walker = frame.run.steps[number].walkers[racer]
            numbers = (*walker.position, walker.value, *walker.gradient)
            rows.append([number, *map(float, numbers)])
        return Sheet(_("The steps"), [_("step"), "x", "y", "f", "∂f/∂x", "∂f/∂y"], rows)

    # The results

    def paths(self, step: Step) -> list[Floats]:
        """For each optimizer, every point up to `step`. A step is too small to hold them."""
        steps = list(islice(self.steps(), step.number + 1))
        return [
            np.array([each.walkers[racer].position for each in steps[: walker.state.steps + 1]])
            for racer, walker in enumerate(step.walkers)
        ]

    def product(self, step: Step) -> Product:
        def make() -> bytes:
            rows = [
                f"{name},{number},{x!r},{y!r}\n"
                for name, path in self.by_name(self.paths(step)).items()
                for number, (x, y) in enumerate(path.tolist())
            ]
            return "".join(["optimizer,step,x,y\n", *rows]).encode()

        return Product(_("Every point of the paths"), ".csv", make)

    def result(self, step: Step) -> dict[str, Any]:
        return {
            "paths": self.by_name(self.paths(step)),
            "values": self.by_name([walker.value for walker in step.walkers]),
            "gradients": self.by_name([walker.gradient for walker in step.walkers]),
        } | self.race_result(step)

    def result_sheet(self, step: Step) -> Sheet:
        rows = [
            [
                NAMES[name],
                *map(float, (*walker.position, walker.value)),
                walker.state.steps,
                ENDINGS[walker.ending] or None,
            ]
            for name, walker in self.by_name(step.walkers).items()
        ]
        return Sheet(_("Optimizers"), [_("optimizer"), "x", "y", "f", _("steps"), _("end")], rows)


DescentFrame = Frame[Descent, Step, DescentLook]


@lru_cache(maxsize=8)
def _terrain(formula: str, area: Area, heights: str) -> Terrain:
    return Terrain(parse(formula).value, area, heights=heights)
