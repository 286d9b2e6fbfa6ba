"""The caption of each step."""

from collections.abc import Sequence

import numpy as np

from ...engine.tables import hidden_columns_note
from ...engine.tables.names import LONGEST_POINT_NAME, point_name
from ...numerics.distances import rounded
from ...text import N_, Caption, Note, _, ngettext, plural, shortened, translated
from ..kdtree.query import length, lengths
from .settings import KNNLook
from .story import KNN, KNNFrame, Step

_BUTTONS = (N_("Step: measure distances"), N_("Step: keep the nearest"), N_("Step: vote"), "")


def caption(frame: KNNFrame) -> Caption:
    story, step = frame.story, frame.step
    write = (_query, _distances, _nearest, vote_caption)[step]
    return write(story)._replace(
        headline=shortened(story.prediction, LONGEST_POINT_NAME) if step is Step.VOTE else "",
        button=translated(_BUTTONS[step]),
        notes=_notes(story, frame.look),
    )


def _notes(story: KNN, look: KNNLook) -> Sequence[Note]:
    shown, notes = story.shown(look), []
    if not shown.shows_everything:
        text = _("Distances use all dimensions, so a neighbor may look far away in this plane.")
        names = [story.columns[position] for position in shown.columns]
        query = [story.query[position] for position in shown.columns]
        notes.append(hidden_columns_note(text, names, query=query))
    return notes + story.features.scale_notes()


def _query(story: KNN) -> Caption:
    text = (
        _("What is the class of the query? Its nearest neighbor will decide.")
        if story.settings.k == 1
        else plural(
            "What is the class of the query? Its {k} nearest neighbors will vote.", story.settings.k
        )
    )
    return Caption(_("Query"), text.format(k=story.settings.k))


def _distances(story: KNN) -> Caption:
    if story.settings.metric == "manhattan":
        text = _("The Manhattan distances from the query range from {near} to {far}.")
    else:
        text = _("The Euclidean distances from the query range from {near} to {far}.")
    text = text.format(near=length(story.distances.min()), far=length(story.distances.max()))
    units = _("They are measured in standard deviations.")
    return Caption(_("Distances"), f"{text} {units}" if story.features.standardized else text)


def _nearest(story: KNN) -> Caption:
    k, first, last = story.settings.k, story.vote.neighbors[0], story.vote.neighbors[-1]
    sentences = [
        (
            _("The nearest neighbor is {name}, at distance {radius}.")
            if k == 1
            else plural("The {k} nearest neighbors lie within distance {radius}.", k)
        )
    ]
    near = story.distances[story.distances <= last.distance * (1 + 1e-9)]
    if np.count_nonzero(rounded(near) <= last.rank) > k:
        sentences.append(_("Points tie for the last place, and the first in the table wins."))
    elif k > 1:
        sentences.append(_("The nearest is {name}."))
    name = point_name(story.features, first.number)
    text = " ".join(sentences).format(k=k, radius=length(last.distance), name=name)
    return Caption(_("Neighbors"), text)


def vote_caption(story: KNN) -> Caption:
    result, k, names = story.vote, story.settings.k, story.classes.names
    tied, own = result.tied, result.totals[result.winner]
    rivals = [each for each in np.argsort(-result.totals, stable=True) if each != result.winner]
    second = rivals[0] if rivals and result.totals[rivals[0]] else None
    most, fewer = lengths(own, 0 if second is None else result.totals[second])
    zeros = int(np.count_nonzero(result.weights))  # If those at distance 0 decide.
    if len(tied) > 1 and story.is_decided_at_query:
        text = _("The neighbors at distance 0 tie. The first in the table decides for {winner}.")
    elif len(tied) > 2:
        text = _("Several classes tie. The nearest of their neighbors decides for {winner}.")
    elif len(tied) == 2:
        text = _("{winner} and {second} tie. The nearest of their neighbors decides for {winner}.")
    elif story.is_decided_at_query:
        text = ngettext(
            "{zeros} neighbor is at distance 0, so it decides alone for {winner}.",
            "{zeros} neighbors are at distance 0, so they decide alone for {winner}.",
            zeros,
        )
    elif second is None:
        text = (
            _("The neighbor has the class {winner}, so that is the prediction.")
            if k == 1
            else plural("All {k} neighbors have the class {winner}, so that is the prediction.", k)
        )
    elif story.settings.weighted:
        text = _(
            "The prediction is {winner}. Its weights add up to {most}, "
            "and those of {second} to {fewer}."
        )
    else:
        text = ngettext(
            "The prediction is {winner}, with {most} of {k} vote.",
            "The prediction is {winner}, with {most} of {k} votes.",
            k,
        )
    text = text.format(
        winner=_quoted(story.prediction),
        second="" if second is None else _quoted(names[second]),
        k=k,
        zeros=zeros,
        most=most,
        fewer=fewer,
    )
    return Caption(_("Weighted vote") if story.settings.weighted else _("Majority vote"), text)


def _quoted(name: str) -> str:
    return _("“{name}”").format(name=shortened(name, 30))
