"""What a user can do to the Gaussians, and how the run goes on from there."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats
from ..data.features import Features
from ..errors import InputError
from ..kinds import Integer, Vector
from ..language import _
from ..run import Frame
from ..scene import Scene
from ..settings import REQUIRED, Declared, setting
from . import mixture
from .kmeans_settings import MOST_CLUSTERS
from .mixture import STARVED, Expect, Maximize, Start, Step
from .mixture_gaussians import Family, Gaussians, tally
from .mixture_settings import Settings
from .mixture_starts import placed


@dataclass(frozen=True)
class MoveMean(Declared):
    gaussian: int = setting(REQUIRED, Integer(0, MOST_CLUSTERS))
    to: tuple[float, ...] = setting(REQUIRED, Vector())  #: In the file's units.


@dataclass(frozen=True)
class AddGaussian(Declared):
    at: tuple[float, ...] = setting(REQUIRED, Vector())


@dataclass(frozen=True)
class RemoveGaussian(Declared):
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
    sums = tally(features.points, gaussians)
    iteration = 1 if isinstance(step, Start) else step.iteration + isinstance(step, Maximize)
    by_hand = ByHand(iteration, gaussians, sums.log_likelihood, sums.torn, action=action)
    yield by_hand
    yield from mixture.iterate(features.points, family, by_hand, sums, settings)


def scene_after(seen: Frame[Any, Step, Any], scene: Scene, action: Action) -> Scene:
    """Do `action` at the step that was `seen`. At the start it changes the start, and later it
    becomes an edit of the run."""
    if not isinstance(seen.step, Start):
        return scene.at(seen.index).with_edit(action)
    given = list(seen.story.settings.means or ())
    found = seen.story.features.to_file_units(seen.step.gaussians.means[len(given) :])
    means = [*given, *found.tolist()]
    at = _position(action, len(means))
    return scene.with_settings(means=[*means[:at], *_put_down(action), *means[at + 1 :]])


def _edited(features: Features, family: Family, old: Gaussians, action: Action) -> Gaussians:
    """A Gaussian that is new, collapsed or empty gets a fair weight and the others' mean shape,
    since it would otherwise win no points wherever it is put."""
    at, put_down = _position(action, len(old)), placed(features, _put_down(action))
    if at < len(old) and old.held[at] == old.held.min() and old.weights[at] >= STARVED:
        weight, covariance = old.weights[at], old.covariances[at]
    else:
        weight, covariance = 1 / len(old), np.average(old.covariances, 0, old.weights)

    def spliced(values: Floats, new: Any) -> Floats:
        return np.array([*values[:at], *[new] * len(put_down), *values[at + 1 :]])

    weights, means = spliced(old.weights, weight), spliced(old.means, put_down.sum(axis=0))
    return family.gaussians(weights / weights.sum(), means, spliced(old.covariances, covariance))


def _position(action: Action, k: int) -> int:
    if isinstance(action, AddGaussian):
        if k == MOST_CLUSTERS:
            raise InputError(_("The limit is {most} clusters.").format(most=MOST_CLUSTERS))
        return k
    if action.gaussian >= k:
        raise InputError(_("There is no Gaussian {number}.").format(number=action.gaussian + 1))
    if isinstance(action, RemoveGaussian) and k == 1:
        raise InputError(_("The last Gaussian cannot be removed."))
    return action.gaussian


def _put_down(action: Action) -> list[tuple[float, ...]]:
    if isinstance(action, RemoveGaussian):
        return []
    return [action.to if isinstance(action, MoveMean) else action.at]
