"""Gaussian mixtures by expectation-maximization: share out the points, refit, and repeat.

The density and the sums over points are in `mixture_gaussians`. The steps hold nothing that grows
with the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from ...engine.story import Status
from ...numerics.arrays import Floats
from .gaussians import Family, Gaussians, Statistics, statistics_of
from .settings import Settings

LEAST_WEIGHT = 1e-12  #: A Gaussian whose share of the points is smaller than this has none.


@dataclass(frozen=True, eq=False)
class Start:
    gaussians: Gaussians


@dataclass(frozen=True, eq=False)
class Expect:
    """Each point has been shared out among the Gaussians."""

    iteration: int
    gaussians: Gaussians
    log_likelihood: float
    uncertain: int  #: How many points are not sure of any one Gaussian.
    converged: bool = False


@dataclass(frozen=True, eq=False)
class Maximize:
    """Each Gaussian has been fitted to its shares of the points."""

    iteration: int
    gaussians: Gaussians
    log_likelihood: float
    gain: float
    before: Gaussians  #: Those that the responsibilities came from.
    is_last_allowed: bool = False


Step = Start | Expect | Maximize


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


def status(step: Step) -> Status:
    if isinstance(step, Expect) and step.converged:
        return "done"
    return "limit" if isinstance(step, Maximize) and step.is_last_allowed else "running"


def responsibilities_from(step: Step) -> Gaussians:
    """The Gaussians that give the points their responsibilities at `step`."""
    return step.before if isinstance(step, Maximize) else step.gaussians
