"""What a user can do to the Gaussians, and how the run goes on from there."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...data import Features
from ...engine import REQUIRED, Integer, Vector, setting
from ...engine.clusters import MOST_CLUSTERS, CenterAction
from . import algorithm
from .algorithm import LEAST_WEIGHT
from .gaussians import Family, Gaussians, fit, statistics_of
from .settings import Settings
from .starts import placed
from .steps import Expect, Maximize, Start, Step


class MoveMean(CenterAction):
    gaussian: int = setting(REQUIRED, Integer(0, MOST_CLUSTERS))
    to: tuple[float, ...] = setting(REQUIRED, Vector())  #: In the file's units.


class AddGaussian(CenterAction):
    at: tuple[float, ...] = setting(REQUIRED, Vector())


class RemoveGaussian(CenterAction):
    gaussian: int = setting(REQUIRED, Integer(0, MOST_CLUSTERS))


Action = MoveMean | AddGaussian | RemoveGaussian


@dataclass(frozen=True, eq=False, kw_only=True)
class ByHand(Expect):
    """The E step that follows the user's action. It never ends the run."""

    action: Action


def steps_after(
    features: Features, family: Family, settings: Settings, step: Step, action: Action
) -> Iterator[Step]:
    gaussians = _edited(features, family, step.gaussians, action)
    iteration = 1 if isinstance(step, Start) else step.iteration + isinstance(step, Maximize)
    by_hand = ByHand(iteration, gaussians, *fit(features.points, gaussians), action=action)
    yield by_hand
    sums = statistics_of(features.points, gaussians)  # Only now, since a drag never gets this far.
    yield from algorithm.iterate(features.points, family, by_hand, sums, settings)


def _edited(features: Features, family: Family, old: Gaussians, action: CenterAction) -> Gaussians:
    """A Gaussian that is new, collapsed or empty gets a fair weight and the others' mean shape,
    since it would otherwise win no points wherever it is put."""
    at, placed_at = action.removed, placed(features, action.placed_at)
    means = np.array(action.applied(list(old.means), placed_at))
    if at is not None and old.floored[at] == old.floored.min() and old.weights[at] >= LEAST_WEIGHT:
        weight, covariance = old.weights[at], old.covariances[at]
    else:
        weight, covariance = 1 / len(old), np.average(old.covariances, 0, old.weights)
    weights = np.array(action.applied(list(old.weights), [weight] * len(placed_at)))
    covariances = np.array(action.applied(list(old.covariances), [covariance] * len(placed_at)))
    return family.gaussians(weights / weights.sum(), means, covariances)
