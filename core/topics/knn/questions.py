"""What the class is asked to predict."""

from functools import partial

import numpy as np

from ...engine.tables import ShownPlane
from ...engine.tables.names import point_name
from ...numerics import Floats
from ...text import WORKED_ROWS, ChoiceQuestion, Question, _, place, translated
from ..kdtree.query import lengths
from .captions import vote_caption
from .story import KNN, KNNFrame, Step


def question(frame: KNNFrame) -> Question | None:
    story = frame.story
    shown = story.shown(frame.look)
    xy = story.places(frame.look)
    if frame.step is Step.QUERY and shown.shows_everything and 1 < len(xy) <= WORKED_ROWS:
        return _which_is_nearest(story, shown, xy)
    return _which_class(story, shown)


def _which_is_nearest(story: KNN, shown: ShownPlane, xy: Floats) -> Question:
    gaps, first = story.distances, story.indices[0]
    others = [each for each in np.argsort(gaps, stable=True).tolist() if each != first]
    near, far = lengths(gaps[first], gaps[others[0]])
    reason = _("Its distance is {near}, and that of {name} is {far}.")
    if near == far:
        reason = _("It ties with {name} at distance {near}, and comes first in the table.")
    return ChoiceQuestion.among(
        first,
        others,
        partial(point_name, story.features),
        lambda each: xy[each],
        prompt=_("Which point is nearest to the query?"),
        reason=reason.format(near=near, far=far, name=point_name(story.features, others[0])),
        about=place(shown.project(story.position)),
    )


def _which_class(story: KNN, shown: ShownPlane) -> Question:
    return ChoiceQuestion.among(
        story.vote.winner,
        np.argsort(-story.vote.totals, stable=True),
        lambda code: translated(story.classes.names[code]),
        prompt=_("Which class wins the vote?"),
        reason=vote_caption(story).text,
        about=place(shown.project(story.position)),
        conceals=True,
        reveals=Step.VOTE.value,
    )
