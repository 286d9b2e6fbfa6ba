"""What the class is asked to predict."""

import numpy as np

from ...engine.clusters import which_center
from ...text import ChoiceQuestion, NumberQuestion, Place, Question, _, point
from ..kmeans.steps import Assign, Step
from .bins import brightness
from .story import Colors, ColorsFrame


def question(frame: ColorsFrame) -> Question:
    story, step, following = frame.story, frame.step, frame.following
    if isinstance(step, Assign):
        return _lighter_or_darker(story, step, following)
    if story.k > 1:
        return _which_color(story, step, following)
    error = story.error(following) or 0.0
    return NumberQuestion(
        prompt=_("What will the mean squared error be, with this one color for every pixel?"),
        reason=_("It is the mean of the squared differences in red, green and blue."),
        answer=error,
        tolerance=0.25 * error,
    )


def _lighter_or_darker(story: Colors, step: Assign, following: Step) -> Question:
    changes = brightness(following.centroids - step.centroids).round(9)
    j, sample = int(np.abs(changes).argmax()), story.sample
    members = np.flatnonzero(story.labels(step)[sample.bins] == j)
    gaps = np.square(sample.colors[members] - following.centroids[j]).sum(axis=1)
    reason = _("It moves from {before} to the mean of its pixels, {after}.")
    return ChoiceQuestion(
        prompt=_("Will color {number} get lighter or darker?").format(number=j + 1),
        reason=reason.format(
            before=point(step.centroids[j], 1), after=point(following.centroids[j], 1)
        ),
        about=_middle_of(story, members[gaps.argmin()]) if len(members) else None,
        options=[_("lighter"), _("darker"), _("neither")],
        answer=0 if changes[j] > 0 else 1 if changes[j] < 0 else 2,
    )


def _which_color(story: Colors, step: Step, following: Step) -> Question:
    """About a pixel that is going to change color, if there is one, and the clearest case.

    A pixel that has a centroid's own color would be too easy."""
    bins = story.sample.bins[:2000]
    before, after = story.labels(step)[bins], story.labels(following)[bins]
    distances = story.space.distances(story.bins.colors[bins], step.centroids)
    nearest, second = np.sort(distances, axis=0)[:2]
    at = int(np.lexsort((second - nearest, before != after, nearest > 0))[-1])
    reason = _("Its distance to color {winner} is {won}. The next smallest distance is {lost}.")
    prompt = _("The pixel in the blue ring is {color}. Which color will it get?")
    prompt, about = prompt.format(color=point(story.sample.colors[at])), _middle_of(story, at)
    return which_center(
        int(after[at]), distances[:, at], "{number}", reason, prompt=prompt, about=about
    )


def _middle_of(story: Colors, sampled: int) -> Place:
    """On the picture's plane, where rows run downward from zero."""
    column, row = story.sample.places[sampled].tolist()
    return column + 0.5, -row - 0.5
