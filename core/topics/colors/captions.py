"""The captions for a picture's colors, and what the class is asked to predict."""

from typing import TYPE_CHECKING

import numpy as np

from ...engine.clusters.questions import Ranking
from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count, percent, point, significant
from ...text.questions import ChoiceQuestion, NumberQuestion, Place, Question
from ..kmeans import captions
from ..kmeans.algorithm import Assign, Move, Start, Step
from ..kmeans.edits import ByHand, MoveCentroid
from .bins import brightness

if TYPE_CHECKING:
    from .story import Colors

_STARTS = {
    "k-means++": _("The palette starts as pixels that k-means++ picked. No pixel is assigned yet."),
    "random": _("The palette starts as pixels picked at random. No pixel is assigned yet."),
    "uniform": _("The palette starts as random colors, whether the picture has them or not."),
    "manual": _("The palette starts as it was set by hand. No pixel is assigned yet."),
}


def caption(story: "Colors", step: Step) -> Caption:
    title = captions.caption(step, story.space, story.settings).title
    error = story.error(step)
    if story.k < story.settings.k and not error:
        text = ngettext(
            "The picture has only {count} color, fewer than k = {k}, so it comes back exactly.",
            "The picture has only {count} colors, fewer than k = {k}, so it comes back exactly.",
            story.k,
        )
        return Caption(title, text.format(count=story.k, k=story.settings.k))
    if isinstance(step, Start):
        init = story.settings.init
        is_unplaced = init == "manual" and not story.settings.centroids
        return Caption(title, _STARTS["random" if is_unplaced else init])
    numbers = {
        "error": significant(error or 0),
        "ratio": significant(story.storage.ratio, 2),
        "limit": count(story.settings.max_iterations),
    }
    if isinstance(step, ByHand) and isinstance(step.action, MoveCentroid):
        text = _("You set color {number} to {color}. The error is {error}.")
        numbers |= {"number": count(step.action.centroid + 1), "color": point(step.action.to, 0)}
    elif isinstance(step, Move) and step.is_last_allowed:
        text = _("The iteration limit of {limit} comes before convergence; the error is {error}.")
    elif isinstance(step, Move):
        text = _("Each centroid moves to the mean color of its pixels. The error is {error}.")
    elif step.converged:
        text = _("No pixel changed color. The error is {error}, at a compression of {ratio} to 1.")
    elif step.iteration == 1:
        text = _("Each pixel takes the nearest color of the palette. The error is {error}.")
    else:
        text = _("Each pixel takes the nearest color, and {share} of them change.")
        numbers["share"] = percent(step.changed / story.bins.pixels, 1)
    text = text.format(**numbers)
    if unused := int(np.count_nonzero(step.sizes == 0)):
        more = ngettext("{count} color is unused.", "{count} colors are unused.", unused)
        text += " " + more.format(count=unused)
    return Caption(title, text)


def question(story: "Colors", step: Step, following: Step) -> Question:
    if isinstance(step, Assign):
        return _lighter_or_darker(story, step, following)
    if story.k > 1:
        return _who_takes_it(story, step, following)
    error = story.error(following) or 0.0
    return NumberQuestion(
        prompt=_("What will the error be, with this one color for every pixel?"),
        reason=_("It is the mean squared difference between a pixel's channel and the color's."),
        answer=error,
        tolerance=0.25 * error,
    )


def _lighter_or_darker(story: "Colors", step: Assign, following: Step) -> Question:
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


def _who_takes_it(story: "Colors", step: Step, following: Step) -> Question:
    """About a pixel that is going to change color, if there is one, and the clearest case."""
    bins = story.sample.bins[:2000]
    before, after = story.labels(step)[bins], story.labels(following)[bins]
    distances = story.space.distances(story.bins.colors[bins], step.centroids)
    nearest, second = np.sort(distances, axis=0)[:2]
    at = int(np.lexsort((second - nearest, before != after))[-1])
    ranking = Ranking.won_by(int(after[at]), distances[:, at])
    reason = _("Its distance is {won} from color {winner}, and {lost} from color {second}.")
    prompt = _("Which color takes the ringed pixel, {color}?")
    return ChoiceQuestion(
        prompt=prompt.format(color=point(story.sample.colors[at])),
        reason=ranking.told(reason, distances[:, at]),
        about=_middle_of(story, at),
        options=[count(j + 1) for j in ranking.options],
        answer=ranking.answer,
    )


def _middle_of(story: "Colors", sampled: int) -> Place:
    """On the picture's plane, where rows run downward from zero."""
    column, row = story.sample.places[sampled].tolist()
    return column + 0.5, -row - 0.5
