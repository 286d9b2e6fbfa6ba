"""The caption of each step."""

from collections.abc import Sequence

from ...text import Caption, Note, _, count, ngettext, percent, significant
from .algorithm import Rebuilt, Step
from .settings import ImagesLook
from .story import ImagePCA, ImagesFrame, kept_at


def caption(frame: ImagesFrame) -> Caption:
    story, step = frame.story, frame.step
    first = (kept_at(step) or 0) + 1
    if isinstance(step, Rebuilt):
        title, text = _progress(story, step)
        headline = _("{share} of the variance").format(share=percent(step.share, 1))
        button = _("Step: add component {number}").format(number=first)
    else:
        rows, values = map(count, story.data.pixels.shape)
        text = _("Each of the {rows} images is a row of {values} numbers. What do they share?")
        title, text = _("The images"), text.format(rows=rows, values=values)
        headline, button = "", _("Step: find the mean")

    def stride_button(key: Step) -> str:
        return _("Step: add {first} to {last}").format(first=first, last=kept_at(key))

    return Caption(title, text, headline, button, stride_button, _notes(story, frame.look))


def _notes(story: ImagePCA, look: ImagesLook) -> Sequence[Note]:
    notes = [Note(remark) for remark in story.data.remarks]
    layout = story.data.layout
    if story.data.is_flat and layout.width != layout.height and look.size is None:
        text = _("A row of {count} numbers is no square, so the size {size} is a guess.")
        notes.append(Note(text.format(count=count(story.data.pixels.shape[1]), size=layout.size)))
    return notes


def _progress(story: ImagePCA, step: Rebuilt) -> tuple[str, str]:
    """The title and the text."""
    if not step.kept:
        text = _("With no components, every image is rebuilt as the mean. The error is {error}.")
        return _("The mean image"), text.format(error=significant(step.error, 3))
    ratio, is_last = story.basis.components.ratios[step.kept - 1], step.kept == story.keep
    numbers = {
        "number": count(step.kept),
        "adds": percent(ratio, 1 if ratio >= 0.01 else 2),
        "share": percent(step.share, 1),
        "error": significant(step.error, 3),
        "storage": percent(story.storage(step.kept)),
    }
    if (clean := story.scores.clean_errors) is not None:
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
    title = ngettext("{count} component", "{count} components", step.kept)
    return title.format(count=count(step.kept)), text.format(**numbers)
