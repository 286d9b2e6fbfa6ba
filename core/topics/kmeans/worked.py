"""Which point or which means the arithmetic works out, and the picture marks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Mask
from .space import Space
from .steps import Assign, Move, Start
from .story import KMeansFrame

LISTED_CENTROIDS = 4  #: A point's distances to this many nearest centroids are shown.
_CANDIDATES = 2000
_ALL_MEANS = 3  # Up to this many means are all worked out.
_TELLING_RATIO = 0.65  # Of a point's two smallest distances, so that both lines can be seen.


class Worked(NamedTuple):
    point: int | None = None  #: Its distances are worked out.
    means: Sequence[int] = ()


def worked(frame: KMeansFrame) -> Worked:
    """What was clicked, or else something typical of the step."""
    story, step, centroid = frame.story, frame.step, frame.look.centroid
    clicked, k = story.features.point_of(frame.look.row), len(step.centroids)
    shows_means = isinstance(step, Move) or story.is_partition(step)
    if clicked is not None:
        return Worked(means=[int(story.groups(step)[clicked])]) if shows_means else Worked(clicked)
    if centroid is not None and centroid < k:
        return Worked(means=[centroid])
    if not shows_means:
        return Worked(_typical_point(frame))
    if k <= _ALL_MEANS:
        return Worked(means=range(k))
    moves = step.centroids - step.before if isinstance(step, Move) else np.zeros((k, 1))
    return Worked(means=[int(np.linalg.norm(moves, axis=1).argmax())])


def just_changed(frame: KMeansFrame) -> Mask | None:
    if not isinstance(frame.step, Assign) or not frame.step.changed:
        return None
    before = frame.run.steps[frame.index - 1]
    return None if isinstance(before, Start) else frame.story.changed(before, frame.step)


def point_between(space: Space, centroids: Floats, preferred: Mask | None, ratio: float) -> int:
    """The point whose two smallest distances come closest to this `ratio`."""
    candidates = np.arange(min(len(space.points), _CANDIDATES))
    if preferred is not None and preferred.any():
        candidates = np.flatnonzero(preferred)[:_CANDIDATES]
    distances = np.sort(space.distances(space.points[candidates], centroids), axis=0)[:2]
    if len(distances) == 1:
        return int(candidates[distances[0].argmax()])
    ratios = distances[0] / np.maximum(distances[1], np.finfo(float).tiny)
    return int(candidates[np.abs(ratios - ratio).round(9).argmin()])


def _typical_point(frame: KMeansFrame) -> int:
    """One that has just changed its cluster, if there is one."""
    space, centroids = frame.story.space, frame.step.centroids
    return point_between(space, centroids, just_changed(frame), _TELLING_RATIO)
