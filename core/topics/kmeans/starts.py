"""The ways to choose the first centroids."""

from itertools import chain, islice

import numpy as np

from ...numerics import Floats, Integers, Random, seeded
from ...numerics.distances import squared_distances
from .settings import Settings
from .space import Space


def starting_centroids(space: Space, settings: Settings) -> Floats:
    """(k, d) A start by hand that has fewer than k centroids is filled up with random points."""
    points, k = space.points, settings.k
    given = space.from_file_units(settings.centroids or ())
    if len(given) == k:
        return given
    random = seeded(settings.seed)
    match settings.init:
        case "partition":
            return space.as_centroids(random_partition(points, k, random), if_flat=points[0])
        case "uniform":
            return space.as_centroids(uniform_in_box(points, k, random), if_flat=points[0])
        case "k-means++":
            return plus_plus(points, k, random, space.weights)
        case _:
            return random_points(points, k, random, given, space.weights)


def random_points(
    points: Floats, k: int, random: Random, given: Floats, weights: Integers | None = None
) -> Floats:
    """Add points of the data until there are k centroids, never one where another already is."""
    chosen, taken = list(given), {tuple(centroid) for centroid in given}

    def is_new(point: Floats) -> bool:
        return tuple(point) not in taken

    draws = (points[row] for row in _drawn(len(points), 20 * k, random, weights))
    for point in islice(filter(is_new, chain(draws, points)), k - len(given)):
        chosen.append(point)
        taken.add(tuple(point))
    return np.array(chosen)


def random_partition(points: Floats, k: int, random: Random) -> Floats:
    """Deal the points out to k groups at random, and take the groups' means."""
    groups = random.permutation(len(points)) % k
    sums = np.column_stack([np.bincount(groups, column) for column in points.T])
    return sums / np.bincount(groups)[:, None]


def uniform_in_box(points: Floats, k: int, random: Random) -> Floats:
    return random.uniform(points.min(axis=0), points.max(axis=0), (k, points.shape[1]))


def plus_plus(points: Floats, k: int, random: Random, weights: Integers | None = None) -> Floats:
    """k-means++: pick each point with a chance in proportion to D², its squared distance from
    the nearest centroid so far."""
    chosen = [points[_drawn(len(points), 1, random, weights)[0]]]
    nearest = np.full(len(points), np.inf)
    while len(chosen) < k:
        nearest = np.minimum(nearest, squared_distances(points, chosen[-1][None])[0])
        odds = nearest if weights is None else nearest * weights
        chosen.append(points[random.choice(len(points), p=chances(odds))])
    return np.array(chosen)


def _drawn(rows: int, size: int, random: Random, weights: Integers | None) -> Integers:
    """Rows at random, each as likely as its weight."""
    if weights is None:
        return random.randint(rows, size=size)
    return random.choice(rows, size, p=weights / weights.sum())


def chances(squared_distance: Floats) -> Floats:
    total = squared_distance.sum()
    if total == 0:  # Distances so small that their squares vanish.
        return np.full(len(squared_distance), 1 / len(squared_distance))
    return np.asarray(squared_distance / total)


def chances_after(space: Space, picked: Floats) -> Floats:
    """(n,) Each point's chance of being the next pick of k-means++."""
    return chances(np.square(space.points - picked[space.labels(picked)]).sum(axis=1))
