"""Gaussian mixtures by expectation-maximization: share out the points, refit, and repeat.

The density and the sums over points are in `mixture_gaussians`. The steps hold nothing that grows
with the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from ..arrays import Floats
from ..story import Status
from .mixture_gaussians import Family, Gaussians, Tally, tally
from .mixture_settings import Settings

STARVED = 1e-12  #: A Gaussian whose share of the points is smaller than this has none.


@dataclass(frozen=True, eq=False)
class Start:
    gaussians: Gaussians


@dataclass(frozen=True, eq=False)
class Expect:
    """Each point has been shared out among the Gaussians."""

    iteration: int
    gaussians: Gaussians
    log_likelihood: float
    torn: int  #: How many points are not sure of any one Gaussian.
    converged: bool = False


@dataclass(frozen=True, eq=False)
class Maximize:
    """Each Gaussian has been fitted to its shares of the points."""

    iteration: int
    gaussians: Gaussians
    log_likelihood: float
    gain: float
    before: Gaussians  #: Those that the memberships came from.
    is_last_allowed: bool = False


Step = Start | Expect | Maximize


def steps(points: Floats, family: Family, start: Gaussians, settings: Settings) -> Iterator[Step]:
    yield Start(start)
    sums = tally(points, start)
    first = Expect(1, start, sums.log_likelihood, sums.torn)
    yield first
    yield from iterate(points, family, first, sums, settings)


def iterate(
    points: Floats, family: Family, first: Expect, sums: Tally, settings: Settings
) -> Iterator[Expect | Maximize]:
    """Go on from an E step, until the log-likelihood stops rising or the iterations run out."""
    gaussians, allowed = first.gaussians, settings.max_iterations
    for iteration in count(first.iteration):
        allowed -= 1
        before, gaussians = gaussians, refit(family, gaussians, sums)
        earlier, sums = sums, tally(points, gaussians)
        gain = sums.log_likelihood - earlier.log_likelihood
        yield Maximize(iteration, gaussians, sums.log_likelihood, gain, before, not allowed)
        if not allowed:
            return

        converged = gain <= settings.tolerance * len(points)
        yield Expect(iteration + 1, gaussians, sums.log_likelihood, sums.torn, converged)
        if converged:
            return


def refit(family: Family, old: Gaussians, sums: Tally) -> Gaussians:
    """The M step: each Gaussian takes the weighted mean and covariance of the points.

    The sums are measured from the old means, so they lose no digits to the data's position.
    """
    weights = sums.shares
    shifts = sums.offsets / weights[:, None]
    covariances = sums.scatters / weights[:, None, None] - shifts[:, :, None] * shifts[:, None, :]
    starved = weights < STARVED
    shifts[starved], covariances[starved] = 0, old.covariances[starved]
    return family.gaussians(weights / np.sum(weights), old.means + shifts, covariances)


def status(step: Step) -> Status:
    if isinstance(step, Expect) and step.converged:
        return "done"
    return "limit" if isinstance(step, Maximize) and step.is_last_allowed else "running"


def memberships_from(step: Step) -> Gaussians:
    """The Gaussians that give the points their memberships at `step`."""
    return step.before if isinstance(step, Maximize) else step.gaussians
