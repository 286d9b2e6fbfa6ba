"""What the class is asked to predict in a mixture."""

import numpy as np

from ...data import Features
from ...engine.clusters import Moves
from ...engine.tables import ShownPlane
from ...text import NumberQuestion, Question, _, coordinate, in_parentheses, percent, place
from .gaussians import responsibilities
from .steps import Expect, Step
from .story import MixtureFrame

_CANDIDATES = 2000


def question(frame: MixtureFrame) -> Question | None:
    features, step = frame.story.features, frame.step
    shown = frame.story.planes(frame.look)[0]
    if not isinstance(step, Expect):
        return _how_much(features, shown, step) if len(step.gaussians) > 1 else None
    following = frame.following
    moves = Moves(shown, step.gaussians.means, following.gaussians.means)
    if moves.are_slight:
        return _what_weight(shown, step, following)
    there = features.to_file_units(following.gaussians.means[moves.farthest])
    spreads = np.sqrt(features.variances) * features.scale
    mean = in_parentheses(map(coordinate, there, spreads), most=4)
    prompt = _("Where will the mean of Gaussian {number} move?")
    reason = _("It moves to {mean}, the mean of all points weighted by their responsibilities.")
    return moves.where_to(prompt, reason.format(mean=mean))


def _what_weight(shown: ShownPlane, step: Step, following: Step) -> Question:
    weights = following.gaussians.weights
    j = int(np.abs(weights - step.gaussians.weights).argmax())
    reason = _("Its weight becomes the mean of its responsibilities, which is {weight}.")
    return NumberQuestion(
        prompt=_("What weight will Gaussian {number} get, in percent?").format(number=j + 1),
        reason=reason.format(weight=percent(weights[j])),
        about=place(shown.project(step.gaussians.means)[j]),
        answer=100 * float(weights[j]),
        tolerance=5,
    )


def _how_much(features: Features, shown: ShownPlane, step: Step) -> Question:
    """About a point whose largest responsibility is near 70%."""
    shares = responsibilities(features.points[:_CANDIDATES], step.gaussians)
    position = int(np.abs(shares.max(axis=1) - 0.7).argmin())
    first = int(shares[position].argmax())
    prompt = _("What responsibility will Gaussian {number} have for point {name}, in percent?")
    reason = _("Gaussian {number} gives {share} of the mixture's density at this point.")
    most = float(shares[position, first])
    return NumberQuestion(
        prompt=prompt.format(number=first + 1, name=features.name_of(position)),
        reason=reason.format(number=first + 1, share=percent(most)),
        about=place(shown.xy[position]),
        answer=100 * most,
        tolerance=10,
    )
