"""The caption of each step."""

import numpy as np

from ...text import Caption, _, count, ngettext, percent, point, significant
from ..kmeans import captions
from ..kmeans.edits import ByHand, MoveCentroid
from ..kmeans.steps import Assign, Move, Start, Step
from .story import Colors, ColorsFrame

_STARTS = {
    "k-means++": _("The palette starts as pixels that k-means++ picked. No pixel is assigned yet."),
    "random": _("The palette starts as pixels picked at random. No pixel is assigned yet."),
    "uniform": _("The palette starts as random colors, whether the picture has them or not."),
    "manual": _("The palette starts as it was set by hand. No pixel is assigned yet."),
}


def caption(frame: ColorsFrame) -> Caption:
    story, step, error = frame.story, frame.step, frame.story.error(frame.step)
    numbers = {"error": significant(error or 0), "ratio": significant(story.storage.ratio, 2)}
    return Caption(
        captions.sentence(step, story.space, story.settings).title,
        _text(story, step, numbers),
        "" if error is None else _("error {error}, {ratio} to 1").format(**numbers),
        _("Step: move centroids") if isinstance(step, Assign) else _("Step: assign pixels"),
    )


def _text(story: Colors, step: Step, figures: dict[str, str]) -> str:
    if story.k < story.settings.k and not story.error(step):
        text = ngettext(
            "The picture has only {count} color, fewer than k = {k}, so it comes back exactly.",
            "The picture has only {count} colors, fewer than k = {k}, so it comes back exactly.",
            story.k,
        )
        return text.format(count=story.k, k=story.settings.k)
    if isinstance(step, Start):
        init = story.settings.init
        is_unplaced = init == "manual" and not story.settings.centroids
        return _STARTS["random" if is_unplaced else init]
    numbers = figures | {"limit": count(story.settings.max_iterations)}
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
    return text
