"""What the class is asked to predict."""

import numpy as np

from ...text import _, count, number, percent, significant
from ...text.direction import isolated
from ...text.questions import ChoiceQuestion, NumberQuestion, PositionQuestion, Question, place
from .captions import degrees
from .steps import Step
from .story import Autoencoder, AutoencoderFrame

_WARMED_UP = 0.3  # The share of the variance from which the rebuilt rows are worth asking about.


def question(frame: AutoencoderFrame) -> Question | None:
    story, step, key = frame.story, frame.step, frame.run.next_key(frame.index)
    if key is None:
        return None
    later: Step = frame.run.steps[key]
    now, then, when = step.measures, later.measures, count(later.updates)
    if story.pixels is None and len(story.columns) == 2 and story.kept(later) > _WARMED_UP:
        return _where_it_is_rebuilt(story, step, later, key)
    if now.angle is not None and then.angle is not None:
        prompt = _("The angle to PCA is {angle}. How many degrees will it be at update {number}?")
        return NumberQuestion(
            prompt=prompt.format(angle=degrees(now.angle), number=when),
            reason=_("No subspace has a smaller loss than PCA’s, so the training converges to it."),
            answer=round(then.angle, 2),
            tolerance=max(0.2 * then.angle, 1),
            reveals=key,
        )
    if now.active is not None and then.active is not None:
        prompt = _("On average {active} units are active. How many at update {number}?")
        return NumberQuestion(
            prompt=prompt.format(active=number(now.active, 1), number=when),
            reason=_(
                "Activity has a penalty, so a unit is active only if it improves the "
                "reconstruction."
            ),
            answer=round(then.active, 1),
            tolerance=max(0.2 * then.active, 1),
            reveals=key,
        )
    if story.kept(step) > _WARMED_UP and (hardest := _hardest_class(story, later, key)):
        return hardest
    prompt = _("The loss is {loss}. What will it be at update {number}?")
    reason = _("By then the network explains {kept} of the variance.")
    return NumberQuestion(
        prompt=prompt.format(loss=significant(now.loss, 3), number=when),
        reason=reason.format(kept=percent(max(story.kept(later), 0))),
        answer=then.loss,
        tolerance=max(0.3 * abs(now.loss - then.loss), 0.01 * then.loss),
        reveals=key,
    )


def _where_it_is_rebuilt(story: Autoencoder, step: Step, later: Step, key: int) -> Question:
    """About the point that gains the most."""
    space = story.row_space
    now, then = (space.place(story.snapshot(each).rebuilt) for each in (step, later))
    misses = [np.linalg.norm(each - space.points, axis=1) for each in (now, then)]
    index = int((misses[0] - misses[1]).argmax())
    reason = _(
        "Training moves each reconstruction toward its point. Here the distance is then {miss}."
    )
    prompt = _("Point {name} has a ring. Where will its reconstruction be at update {number}?")
    if story.features.table.has_word_names:
        prompt = _("{name} has a ring. Where will its reconstruction be at update {number}?")
    return PositionQuestion(
        prompt=prompt.format(name=isolated(story.name_of(index)), number=count(later.updates)),
        reason=reason.format(miss=significant(misses[1][index], 2)),
        about=place(space.points[index]),
        answer=place(then[index]),
        tolerance=0.06 * float(np.ptp(space.corners, axis=0).max()),
        reveals=key,
    )


def _hardest_class(story: Autoencoder, later: Step, key: int) -> Question | None:
    if story.classes is None:
        return None
    names, codes = story.classes
    snapshot = story.snapshot(later)
    errors = np.square(snapshot.decoded(snapshot.space.codes) - story.evaluator.rows).sum(axis=1)
    means = {int(code): errors[codes == code].mean() for code in np.unique(codes[codes >= 0])}
    if len(means) < 2:
        return None
    ranked = sorted(means, key=lambda code: -means[code])
    reason = _("Its mean squared error is {worst}, and that of “{name}” is only {best}.")
    prompt = _("Which of these classes will have the worst reconstruction at update {number}?")
    worst, best = (significant(means[ranked[end]], 3) for end in (0, -1))
    return ChoiceQuestion.among(
        ranked[0],
        reversed(ranked),
        lambda code: names[code],
        prompt=prompt.format(number=count(later.updates)),
        reason=reason.format(worst=worst, name=isolated(names[ranked[-1]]), best=best),
        reveals=key,
    )
