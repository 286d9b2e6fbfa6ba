"""Words that descent and regression share: for how a descent ended, and for a race."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ...text import Block, Caption, Prose, _, count, in_parentheses, significant
from ...text.optimizers import OPTIMIZER_NAMES
from .race_story import RaceFrame, RaceStory
from .steps import Ending, Iterate, Step

ENDINGS: dict[Ending | None, str] = {
    None: "",
    "minimum": _("minimum"),
    "maximum": _("maximum"),
    "saddle": _("saddle"),
    "flat": _("plateau"),
    "short": _("stopped short"),
    "stalled": _("stalled"),
    "limit": _("step limit"),
    "diverged": _("diverged"),
    "unbounded": _("unbounded"),
    "domain": _("left the domain"),
}


def vector(values: Iterable[float], digits: int = 3, most: int = 5) -> str:
    """Each entry to its own significant digits, since they may differ greatly in size."""
    return in_parentheses((significant(each, digits) for each in values), most)


def step_title(step: Step) -> str:
    ending = step.iterates[0].ending if len(step.iterates) == 1 else None
    if not step.number:
        return _("Start")
    title = _("Step {number} · {ending}") if ending else _("Step {number}")
    return title.format(number=count(step.number), ending=ENDINGS[ending].capitalize())


def _standings(step: Step, names: Sequence[str], leader: int, symbol: str) -> Caption:
    """For several optimizers, once they are under way."""
    ended = sorted(
        (iterate.state.steps, at) for at, iterate in enumerate(step.iterates) if iterate.ending
    )
    reports = [_report(OPTIMIZER_NAMES[names[at]], step.iterates[at]) for _steps, at in ended]
    if len(ended) == len(names):
        return Caption(_("Finish"), "; ".join(reports) + ".")
    lead = _("{optimizer} leads, with {symbol} = {value}.").format(
        optimizer=OPTIMIZER_NAMES[names[leader]],
        symbol=symbol,
        value=significant(step.iterates[leader].value),
    )
    return Caption(step_title(step), f"{lead} {'; '.join(reports)}." if reports else lead)


def _report(optimizer: str, iterate: Iterate) -> str:
    text = _("{optimizer}: {ending} at step {number}")
    if iterate.ending == "limit":
        text = _("{optimizer}: still moving at the limit of {number}")
    return text.format(
        optimizer=optimizer, ending=ENDINGS[iterate.ending], number=count(iterate.state.steps)
    )


def race_caption(frame: RaceFrame, single: Callable[[Any, Step], Caption]) -> Caption:
    """`single(story, step)` is the caption for one optimizer, or for the start of a race."""
    story, step = frame.story, frame.step
    scores = [story.objective.sign * iterate.value for iterate in step.iterates]
    leader = int(np.nan_to_num(scores, nan=np.inf).argmin())
    is_race, best = len(story.names) > 1 and step.number, step.iterates[leader]
    words = _standings(step, story.names, leader, story.symbol) if is_race else single(story, step)
    return words._replace(
        headline=ENDINGS[best.ending] or f"{story.symbol} = {significant(best.value, 3)}",
        button=_("Step: go downhill") if story.objective.sign > 0 else _("Step: go uphill"),
    )


def whose_arithmetic(story: RaceStory[Any], followed: int) -> list[Block]:
    text = _("This is {optimizer}. Click another in the table to follow that one.")
    name = OPTIMIZER_NAMES[story.names[followed]]
    return [Prose(text.format(optimizer=name))] * (len(story.names) > 1)
