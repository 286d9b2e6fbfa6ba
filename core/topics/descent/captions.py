"""One sentence for each step on the surface."""

import numpy as np

from ...numerics import Floats
from ...text import Caption, _, count, decimals_for, point, significant
from ...text.optimizers import rate_text
from .race_captions import race_caption, step_title, vector
from .steps import Iterate, Step
from .story import Descent, DescentFrame

_AT_START = {
    "minimum": _("The slope at the start, {place}, is zero: it is already a minimum."),
    "maximum": _("The slope at the start, {place}, is zero: it is a maximum, so nothing moves."),
    "saddle": _("The slope at the start, {place}, is zero: it is a saddle, so nothing moves."),
    "flat": _("The slope at the start, {place}, is {slope}: too flat to show the way."),
    "domain": _(
        "The start, {place}, is outside the domain: f or its slope is undefined there. Move it."
    ),
    "unbounded": _("The start, {place}, is too far out to compute with. Move it."),
}
_AT_END = {
    "minimum": _("The slope has vanished at {place}: a minimum, where f = {value}."),
    "maximum": _("The slope has vanished at {place}: a maximum, where f = {value}."),
    "saddle": _(
        "The slope has vanished at {place}, but at a saddle: f rises one way and falls another."
    ),
    "flat": _(
        "The slope at {place} is only {slope}, so the steps are too small to go on. "
        "This is flat ground, not a peak or a pit."
    ),
    "short": _(
        "The squared step fell under {tolerance} at {place}. "
        "The slope there is still {slope}, so it stopped short."
    ),
    "stalled": _("The steps are too small to change {place}, though the slope there is {slope}."),
    "limit": _("It reached the limit of {steps} steps at {place}, where the slope is {slope}."),
    "diverged": _("The rate, {rate}, is too large: it has overshot to {far}, where f = {value}."),
    "unbounded": _("It diverged, since f has no bound this way: it has reached {value}."),
    "domain": _(
        "The next step leads to {refused}, outside the domain: f or its slope is undefined there."
    ),
}


def caption(frame: DescentFrame) -> Caption:
    return race_caption(frame, _sentence)


def _sentence(story: Descent, step: Step) -> Caption:
    """For one optimizer, or for the common start of several."""
    iterate, before, surface = step.iterates[0], step.before[0], story.objective
    decimals = decimals_for(surface.width, 4)
    facts = {
        "place": point(_denoised(iterate.position, surface.width), decimals),
        "far": vector(iterate.position),
        "refused": "" if iterate.refused is None else vector(iterate.refused),
        "value": significant(iterate.value),
        "was": significant(before.value),
        "slope": significant(np.hypot(*iterate.gradient), 2),
        "gradient": vector(iterate.gradient if iterate.used is None else iterate.used),
        "move": vector(iterate.state.move),
        "rate": rate_text(story.optimizers[0].rate),
        "steps": count(step.number),
        "tolerance": significant(surface.tolerance, 2),
    }
    if iterate.ending == "diverged" and iterate.refused is not None:
        text = _("The rate, {rate}, is too large: the next step would overshoot to {refused}.")
    elif iterate.ending:
        text = (_AT_END if step.number else _AT_START)[iterate.ending]
    elif not step.number:
        text = _("At {place}, f = {value}. The gradient, {gradient}, points straight uphill.")
    else:
        text = _moved(iterate, before, surface.sign)
    return Caption(step_title(step), text.format(**facts))


def _moved(iterate: Iterate, before: Iterate, sign: int) -> str:
    if abs(iterate.value - before.value) <= 1e-12 * abs(before.value):
        return _("The gradient was {gradient}. Moving by {move} leaves f at {value}.")
    if sign * (iterate.value - before.value) > 0:
        return _("The move, {move}, overshoots to {place}: f goes from {was} to {value}.")
    if sign > 0:
        return _("The gradient was {gradient}. Moving by {move} lowers f to {value}.")
    return _("The gradient was {gradient}. Moving by {move} raises f to {value}.")


def _denoised(position: Floats, width: float) -> Floats:
    """What is zero to within the stopping rule reads 0, and not 4.12 × 10⁻⁷."""
    return np.where(np.abs(position) < width * 1e-5, 0.0, position)
