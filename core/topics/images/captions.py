"""The captions of the PCA of images, and what the class is asked to predict."""

import math
from typing import TYPE_CHECKING

from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count, percent, significant
from ...text.questions import NumberQuestion, Question
from .algorithm import Rebuilt, Step

if TYPE_CHECKING:
    from .story import ImagePCA


def caption(story: "ImagePCA", step: Step) -> Caption:
    rows, values = map(count, story.data.pixels.shape)
    if not isinstance(step, Rebuilt):
        text = _("Each of the {rows} images is a row of {values} numbers. What do they share?")
        return Caption(_("The images"), text.format(rows=rows, values=values))
    if not step.kept:
        text = _("With no components, every image is rebuilt as the mean. The error is {error}.")
        return Caption(_("The mean image"), text.format(error=significant(step.error, 3)))
    title = ngettext("{count} component", "{count} components", step.kept)
    return Caption(title.format(count=count(step.kept)), _progress(story, step))


def _progress(story: "ImagePCA", step: Rebuilt) -> str:
    ratio, is_last = story.basis.components.ratios[step.kept - 1], step.kept == story.keep
    numbers = {
        "number": count(step.kept),
        "adds": percent(ratio, 1 if ratio >= 0.01 else 2),
        "share": percent(step.share, 1),
        "error": significant(step.error, 3),
        "storage": percent(story.storage(step.kept)),
    }
    if story.data.clean is not None and (clean := story.clean_errors) is not None:
        numbers |= {"left": significant(clean[step.kept], 3), "noise": significant(clean[-1], 3)}
        if is_last:
            text = _(
                "That is all we keep. Against clean images the error is {left}; it was {noise}."
            )
        else:
            text = _("Against clean images the error is now {left}; the noisy ones have {noise}.")
    elif not step.error:
        text = _("All the variance is kept, so every image comes back exactly.")
    elif is_last:
        text = _("That is all we keep: {share} of the variance, in {storage} of the storage.")
    elif step.kept == 1:
        text = _("The pattern along which the images differ most holds {share} of the variance.")
    else:
        text = _("Component {number} adds {adds}, so {share} of the variance is kept.")
    if step.error and not is_last and story.data.clean is None:
        text += " " + _("The error falls to {error}.")
    return text.format(**numbers)


def question(story: "ImagePCA", step: Step) -> Question:
    errors = story.basis.errors
    if not isinstance(step, Rebuilt):
        low, high = (significant(each, 3) for each in story.data.shown_range)
        prompt = _("Pixels run from {low} to {high}. How far is a typical one from the mean image?")
        reason = _("That is the square root of the mean squared error, {error}.")
        return NumberQuestion(
            prompt=prompt.format(low=low, high=high),
            reason=reason.format(error=significant(errors[0], 3)),
            answer=math.sqrt(errors[0]),
            tolerance=0.2 * math.sqrt(errors[0]),
        )
    kept = story.next_kept(step.kept)
    share = float(1 - errors[kept] / errors[0])
    prompt = ngettext(
        "What percentage of the variance will {count} component keep?",
        "What percentage of the variance will {count} components keep?",
        kept,
    )
    if step.kept:
        reason = _("{gain} is added to {before}. No component adds more than the one before it.")
    else:
        reason = _("No other single pattern holds more than its {gain}.")
    gain = share - step.share
    return NumberQuestion(
        prompt=prompt.format(count=count(kept)),
        reason=reason.format(gain=percent(gain, 1), before=percent(step.share, 1)),
        answer=100 * share,
        tolerance=max(25 * gain, 0.5),
        reveals=kept + 1,
    )
