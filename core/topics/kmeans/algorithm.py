"""k-means by Lloyd's algorithm: assign each point to its nearest centroid, move, and repeat.

The tuning lives in `Assignment`, and the steps hold nothing that grows with the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from ...engine.story import Status
from ...numerics.arrays import Floats, Integers
from .assignment import Assignment
from .settings import Settings
from .space import Space
from .starts import starting_centroids


@dataclass(frozen=True, eq=False)
class Start:
    centroids: Floats  #: (k, d)
    is_complete: bool = True  #: False while k-means++ has more to pick.


@dataclass(frozen=True, eq=False)
class Assign:
    iteration: int
    centroids: Floats
    sizes: Integers  #: (k,)
    inertia: float  #: The sum of squared distances from the points to their centroids.
    changed: int  #: How many points have a new cluster.
    converged: bool = False


@dataclass(frozen=True, eq=False)
class Move:
    iteration: int
    centroids: Floats
    sizes: Integers
    inertia: float
    before: Floats  #: The centroids that the points were assigned to.
    is_last_allowed: bool = False


Step = Start | Assign | Move


def steps(space: Space, settings: Settings) -> Iterator[Step]:
    centroids = starting_centroids(space, settings)
    if settings.picks_are_steps:
        for picked in range(1, len(centroids)):
            yield Start(centroids[:picked], is_complete=False)
    yield Start(centroids)

    clusters = Assignment(space, centroids)
    first = Assign(1, centroids, clusters.sizes, clusters.inertia, changed=len(space.points))
    yield first
    yield from iterate(clusters, first, settings.max_iterations)


def iterate(clusters: Assignment, assigned: Assign, allowed: int) -> Iterator[Assign | Move]:
    """Go on from an assignment, until another changes nothing or the iterations run out."""
    centroids = assigned.centroids
    for iteration in count(assigned.iteration):
        allowed -= 1
        before, centroids = centroids, clusters.means(if_empty=centroids)
        clusters.move_centroids(centroids)
        yield Move(iteration, centroids, clusters.sizes, clusters.inertia, before, not allowed)
        if not allowed:
            return

        changed = clusters.assign_to_nearest()
        yield Assign(
            iteration + 1, centroids, clusters.sizes, clusters.inertia, changed, not changed
        )
        if not changed:
            return


def status(step: Step) -> Status:
    if isinstance(step, Assign) and step.converged:
        return "done"
    return "limit" if isinstance(step, Move) and step.is_last_allowed else "running"


def labels_at(space: Space, step: Step) -> Integers:
    """Each point's cluster at `step`. At the start, the cluster that it is about to join."""
    return space.labels(step.before if isinstance(step, Move) else step.centroids)


def distances_moved(step: Move) -> Floats:
    return np.asarray(np.linalg.norm(step.centroids - step.before, axis=1))
