"""The caption of each step."""

from collections.abc import Sequence

import numpy as np

from ...engine.tables import hidden_columns_note
from ...numerics.distances import rounded
from ...text import Caption, Note, _, ngettext, point, shortened
from ..kdtree.query import length, lengths, point_name
from .settings import KNNLook
from .story import KNN, KNNFrame, Step

_BUTTONS = (_("Step: measure distances"), _("Step: keep the nearest"), _("Step: vote"), "")


def caption(frame: KNNFrame) -> Caption:
    story, step = frame.story, frame.step
    write = (_query, _distances, _nearest, vote_caption)[step]
    return write(story)._replace(
        headline=story.prediction if step is Step.VOTE else "",
        button=_BUTTONS[step],
        notes=_notes(story, frame.look),
    )


def _notes(story: KNN, look: KNNLook) -> Sequence[Note]:
    shown, notes = story.shown(look), []
    if not shown.shows_everything:
        text = _("Distances use all {count} columns, so a neighbor need not look nearest here.")
        names = [story.columns[position] for position in shown.columns]
        query = [story.query[position] for position in shown.columns]
        notes.append(hidden_columns_note(text.format(count=len(story.columns)), names, query=query))
    return notes + story.features.scale_notes()


def _query(story: KNN) -> Caption:
    text = ngettext(
        "Which class is {query}? Its nearest neighbor will decide.",
        "Which class is {query}? Its {k} nearest neighbors will vote.",
        story.settings.k,
    )
    query = point(story.query, story.decimals)
    return Caption(_("Query"), text.format(query=query, k=story.settings.k))


def _distances(story: KNN) -> Caption:
    if story.settings.metric == "manhattan":
        text = _("The rows lie from {near} to {far} away, adding up the differences by column.")
    else:
        text = _("The rows lie from {near} to {far} away, in a straight line.")
    text = text.format(near=length(story.distances.min()), far=length(story.distances.max()))
    units = _("The unit is each column's standard deviation.")
    return Caption(_("Distances"), f"{text} {units}" if story.features.standardized else text)


def _nearest(story: KNN) -> Caption:
    first, last = story.vote.neighbors[0], story.vote.neighbors[-1]
    text = ngettext(
        "The nearest is {name}, at {gap}.",
        "The {k} nearest lie within {radius}. The first is {name}, at {gap}.",
        story.settings.k,
    ).format(
        k=story.settings.k,
        radius=length(last.distance),
        name=point_name(story.features, first.number),
        gap=length(first.distance),
    )
    near = story.distances[story.distances <= last.distance * (1 + 1e-9)]
    if np.count_nonzero(rounded(near) <= last.rank) > story.settings.k:
        text += " " + _("Rows tie for the last place, and the lower row wins.")
    return Caption(_("Nearest"), text)


def vote_caption(story: KNN) -> Caption:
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
    text = text.format(
        winner=_quoted(story.prediction),
        second="" if second is None else _quoted(names[second]),
        k=k,
        tied=len(tied),
        most=length(own) if len(tied) > 1 else most,
        fewer=fewer,
    )
    return Caption(_("Vote"), text)


def _quoted(name: str) -> str:
    return f"“{shortened(name, 30)}”"
