"""What the class is asked to predict."""

import math

from ...engine.pacing import on_stride
from ...text import NumberQuestion, Question, _, count, ngettext, percent, significant
from .algorithm import Reconstructed
from .story import ImagesFrame


def question(frame: ImagesFrame) -> Question:
    story, step = frame.story, frame.step
    errors = story.basis.errors
    if not isinstance(step, Reconstructed):
        low, high = (significant(each, 3) for each in story.data.shown_range)
        prompt = _("Pixels go from {low} to {high}. How far is a typical pixel from its mean?")
        reason = _("That is the square root of the mean squared error, {error}.")
        return NumberQuestion(
            prompt=prompt.format(low=low, high=high),
            reason=reason.format(error=significant(errors[0], 3)),
            answer=math.sqrt(errors[0]),
            tolerance=0.2 * math.sqrt(errors[0]),
        )
    kept = next(n for n in range(step.kept + 1, story.keep + 1) if on_stride(n) or n == story.keep)
    share = float(1 - errors[kept] / errors[0])
    prompt = ngettext(
        "What percentage of the variance will {count} component explain?",
        "What percentage of the variance will {count} components explain?",
        kept,
    )
    if step.kept:
        reason = _("{gain} is added to {before}. No component adds more than the one before it.")
    else:
        reason = _("It explains {gain}. No other direction explains more.")
    gain = share - step.share
    return NumberQuestion(
        prompt=prompt.format(count=count(kept)),
        reason=reason.format(gain=percent(gain, 1), before=percent(step.share, 1)),
        answer=100 * share,
        tolerance=max(25 * gain, 0.5),
        reveals=kept + 1,
    )
