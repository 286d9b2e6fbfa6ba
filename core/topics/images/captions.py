"""The caption of each step."""

from collections.abc import Sequence

from ...text import Caption, Note, _, count, counted, percent, plural, significant, translated
from .algorithm import Reconstructed, Step
from .settings import ImagesLook
from .story import ImagePCA, ImagesFrame, kept_at


def caption(frame: ImagesFrame) -> Caption:
    story, step = frame.story, frame.step
    first = (kept_at(step) or 0) + 1
    if isinstance(step, Reconstructed):
        title, text = _progress(story, step)
        headline = _("{share} explained").format(share=percent(step.share, 1))
        button = _("Step: add component {number}").format(number=first)
    else:
        rows, values = map(count, story.data.pixels.shape)
        text = plural(
            "There are {rows} images. Each is a point in {values} dimensions.",
            len(story.data.pixels),
        )
        title, text = _("The images"), text.format(rows=rows, values=values)
        headline, button = "", _("Step: find the mean")

    def stride_button(key: Step) -> str:
        return _("Step: to component {last}").format(last=kept_at(key))

    return Caption(title, text, headline, button, stride_button, _notes(story, frame.look))


def _notes(story: ImagePCA, look: ImagesLook) -> Sequence[Note]:
    notes = [Note(translated(remark)) for remark in story.data.remarks]
    layout = story.data.layout
    if story.data.is_flat and layout.width != layout.height and look.size is None:
        text = plural(
            "A row of {count} numbers is no square, so the size {size} is a guess.",
            story.data.pixels.shape[1],
        )
        notes.append(Note(text.format(count=count(story.data.pixels.shape[1]), size=layout.size)))
    return notes


def _progress(story: ImagePCA, step: Reconstructed) -> tuple[str, str]:
    """The title and the text."""
    if not step.kept:
        text = _("With no components, each reconstruction is the mean. The error is {error}.")
        return _("The mean image"), text.format(error=significant(step.error, 3))
    ratio, is_last = story.basis.components.ratios[step.kept - 1], step.kept == story.keep
    numbers = {
        "number": count(step.kept),
        "adds": percent(ratio, 1 if ratio >= 0.01 else 2),
        "share": percent(step.share, 1),
        "storage": percent(story.storage(step.kept)),
    }
    if (clean := story.scores.clean_errors) is not None:
        numbers |= {"left": significant(clean[step.kept], 3), "noise": significant(clean[-1], 3)}
        text = _(
            "Compared with the clean images, the reconstructions have the error {left}. "
            "The noisy images have the error {noise}."
        )
    elif not step.error:
        text = _("The explained variance is 100%, so every image is reconstructed exactly.")
    elif is_last:
        text = _("These components explain {share} of the variance, in {storage} of the storage.")
    elif step.kept == 1:
        text = _("The first eigenvector is an image too. It explains {share} of the variance.")
    else:
        text = _("Component {number} adds {adds}, so the explained variance is now {share}.")
    return counted("{count} component", "{count} components", step.kept), text.format(**numbers)
