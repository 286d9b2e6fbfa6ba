"""Gradient descent on a typed formula, as the shell sees it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from ...engine.run import Frame
from ...engine.story import ExtraFile
from ...numerics.arrays import Floats
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, ResultTable
from ...text.captions import Caption
from ...text.errors import InputError
from ...text.formulas import FineFormulaWriter, lines
from ...text.language import _
from ...text.optimizers import OPTIMIZER_NAMES, gradient_place, update
from . import captions
from .algorithm import Step
from .formula_markup import markup
from .formula_parser import parse
from .height_grid import Area, HeightGrid
from .race_captions import ENDINGS
from .race_story import RaceStory, before_last_move
from .settings import DescentLook, Settings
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

    def height_grid(self, look: DescentLook) -> HeightGrid:
        return _height_grid(self.settings.formula, self.area, look.heights)

    def on_map(self, positions: Floats, look: DescentLook) -> Floats:
        return positions

    def rate_range(self, followed: int) -> tuple[float, float]:
        return 1e-4, 10.0

    # The words

    def solo_caption(self, step: Step) -> Caption:
        return captions.caption(step, self.objective, self.optimizers[0].rate)

    def arithmetic(self, frame: "DescentFrame") -> Sequence[Block]:
        followed, figures = self.followed(frame.look), FineFormulaWriter(frame.look.decimals)
        optimizer, iterate = self.optimizers[followed], frame.step.iterates[followed]
        expression = self.objective.expression
        blocks: list[Block] = [Formula(f"f(x, y) = {markup(expression)}")]
        blocks += self.whose_arithmetic(followed)
        gradient = "g = ∇f = (∂f/∂x, ∂f/∂y)"
        if iterate.used is None:
            blocks.append(lines(gradient, figures.point(iterate.gradient)))
        else:
            before = before_last_move(frame, followed)
            blocks += gradient_place(optimizer, before.state, figures, "(x, y)")
            probe = figures.point(optimizer.probe(before.state))
            blocks.append(Formula(f"g = ∇f{probe} = {figures.point(iterate.used)}"))
            blocks += update(
                optimizer,
                before.state,
                iterate.state,
                iterate.used,
                self.objective.sign,
                figures,
                "(x, y)",
            )
        numbers = markup(expression, dict(zip("xy", map(figures, iterate.position), strict=True)))
        blocks.append(lines(f"f = {numbers}", figures(iterate.value)))
        return [*blocks, self._worked_table(frame, followed)]

    def _worked_table(self, frame: "DescentFrame", followed: int) -> ResultTable:
        last = frame.step.iterates[followed].state.steps
        rows: list[list[Cell]] = []
        for number in range(max(last + 1 - WORKED_ROWS, 0), last + 1):
            iterate = frame.run.steps[number].iterates[followed]
            numbers = (*iterate.position, iterate.value, *iterate.gradient)
            rows.append([number, *map(float, numbers)])
        return ResultTable(_("The steps"), [_("step"), "x", "y", "f", "∂f/∂x", "∂f/∂y"], rows)

    # The results

    def paths(self, step: Step) -> list[Floats]:
        """For each optimizer, every point up to `step`. A step is too small to hold them."""
        steps = list(islice(self.steps(), step.number + 1))
        return [
            np.array(
                [each.iterates[followed].position for each in steps[: iterate.state.steps + 1]]
            )
            for followed, iterate in enumerate(step.iterates)
        ]

    def product(self, step: Step) -> ExtraFile:
        def make() -> bytes:
            rows = [
                f"{name},{number},{x!r},{y!r}\n"
                for name, path in self.by_name(self.paths(step)).items()
                for number, (x, y) in enumerate(path.tolist())
            ]
            return "".join(["optimizer,step,x,y\n", *rows]).encode()

        return ExtraFile(_("Every point of the paths"), ".csv", make)

    def result(self, step: Step) -> dict[str, Any]:
        return {
            "paths": self.by_name(self.paths(step)),
            "values": self.by_name([iterate.value for iterate in step.iterates]),
            "gradients": self.by_name([iterate.gradient for iterate in step.iterates]),
        } | self.race_result(step)

    def result_table(self, step: Step) -> ResultTable:
        rows = [
            [
                OPTIMIZER_NAMES[name],
                *map(float, (*iterate.position, iterate.value)),
                iterate.state.steps,
                ENDINGS[iterate.ending] or None,
            ]
            for name, iterate in self.by_name(step.iterates).items()
        ]
        return ResultTable(
            _("Optimizers"), [_("optimizer"), "x", "y", "f", _("steps"), _("end")], rows
        )


DescentFrame = Frame[Descent, Step, DescentLook]


@lru_cache(maxsize=8)
def _height_grid(formula: str, area: Area, heights: str) -> HeightGrid:
    return HeightGrid(parse(formula).value, area, heights=heights)
