"""What a user can do to the Gaussians, and how the run goes on from there."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...data.features import Features
from ...engine.clusters.centers import MOST_CLUSTERS, CenterEdit
from ...engine.kinds import Integer, Vector
from ...engine.run import Frame
from ...engine.scene import Scene
from ...engine.settings import REQUIRED, Parameters, setting
from . import algorithm
from .algorithm import LEAST_WEIGHT, Expect, Maximize, Start, Step
from .gaussians import Family, Gaussians, fit, statistics_of
from .settings import Settings
from .starts import placed


@dataclass(frozen=True)
class MoveMean(Parameters):
    gaussian: int = setting(REQUIRED, Integer(0, MOST_CLUSTERS))
    to: tuple[float, ...] = setting(REQUIRED, Vector())  #: In the file's units.

    @property
    def center_edit(self) -> CenterEdit:
        return CenterEdit(self.gaussian, [self.to])


@dataclass(frozen=True)
class AddGaussian(Parameters):
    at: tuple[float, ...] = setting(REQUIRED, Vector())

    @property
    def center_edit(self) -> CenterEdit:
        return CenterEdit(None, [self.at])


@dataclass(frozen=True)
class RemoveGaussian(Parameters):
    gaussian: int = setting(REQUIRED, Integer(0, MOST_CLUSTERS))

    @property
    def center_edit(self) -> CenterEdit:
        return CenterEdit(self.gaussian, [])


Action = MoveMean | AddGaussian | RemoveGaussian


@dataclass(frozen=True, eq=False, kw_only=True)
class ByHand(Expect):
    """The E step that follows the user's action. It never ends the run."""

    action: Action


def steps_after(
    features: Features, family: Family, settings: Settings, step: Step, action: Action
) -> Iterator[Step]:
    gaussians = _edited(features, family, step.gaussians, action.center_edit)
    iteration = 1 if isinstance(step, Start) else step.iteration + isinstance(step, Maximize)
    by_hand = ByHand(iteration, gaussians, *fit(features.points, gaussians), action=action)
    yield by_hand
    sums = statistics_of(features.points, gaussians)  # Only now, since a drag never gets this far.
    yield from algorithm.iterate(features.points, family, by_hand, sums, settings)


def scene_after(seen: Frame[Any, Step, Any], scene: Scene, action: Action) -> Scene:
    """Do `action` at the step that was `seen`. At the start it changes the start, and later it
    becomes an edit of the run."""
    if not isinstance(seen.step, Start):
        return scene.at(seen.index).with_edit(action)
    shown = seen.story.features.to_file_units(seen.step.gaussians.means).tolist()
    return scene.with_settings(means=action.center_edit.start(seen.story.settings.means, shown))


def _edited(
    features: Features, family: Family, old: Gaussians, center_edit: CenterEdit
) -> Gaussians:
    """A Gaussian that is new, collapsed or empty gets a fair weight and the others' mean shape,
    since it would otherwise win no points wherever it is put."""
    at, put_down = center_edit.taken, placed(features, center_edit.put_down)
    means = np.array(center_edit.applied(list(old.means), put_down))
    if at is not None and old.held[at] == old.held.min() and old.weights[at] >= LEAST_WEIGHT:
        weight, covariance = old.weights[at], old.covariances[at]
    else:
        weight, covariance = 1 / len(old), np.average(old.covariances, 0, old.weights)
    weights = np.array(center_edit.applied(list(old.weights), [weight] * len(put_down)))
    covariances = np.array(center_edit.applied(list(old.covariances), [covariance] * len(put_down)))
    return family.gaussians(weights / weights.sum(), means, covariances)
