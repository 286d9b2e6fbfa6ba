"""What a step has found: for JSON, the command line and exports."""

from typing import Any

from ...engine import ExtraFile
from ...text import ResultTable, _
from ...text.optimizers import OPTIMIZER_NAMES
from .race_captions import ENDINGS
from .steps import Step
from .story import Descent


def values(story: Descent, step: Step) -> dict[str, Any]:
    return {
        "paths": story.by_name(story.paths(step)),
        "values": story.by_name([iterate.value for iterate in step.iterates]),
        "gradients": story.by_name([iterate.gradient for iterate in step.iterates]),
    } | story.race_result(step)


def table(story: Descent, step: Step) -> ResultTable:
    rows = [
        [
            OPTIMIZER_NAMES[name],
            *map(float, (*iterate.position, iterate.value)),
            iterate.state.steps,
            ENDINGS[iterate.ending] or None,
        ]
        for name, iterate in story.by_name(step.iterates).items()
    ]
    return ResultTable(_("Optimizers"), [_("optimizer"), "x", "y", "f", _("steps"), _("end")], rows)


def file(story: Descent, step: Step) -> ExtraFile:
    def make() -> bytes:
        rows = [
            f"{name},{number},{x!r},{y!r}\n"
            for name, path in story.by_name(story.paths(step)).items()
            for number, (x, y) in enumerate(path.tolist())
        ]
        return "".join(["optimizer,step,x,y\n", *rows]).encode()

    return ExtraFile(_("Every point of the paths"), ".csv", make)
