"""Words that both topics use: for how a walk ended, and for a race."""

from collections.abc import Iterable, Sequence

from ..language import _
from ..narration import Caption
from ..notation import count, in_parentheses, number, significant
from .descent import Ending, Step, Walker
from .race_settings import NAMES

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


def rate_text(rate: float) -> str:
    """To four digits however small it is, since the fourth can decide whether a run diverges."""
    digits, power = f"{rate:.3e}".split("e")
    if -5 <= int(power) < 12:
        return number(rate, max(3 - int(power), 0))
    return number(float(digits), 3) + number(float(f"1e{power}")).removeprefix("1")


def step_title(step: Step) -> str:
    ending = step.walkers[0].ending if len(step.walkers) == 1 else None
    if not step.number:
        return _("Start")
    title = _("Step {number} · {ending}") if ending else _("Step {number}")
    return title.format(number=count(step.number), ending=ENDINGS[ending].capitalize())


def race_caption(step: Step, names: Sequence[str], leader: int, symbol: str) -> Caption:
    """For several optimizers, once they are under way."""
    ended = sorted(
        (walker.state.steps, at) for at, walker in enumerate(step.walkers) if walker.ending
    )
    reports = [_report(NAMES[names[at]], step.walkers[at]) for _steps, at in ended]
    if len(ended) == len(names):
        return Caption(_("Finish"), "; ".join(reports) + ".")
    lead = _("{optimizer} leads, with {symbol} = {value}.").format(
        optimizer=NAMES[names[leader]], symbol=symbol, value=significant(step.walkers[leader].value)
    )
    return Caption(step_title(step), f"{lead} {'; '.join(reports)}." if reports else lead)


def _report(optimizer: str, walker: Walker) -> str:
    text = _("{optimizer}: {ending} at step {number}")
    if walker.ending == "limit":
        text = _("{optimizer}: still moving at the limit of {number}")
    return text.format(
        optimizer=optimizer, ending=ENDINGS[walker.ending], number=count(walker.state.steps)
    )
