"""What the class is asked to predict in k-means."""

import numpy as np

from ...engine.clusters import Moves, click_tolerance, which_center
from ...engine.tables import ShownPlane
from ...text import PositionQuestion, Question, _, count, percent, place, point
from .plus_plus import chances_after
from .space import Space
from .steps import Assign, Start, Step, labels_at
from .story import KMeansFrame


def question(frame: KMeansFrame) -> Question | None:
    space, step, shown = frame.story.space, frame.step, frame.story.planes(frame.look)[0]
    if isinstance(step, Assign):
        moves = Moves(shown, step.centroids, frame.following.centroids)
        first, second = np.sort([0, *moves.lengths])[:-3:-1]
        if moves.are_slight and len(moves.lengths) > 1 and first > 1.01 * second:
            return _which_moves_most(moves)
        return _where_it_moves(shown, step, moves)
    if isinstance(step, Start) and not step.is_complete:
        return _likeliest_pick(space, shown, step)
    return _which_cluster(space, shown, step) if len(step.centroids) > 1 else None


def _where_it_moves(shown: ShownPlane, step: Assign, moves: Moves) -> Question:
    j = moves.farthest
    if step.sizes[j]:
        reason = _(
            "It goes to the mean of its points, {place} on these axes; it has {size} of them."
        )
    else:
        reason = _("It has no points, so it stays at {place}.")
    there = point(moves.after[j][: 1 if shown.is_line else 2])
    reason = reason.format(place=there, size=count(step.sizes[j]))
    return moves.where_to(_("Where will centroid {number} move?"), reason)


def _which_moves_most(moves: Moves) -> Question:
    """Late in a run, the moves are too short to point at."""
    return which_center(
        moves.farthest,
        moves.lengths,
        _("centroid {number}"),
        _("On these axes, centroid {winner} moves by {won}, and centroid {second} by {lost}."),
        moves.before,
        largest_wins=True,
        prompt=_("Which centroid will move farthest?"),
    )


def _which_cluster(space: Space, shown: ShownPlane, step: Step) -> Question:
    """About a point that is going to change cluster, if there is one."""
    changing = np.flatnonzero(space.labels(step.centroids) != labels_at(space, step))
    candidates = (changing if len(changing) else np.arange(len(space.points)))[:2000]
    nearest_two = np.sort(space.distances(space.points[candidates], step.centroids), axis=0)[:2]
    # The two distances are similar, but different enough to tell apart by eye.
    ratios = nearest_two[0] / np.maximum(nearest_two[1], np.finfo(float).tiny)
    position = int(candidates[np.abs(ratios - 0.85).argmin()])
    return which_center(
        int(space.labels(step.centroids)[position]),
        space.distances(space.points[position, None], step.centroids)[:, 0],
        _("cluster {number}"),
        _("Its distance is {won} from centroid {winner}, and {lost} from centroid {second}."),
        shown.project(step.centroids),
        prompt=_("Which cluster takes the ringed point?"),
        about=place(shown.xy[position]),
        conceals=True,
    )


def _likeliest_pick(space: Space, shown: ShownPlane, step: Start) -> Question:
    chances = chances_after(space, step.centroids)
    reason = _("The farthest point has the best chance, {chance}, though any other may be picked.")
    return PositionQuestion(
        prompt=_("Which point is the likeliest next pick?"),
        reason=reason.format(chance=percent(chances.max(), 1)),
        answer=place(shown.xy[chances.argmax()]),
        tolerance=click_tolerance(shown),
    )
