"""Gaussian mixtures by expectation-maximization (EM).

The E step gives each point its responsibilities, and sums them in `statistics_of`. The M step fits
each Gaussian to those sums.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from ...numerics import Floats
from .gaussians import Family, Gaussians, Statistics, statistics_of
from .settings import Settings
from .steps import Expect, Maximize, Start, Step

LEAST_WEIGHT = 1e-12  #: A Gaussian whose share of the points is smaller than this has none.


def steps(points: Floats, family: Family, start: Gaussians, settings: Settings) -> Iterator[Step]:
    yield Start(start)
    sums = statistics_of(points, start)
    first = Expect(1, start, sums.log_likelihood, sums.uncertain)
    yield first
    yield from iterate(points, family, first, sums, settings)


def iterate(
    points: Floats, family: Family, first: Expect, sums: Statistics, settings: Settings
) -> Iterator[Expect | Maximize]:
    """Go on from an E step, until the log-likelihood stops rising or the iterations run out."""
    gaussians, allowed = first.gaussians, settings.max_iterations
    for iteration in count(first.iteration):
        allowed -= 1
        before, gaussians = gaussians, maximization(family, gaussians, sums)
        earlier, sums = sums, statistics_of(points, gaussians)
        gain = sums.log_likelihood - earlier.log_likelihood
        yield Maximize(iteration, gaussians, sums.log_likelihood, gain, before, not allowed)
        if not allowed:
            return

        converged = gain <= settings.tolerance * len(points)
        yield Expect(iteration + 1, gaussians, sums.log_likelihood, sums.uncertain, converged)
        if converged:
            return


def maximization(family: Family, old: Gaussians, sums: Statistics) -> Gaussians:
    """The M step: each Gaussian takes the weighted mean and covariance of the points.

    The sums are measured from the old means, so they lose no digits to the data's position.
    """
    weights = sums.shares
    shifts = sums.offsets / weights[:, None]
    covariances = sums.scatters / weights[:, None, None] - shifts[:, :, None] * shifts[:, None, :]
    empty = weights < LEAST_WEIGHT
    shifts[empty], covariances[empty] = 0, old.covariances[empty]
    return family.gaussians(weights / np.sum(weights), old.means + shifts, covariances)
