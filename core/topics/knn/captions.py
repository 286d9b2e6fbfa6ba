"""The captions of classifying by neighbors, and what the class is asked to predict."""

from typing import TYPE_CHECKING

import numpy as np

from ...engine.tables.plane import ShownPlane
from ...numerics.distances import rounded
from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count, shortened
from ...text.questions import ChoiceQuestion, Question, place
from ..kdtree.lengths import length, lengths

if TYPE_CHECKING:
    from .story import KNN

_MOST_OPTIONS = 4


def query(story: "KNN") -> Caption:
    text = ngettext(
        "Which class is {query}? Its nearest neighbor will decide.",
        "Which class is {query}? Its {k} nearest neighbors will vote.",
        story.settings.k,
    )
    return Caption(_("Query"), text.format(query=story.query_text, k=story.settings.k))


def distances(story: "KNN") -> Caption:
    if story.settings.metric == "manhattan":
        text = _("The rows lie from {near} to {far} away, adding up the differences by column.")
    else:
        text = _("The rows lie from {near} to {far} away, in a straight line.")
    text = text.format(near=length(story.distances.min()), far=length(story.distances.max()))
    units = _("The unit is each column's standard deviation.")
    return Caption(_("Distances"), f"{text} {units}" if story.features.standardized else text)


def nearest(story: "KNN") -> Caption:
    first, last = story.vote.neighbors[0], story.vote.neighbors[-1]
    text = ngettext(
        "The nearest is row {row}, at {gap}.",
        "The {k} nearest lie within {radius}. The first is row {row}, at {gap}.",
        story.settings.k,
    ).format(
        k=story.settings.k,
        radius=length(last.distance),
        row=count(story.row(first.number)),
        gap=length(first.distance),
    )
    near = story.distances[story.distances <= last.distance * (1 + 1e-9)]
    if np.count_nonzero(rounded(near) <= last.rank) > story.settings.k:
        text += " " + _("Rows tie for the last place, and the lower row wins.")
    return Caption(_("Nearest"), text)


def vote(story: "KNN") -> Caption:
    result, k, names = story.vote, story.settings.k, story.classes.names
    tied, own = result.tied, result.totals[result.winner]
    rivals = [each for each in np.argsort(-result.totals, stable=True) if each != result.winner]
    second = rivals[0] if rivals and result.totals[rivals[0]] else None
    most, fewer = lengths(own, 0 if second is None else result.totals[second])
    if len(tied) > 2:
        text = _("{tied} classes tie at {most}. The nearest tied neighbor decides: {winner}.")
    elif len(tied) == 2:
        text = _(
            "{winner} and {second} tie at {most}. The nearest tied neighbor decides: {winner}."
        )
    elif second is None:
        text = ngettext(
            "The one neighbor is {winner}, so the query is {winner} too.",
            "All {k} neighbors are {winner}, so the query is {winner} too.",
            k,
        )
    elif story.settings.weighted:
        text = _(
            "The query is {winner}: its similarities sum to {most}, against {fewer} for {second}."
        )
    else:
        text = _("The query is {winner}, with {most} of {k} votes against {fewer} for {second}.")
    said = text.format(
        winner=_quoted(story.prediction),
        second="" if second is None else _quoted(names[second]),
        k=k,
        tied=len(tied),
        most=length(own) if len(tied) > 1 else most,
        fewer=fewer,
    )
    return Caption(_("Vote"), said)


def _quoted(name: str) -> str:
    return f"“{shortened(name, 30)}”"


def which_is_nearest(story: "KNN", shown: ShownPlane) -> Question:
    gaps, first = story.distances, story.indices[0]
    others = [each for each in np.argsort(gaps, stable=True).tolist() if each != first]
    options = sorted([first, *others[: _MOST_OPTIONS - 1]])
    near, far = lengths(gaps[first], gaps[others[0]])
    reason = _("Its distance is {near}, and that of row {row} is {far}.")
    if near == far:
        reason = _("It ties with row {row} at {near}, and the lower row wins.")
    return ChoiceQuestion(
        prompt=_("Which point is nearest to the query?"),
        reason=reason.format(near=near, far=far, row=count(story.row(others[0]))),
        about=place(shown.project(story.position)),
        options=[_("row {row}").format(row=count(story.row(each))) for each in options],
        places=[place(shown.xy[each]) for each in options],
        answer=options.index(first),
    )


def which_class(story: "KNN", shown: ShownPlane, reveals: int) -> Question:
    by_votes = np.argsort(-story.vote.totals, stable=True).tolist()
    options = sorted(list(dict.fromkeys([story.vote.winner, *by_votes]))[:_MOST_OPTIONS])
    return ChoiceQuestion(
        prompt=_("Which class wins the vote?"),
        reason=vote(story).text,
        about=place(shown.project(story.position)),
        conceals=True,
        reveals=reveals,
        options=[story.classes.names[each] for each in options],
        answer=options.index(story.vote.winner),
    )
