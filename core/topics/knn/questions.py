"""What the class is asked to predict."""

import numpy as np

from ...engine.tables import ShownPlane
from ...text import WORKED_ROWS, ChoiceQuestion, Question, _, count, place
from ..kdtree.query import lengths
from .captions import vote_caption
from .story import KNN, KNNFrame, Step

_MOST_OPTIONS = 4


def question(frame: KNNFrame) -> Question | None:
    story = frame.story
    shown = story.shown(frame.look)
    if frame.step is Step.QUERY and shown.shows_everything and 1 < len(shown.xy) <= WORKED_ROWS:
        return _which_is_nearest(story, shown)
    return _which_class(story, shown)


def _which_is_nearest(story: KNN, shown: ShownPlane) -> Question:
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


def _which_class(story: KNN, shown: ShownPlane) -> Question:
    by_votes = np.argsort(-story.vote.totals, stable=True).tolist()
    options = sorted(list(dict.fromkeys([story.vote.winner, *by_votes]))[:_MOST_OPTIONS])
    return ChoiceQuestion(
        prompt=_("Which class wins the vote?"),
        reason=vote_caption(story).text,
        about=place(shown.project(story.position)),
        conceals=True,
        reveals=Step.VOTE.value,
        options=[story.classes.names[each] for each in options],
        answer=options.index(story.vote.winner),
    )
