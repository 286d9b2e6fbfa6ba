"""The captions of the autoencoder, and what the class is asked to predict."""

from typing import TYPE_CHECKING

import numpy as np

from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count, fixed, number, percent, significant
from ...text.questions import ChoiceQuestion, NumberQuestion, PositionQuestion, Question, place
from .algorithm import Step
from .measures import CLOSE_ANGLE

if TYPE_CHECKING:
    from .story import Autoencoder, AutoencoderFrame

_MOST_OPTIONS = 4
_WARMED_UP = 0.3  # The share of the variance from which the rebuilt rows are worth asking about.


def caption(story: "Autoencoder", step: Step) -> Caption:
    title, updates = _("Update {number}"), count(step.updates)
    if step.updates == 0:
        return Caption(_("Start"), _start(story, step))
    if step.status == "diverged":
        title = _("Update {number} · Diverged")
        text = _(
            "The loss blew up: a rate of {rate} is too large. The last sound weights are shown."
        )
        text = text.format(rate=significant(story.plan.optimizer.rate, 3))
    elif story.plan.is_linear:
        text = _of_linear(story, step)
    elif step.status == "done":
        text = _("All updates are made.") + " " + _progress(story, step)
    else:
        text = _progress(story, step)
    if step.status in ("done", "limit"):
        title = (
            _("Update {number} · Done") if step.status == "done" else _("Update {number} · Stopped")
        )
    return Caption(title.format(number=updates), text)


def degrees(angle: float) -> str:
    return f"{fixed(round(angle, 2), 1 if angle >= 1 else 2)}°"


def _start(story: "Autoencoder", step: Step) -> str:
    columns, size = len(story.columns), story.code_size
    if story.plan.is_linear:
        text = _("The weights are random, so the decoder’s subspace lies {angle} from PCA’s.")
        return text.format(angle=degrees(step.measures.angle or 0))
    if story.variant == "denoising":
        return _(
            "The weights are random. The network sees noisy rows, and must give the true ones."
        )
    if story.variant == "sparse":
        text = _("The weights are random, and on average {active} of the {size} units are active.")
        return text.format(active=number(step.measures.active or 0, 1), size=size)
    if story.variant == "variational":
        return _("The weights are random. Each row is encoded as a Gaussian, not as one point.")
    text = ngettext(
        "The weights are random. The network must learn to pass {columns} columns "
        "through a code of {size} number.",
        "The weights are random. The network must learn to pass {columns} columns "
        "through a code of {size} numbers.",
        size,
    )
    return text.format(columns=count(columns), size=size)


def _of_linear(story: "Autoencoder", step: Step) -> str:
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
    return text.format(
        close=number(CLOSE_ANGLE),
        angle=degrees(step.measures.angle or 0),
        loss=significant(step.measures.loss, 3),
        kept=percent(story.kept(step), 1),
        pca=percent(story.pca_kept, 1),
    )


def _progress(story: "Autoencoder", step: Step) -> str:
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
    return text.format(
        loss=significant(measures.loss, 3),
        ratio=percent(measures.squared_error / (noise or 1)),
        kept=percent(kept, 1),
        pca=percent(story.pca_kept, 1),
        active=number(measures.active or 0, 1),
        size=story.code_size,
        penalty=significant(measures.penalty, 3),
    )


def question(frame: "AutoencoderFrame") -> Question | None:
    story, step, key = frame.story, frame.step, frame.run.next_key(frame.index)
    if key is None:
        return None
    later: Step = frame.run.steps[key]
    when = {"number": count(later.updates)}
    if story.pixels is None and len(story.columns) == 2 and story.kept(later) > _WARMED_UP:
        return _where_it_is_rebuilt(story, step, later, key)
    if step.measures.angle is not None and later.measures.angle is not None:
        prompt = _("The angle to PCA is {angle}. How many degrees will it be at update {number}?")
        return NumberQuestion(
            prompt=prompt.format(angle=degrees(step.measures.angle), **when),
            reason=_("No subspace has a smaller loss than PCA’s, so training ends up there."),
            answer=round(later.measures.angle, 2),
            tolerance=max(0.2 * later.measures.angle, 1),
            reveals=key,
        )
    if step.measures.active is not None and later.measures.active is not None:
        prompt = _("On average {active} units are active. How many at update {number}?")
        return NumberQuestion(
            prompt=prompt.format(active=number(step.measures.active, 1), **when),
            reason=_(
                "Activity has a price, so a unit only wakes for rows that it helps to rebuild."
            ),
            answer=round(later.measures.active, 1),
            tolerance=max(0.2 * later.measures.active, 1),
            reveals=key,
        )
    if story.kept(step) > _WARMED_UP and (hardest := _hardest_class(story, later, key)):
        return hardest
    prompt = _("The loss is {loss}. What will it be at update {number}?")
    reason = _("By then the network rebuilds {kept} of the variance.")
    return NumberQuestion(
        prompt=prompt.format(loss=significant(step.measures.loss, 3), **when),
        reason=reason.format(kept=percent(max(story.kept(later), 0))),
        answer=later.measures.loss,
        tolerance=max(
            0.3 * abs(step.measures.loss - later.measures.loss), 0.01 * later.measures.loss
        ),
        reveals=key,
    )


def _where_it_is_rebuilt(story: "Autoencoder", step: Step, later: Step, key: int) -> Question:
    """About the point that gains the most."""
    space = story.row_space
    now, then = (space.place(story.snapshot(each).rebuilt) for each in (step, later))
    misses = [np.linalg.norm(each - space.points, axis=1) for each in (now, then)]
    index = int((misses[0] - misses[1]).argmax())
    reason = _("Training pulls each rebuilt point toward its row. This one then misses by {miss}.")
    return PositionQuestion(
        prompt=_("Where will the ringed point be rebuilt at update {number}?").format(
            number=count(later.updates)
        ),
        reason=reason.format(miss=significant(misses[1][index], 2)),
        about=place(space.points[index]),
        answer=place(then[index]),
        tolerance=0.06 * float(np.ptp(space.corners, axis=0).max()),
        reveals=key,
    )


def _hardest_class(story: "Autoencoder", later: Step, key: int) -> Question | None:
    if story.classes is None:
        return None
    names, codes = story.classes
    snapshot = story.snapshot(later)
    errors = np.square(snapshot.decoded(snapshot.space.codes) - story.evaluator.rows).sum(axis=1)
    means = {int(code): errors[codes == code].mean() for code in np.unique(codes[codes >= 0])}
    if len(means) < 2:
        return None
    ranked = sorted(means, key=lambda code: -means[code])
    options = sorted({ranked[0], *ranked[1 - _MOST_OPTIONS :]})
    reason = _("Its mean squared error is {worst}, and that of “{name}” only {best}.")
    return ChoiceQuestion(
        prompt=_("Which of these classes will be rebuilt worst at update {number}?").format(
            number=count(later.updates)
        ),
        reason=reason.format(
            worst=significant(means[ranked[0]], 3),
            name=names[ranked[-1]],
            best=significant(means[ranked[-1]], 3),
        ),
        options=[names[code] for code in options],
        answer=options.index(ranked[0]),
        reveals=key,
    )
