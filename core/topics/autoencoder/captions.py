"""The caption of each step."""

from collections.abc import Sequence

from ...text import Caption, Note, _, count, fixed, ngettext, number, percent, significant
from .measures import CLOSE_ANGLE
from .settings import AutoencoderLook
from .steps import Step
from .story import Autoencoder, AutoencoderFrame

_TITLES = {
    "running": _("Update {number}"),
    "done": _("Update {number} · Done"),
    "limit": _("Update {number} · Stopped"),
    "diverged": _("Update {number} · Diverged"),
}


def caption(frame: AutoencoderFrame) -> Caption:
    story, step = frame.story, frame.step
    title = _TITLES[step.status] if step.updates else _("Start")
    headline = _("loss {loss}").format(loss=significant(step.measures.loss, 3))
    strides = (stop - step.updates for stop in story.plan.stops if stop > step.updates)
    return Caption(
        title.format(number=count(step.updates)),
        _text(story, step),
        headline=_("diverged") if step.status == "diverged" else headline,
        button=_training(next(strides, 1)),
        stride_button=lambda key: _training(key.updates - step.updates),
        notes=_notes(story, frame.look),
    )


def _notes(story: Autoencoder, look: AutoencoderLook) -> Sequence[Note]:
    notes = story.features.scale_notes()
    shown, rows = len(story.shown_rows), len(story.inputs.rows)
    if shown < rows:
        text = _("Training uses all {rows} rows. A random {shown} are drawn and measured.")
        if story.plan.is_linear:
            text = _("Training uses all {rows} rows. A random {shown} are drawn.")
        notes.append(Note(text.format(rows=count(rows), shown=count(shown))))
    if look.code is not None and len(look.code) != story.code_size:
        text = ngettext(
            "A code here has {count} number, so the one set by hand is not decoded.",
            "A code here has {count} numbers, so the one set by hand is not decoded.",
            story.code_size,
        )
        notes.append(Note(text.format(count=story.code_size), _("Forget it"), look={"code": None}))
    return notes


def _text(story: Autoencoder, step: Step) -> str:
    measures = step.measures
    if step.updates == 0:
        text = _start(story)
    elif step.status == "diverged":
        text = _(
            "The loss blew up: a rate of {rate} is too large. The last sound weights are shown."
        )
    elif story.plan.is_linear:
        text = _of_linear(story, step)
    elif step.status == "done":
        text = _("All updates are made.") + " " + _progress(story, step)
    else:
        text = _progress(story, step)
    return text.format(
        columns=count(len(story.columns)),
        size=story.code_size,
        rate=significant(story.plan.optimizer.rate, 3),
        close=number(CLOSE_ANGLE),
        angle=degrees(measures.angle or 0),
        loss=significant(measures.loss, 3),
        penalty=significant(measures.penalty, 3),
        active=number(measures.active or 0, 1),
        ratio=percent(measures.squared_error / (story.evaluator.noise_error or 1)),
        kept=percent(story.kept(step), 1),
        pca=percent(story.pca_kept, 1),
    )


def degrees(angle: float) -> str:
    return f"{fixed(round(angle, 2), 1 if angle >= 1 else 2)}°"


def _start(story: Autoencoder) -> str:
    if story.plan.is_linear:
        return _("The weights are random, so the decoder’s subspace lies {angle} from PCA’s.")
    if story.variant == "denoising":
        return _(
            "The weights are random. The network sees noisy rows, and must give the true ones."
        )
    if story.variant == "sparse":
        return _("The weights are random, and on average {active} of the {size} units are active.")
    if story.variant == "variational":
        return _("The weights are random. Each row is encoded as a Gaussian, not as one point.")
    return ngettext(
        "The weights are random. The network must learn to pass {columns} columns "
        "through a code of {size} number.",
        "The weights are random. The network must learn to pass {columns} columns "
        "through a code of {size} numbers.",
        story.code_size,
    )


def _of_linear(story: Autoencoder, step: Step) -> str:
    if step.status == "done":
        text = _("It is within {close}° of PCA’s subspace, and keeps what PCA keeps: {pca}.")
    elif step.status == "limit" and story.kept(step) <= 0:
        text = _("The updates ran out {angle} from PCA’s subspace, with the copy still poor.")
    elif step.status == "limit":
        text = _("The updates ran out {angle} from PCA’s subspace. It keeps {kept}, and PCA {pca}.")
    elif story.kept(step) <= 0:
        text = _("The subspace is {angle} from PCA’s. The loss is {loss}, and the copy still poor.")
    else:
        text = _(
            "The subspace is {angle} from PCA’s. It keeps {kept} of the variance, and PCA {pca}."
        )
    return text


def _progress(story: Autoencoder, step: Step) -> str:
    measures, kept, noise = step.measures, story.kept(step), story.evaluator.noise_error
    if kept <= 0:
        text = _("The weights move against the gradient. The loss is {loss}: still a poor copy.")
        if step.status == "done":
            text = _("The loss is {loss}, and the copy still poor.")
    elif story.variant == "denoising" and measures.squared_error < noise:
        text = _("The cleaned rows have {ratio} of the squared error that the noisy ones have.")
    elif story.variant == "denoising":
        text = _(
            "It rebuilds {kept} of the variance, but is no nearer to the truth than its input."
        )
    elif story.variant == "sparse":
        text = _(
            "On average {active} of the {size} units are active, and keep {kept} of the variance."
        )
    elif story.variant == "variational":
        text = _(
            "It rebuilds {kept} of the variance, and pays {penalty} for straying from N(0,\u00a0I)."
        )
    else:
        text = _("It rebuilds {kept} of the variance. PCA, which cannot bend, rebuilds {pca}.")
    return text


def _training(updates: int) -> str:
    if updates == 1:
        return _("Step: update the weights")
    return _("Step: {count} updates").format(count=count(updates))
