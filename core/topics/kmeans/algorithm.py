"""k-means by Lloyd's algorithm: assign each point to its nearest centroid, move, and repeat.

`Assignment` keeps the clusters and their sums, and finds the nearest centroids quickly.
"""

from collections.abc import Iterator
from itertools import count

from .assignment import Assignment
from .settings import Settings
from .space import Space
from .starts import starting_centroids
from .steps import Assign, Move, Start, Step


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
