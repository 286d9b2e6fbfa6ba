"""What the class is asked to predict in k-means."""

import numpy as np

from ..language import _
from ..notation import count, percent, point, significant
from ..quiz import ChoiceQuestion, PositionQuestion, Question, place
from ..shown_plane import ShownPlane
from .kmeans import Assign, Start, Step, labels_at
from .space import Space
from .starts import chances_after

_MOST_OPTIONS = 4


def question(space: Space, shown: ShownPlane, step: Step, following: Step) -> Question | None:
    if isinstance(step, Assign):
        return _where_it_moves(shown, step, following)
    if isinstance(step, Start) and not step.is_complete:
        return _likeliest_pick(space, shown, step)
    return _who_takes_it(space, shown, step) if len(step.centroids) > 1 else None


def _where_it_moves(shown: ShownPlane, step: Assign, following: Step) -> Question:
    before, after = shown.project(step.centroids), shown.project(following.centroids)
    j = int(np.linalg.norm(after - before, axis=1).argmax())
    if step.sizes[j]:
        reason = _(
            "It goes to the mean of its points, {place} on these axes; it has {size} of them."
        )
    else:
        reason = _("It has no points, so it stays at {place}.")
    return PositionQuestion(
        prompt=_("Where will centroid {number} move?").format(number=j + 1),
        reason=reason.format(
            place=point(after[j][: 1 if shown.is_line else 2]), size=count(step.sizes[j])
        ),
        about=place(before[j]),
        answer=place(after[j]),
        tolerance=0.04 * float(np.ptp(shown.corners, axis=0).max()) or 1.0,
    )


def _who_takes_it(space: Space, shown: ShownPlane, step: Step) -> Question:
    """About a point that is going to change cluster, if there is one."""
    changing = np.flatnonzero(space.labels(step.centroids) != labels_at(space, step))
    candidates = (changing if len(changing) else np.arange(len(space.points)))[:2000]
    nearest_two = np.sort(space.distances(space.points[candidates], step.centroids), axis=0)[:2]
    # A close call, but not so close that the eye cannot decide it.
    ratios = nearest_two[0] / np.maximum(nearest_two[1], np.finfo(float).tiny)
    position = int(candidates[np.abs(ratios - 0.85).argmin()])
    distances = space.distances(space.points[position, None], step.centroids)[:, 0]
    winner = int(space.labels(step.centroids)[position])
    others = [j for j in np.argsort(distances, kind="stable").tolist() if j != winner]
    options = sorted([winner, *others[: _MOST_OPTIONS - 1]])
    reason = _("Its distance is {near} from centroid {winner}, and {far} from centroid {second}.")
    return ChoiceQuestion(
        prompt=_("Which cluster takes the ringed point?"),
        reason=reason.format(
            near=significant(distances[winner], 3),
            winner=winner + 1,
            far=significant(distances[others[0]], 3),
            second=others[0] + 1,
        ),
        about=place(shown.xy[position]),
        options=[_("cluster {number}").format(number=j + 1) for j in options],
        places=[place(each) for each in shown.project(step.centroids[options])],
        answer=options.index(winner),
        conceals=True,
    )


def _likeliest_pick(space: Space, shown: ShownPlane, step: Start) -> Question:
    chances = chances_after(space, step.centroids)
    reason = _("The farthest point has the best chance, {chance}, though any other may be picked.")
    return PositionQuestion(
        prompt=_("Which point is the likeliest next pick?"),
        reason=reason.format(chance=percent(chances.max(), 1)),
        answer=place(shown.xy[chances.argmax()]),
        tolerance=0.04 * float(np.ptp(shown.corners, axis=0).max()) or 1.0,
    )
