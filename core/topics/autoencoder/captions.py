"""The caption of each step."""

from collections.abc import Sequence

from ...text import Caption, Note, _, count, counted, fixed, ngettext, number, percent, significant
from ...text.language import N_, Translated, pgettext, plural
from .measures import CLOSE_ANGLE
from .settings import AutoencoderLook
from .steps import Step
from .story import Autoencoder, AutoencoderFrame

_TITLES = Translated(
    {
        "running": N_("Update {number}"),
        "done": N_("Update {number} · Finished"),
        "limit": N_("Update {number} · Stopped"),
        "diverged": N_("Update {number} · Diverged"),
    }
)


def caption(frame: AutoencoderFrame) -> Caption:
    story, step = frame.story, frame.step
    title = (
        _TITLES[step.status]
        if step.updates
        else pgettext("title: the state before the first step", "Start")
    )
    headline = _("loss = {loss}").format(loss=significant(step.measures.loss, 3))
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
        text = plural(
            "Training uses all {rows} points. The picture and the loss use a sample of {shown}.",
            rows,
        )
        if story.plan.is_linear:
            text = plural(
                "Training uses all {rows} points. The picture shows a sample of {shown}.", rows
            )
        notes.append(Note(text.format(rows=count(rows), shown=count(shown))))
    if look.code is not None and len(look.code) != story.code_size:
        text = counted(
            "The latent space has {count} dimension, so the z that you set is not decoded.",
            "The latent space has {count} dimensions, so the z that you set is not decoded.",
            story.code_size,
        )
        notes.append(Note(text, _("Clear z"), look={"code": None}))
    return notes


def _text(story: Autoencoder, step: Step) -> str:
    measures = step.measures
    if step.updates == 0:
        text = _start(story)
    elif step.status == "diverged":
        text = _(
            "The learning rate α = {rate} is too large, so the loss diverged. "
            "These are the weights before that."
        )
    elif story.plan.is_linear:
        text = _of_linear(story, step)
    else:
        text = _progress(story, step)
    return text.format(
        size=story.code_size,
        rate=significant(story.plan.optimizer.rate, 3),
        close=number(CLOSE_ANGLE),
        angle=degrees(measures.angle or 0),
        loss=significant(measures.loss, 3),
        divergence=significant(story.divergence(step), 3),
        active=number(measures.active or 0, 1),
        ratio=percent(measures.squared_error / (story.evaluator.noise_error or 1)),
        kept=percent(story.kept(step), 1),
        pca=percent(story.pca_kept, 1),
    )


def degrees(angle: float) -> str:
    return f"{fixed(round(angle, 2), 1 if angle >= 1 else 2)}°"


def _start(story: Autoencoder) -> str:
    if story.plan.is_linear:
        return _("The weights are random, so the decoder’s subspace is {angle} from PCA’s.")
    if story.variant == "denoising":
        return _(
            "The weights are random. The network gets noisy inputs, and must "
            "reconstruct the true ones."
        )
    if story.variant == "sparse":
        return plural(
            "The weights are random, and on average {active} of the {size} units are active.",
            story.code_size,
        )
    if story.variant == "variational":
        return _("The weights are random. Each input is encoded as a Gaussian distribution.")
    return ngettext(
        "The weights are random. Each input must be reconstructed from "
        "a latent representation of {size} number.",
        "The weights are random. Each input must be reconstructed from "
        "a latent representation of {size} numbers.",
        story.code_size,
    )


def _of_linear(story: Autoencoder, step: Step) -> str:
    if step.status == "done":
        text = _(
            "It is within {close}° of PCA’s subspace, and explains {pca} of the "
            "variance, as PCA does."
        )
    elif step.status == "limit" and story.kept(step) <= 0:
        text = _("Training stopped {angle} from PCA’s subspace. The reconstruction is still poor.")
    elif step.status == "limit":
        text = _(
            "Training stopped {angle} from PCA’s subspace. "
            "It explains {kept} of the variance, and PCA explains {pca}."
        )
    elif story.kept(step) <= 0:
        text = _(
            "The subspace is {angle} from PCA’s. "
            "The loss is {loss}, and the reconstruction is still poor."
        )
    else:
        text = _(
            "The subspace is {angle} from PCA’s. "
            "It explains {kept} of the variance, and PCA explains {pca}."
        )
    return text


def _progress(story: Autoencoder, step: Step) -> str:
    measures, kept, noise = step.measures, story.kept(step), story.evaluator.noise_error
    if kept <= 0:
        text = _(
            "The weights move against the gradient. "
            "The loss is {loss}, and the reconstruction is still poor."
        )
        if step.status == "done":
            text = _("The loss is {loss}, and the reconstruction is still poor.")
    elif story.variant == "denoising" and measures.squared_error < noise:
        text = _("The reconstructions have only {ratio} of the squared error of the noisy inputs.")
    elif story.variant == "denoising":
        text = _(
            "The reconstructions explain {kept} of the variance, but are not yet "
            "better than the noisy inputs."
        )
    elif story.variant == "sparse":
        text = plural(
            "On average {active} of the {size} units are active. "
            "They explain {kept} of the variance.",
            story.code_size,
        )
    elif story.variant == "variational":
        text = _(
            "The reconstructions explain {kept} of the variance. The KL divergence is {divergence}."
        )
    else:
        text = _(
            "The reconstructions explain {kept} of the variance. "
            "PCA, which is linear, explains {pca}."
        )
    return text


def _training(updates: int) -> str:
    if updates == 1:
        return _("Step: update the weights")
    return counted("Step: {count} update", "Step: {count} updates", updates)
