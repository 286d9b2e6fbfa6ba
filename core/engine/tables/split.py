"""Keeping some rows aside, to test a model on rows that it has not learned from."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...data import Features, mean_and_deviation
from ...numerics import LARGEST, Floats, Integers, Mask, seeded
from ...text import N_, InputError, _, count, ngettext
from ..kinds import Integer, Real
from ..settings import setting


@dataclass(frozen=True, eq=False)
class DataSplit:
    """A position counts among `everyone`, unless it is said to be of `training`."""

    everyone: Features  #: The training rows and the test rows, in the same units.
    training: Features
    is_test: Mask
    truth: NDArray[Any]  #: What is to be predicted: each point's target, or its class's code.
    classes: tuple[str, ...]  #: Their names, or none if a number is predicted.

    @cached_property
    def trained(self) -> Integers:
        """The position of each point of `training`."""
        return np.flatnonzero(~self.is_test)

    @cached_property
    def tested(self) -> Integers:
        return np.flatnonzero(self.is_test)

    @property
    def has_tests(self) -> bool:
        return self.training is not self.everyone

    @property
    def test_rows(self) -> Integers:
        """As rows of the table."""
        return self.everyone.rows[self.tested]

    def of_training(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for everyone, those of the training rows."""
        return values[self.trained] if self.has_tests else values

    def summary(self) -> str:
        if not self.has_tests:
            return self.everyone.summary()
        text = ngettext("{count} test row", "{count} test rows", len(self.tested))
        return f"{self.everyone.summary()} · {text.format(count=count(len(self.tested)))}"


def split_of(
    features: Features,
    truth: NDArray[Any],
    classes: tuple[str, ...],
    share: float,
    seed: int,
    ddof: int | None = None,
) -> DataSplit:
    """`features` are in the file's units. With a `ddof`, the training rows standardize them."""
    is_test = np.zeros(len(truth), dtype=bool)
    if share:
        is_test[_test_positions(truth if classes else is_test.view(np.uint8), share, seed)] = True
    if ddof is not None:
        features = _standardized(features, ~is_test if share else slice(None), ddof)
    return DataSplit(features, only_points(features, ~is_test), is_test, truth, classes)


def without_tests(features: Features) -> DataSplit:
    """For points that have nothing to predict."""
    return split_of(features, np.zeros(len(features.rows), dtype=np.uint8), (), 0, 0)


def _test_positions(groups: Integers, share: float, seed: int) -> Integers:
    """The share is rounded up. Each group gives its part of it, but keeps a row for training."""
    sizes = np.bincount(groups)
    wanted = max(math.ceil(round(share * len(groups), 6)), 1)
    parts, most = wanted * sizes / len(groups), np.maximum(sizes - 1, 0)
    taken = np.minimum(parts.astype(int), most)
    while taken.sum() < min(wanted, most.sum()):
        taken[np.where(taken < most, parts - taken, -np.inf).argmax()] += 1
    if not taken.any():
        raise InputError(
            _("There are too few rows to keep any for a test; set the test share to 0.")
        )
    shuffled = seeded(seed).permutation(len(groups))
    by_group = np.split(shuffled[groups[shuffled].argsort(stable=True)], sizes.cumsum()[:-1])
    return np.concatenate([each[:size] for each, size in zip(by_group, taken, strict=True)])


def _standardized(features: Features, among: Mask | slice, ddof: int) -> Features:
    fitted = [mean_and_deviation(column[among], ddof) for column in features.points.T]
    center, scale = np.array(fitted).T.copy()
    units = replace(features, standardized=True, center=center, scale=scale)
    return replace(units, points=in_units_of(units, features.points))


def in_units_of(features: Features, points: Floats) -> Floats:
    """Points in the file's units, as the model sees them."""
    with np.errstate(over="ignore"):
        scaled = features.from_file_units(points)
    sizes = np.maximum(scaled.max(axis=0, initial=0), -scaled.min(axis=0, initial=0))
    if sizes.max() > LARGEST:
        text = _("“{name}” has values that are too far from those of the training rows.")
        raise InputError(text.format(name=features.names[sizes.argmax()]))
    scaled.setflags(write=False)
    return scaled


def only_points(features: Features, kept: Mask) -> Features:
    if kept.all():
        return features
    points = features.points.T.compress(kept, axis=1).T
    points.setflags(write=False)
    return replace(features, rows=features.rows[kept], points=points)


def share_setting() -> float:
    """Declare it under the name `test_share`, beside a `seed`."""
    about = N_("This share of the rows is kept aside, to test the model. 0 trains on all rows.")
    return setting(0.0, Real(0, 0.9), N_("Test share"), about, place="more", restarts=False)


def has_test_share(frame: Any) -> bool:
    return bool(frame.story.settings.test_share)


def split_seed_setting() -> int:
    about = N_("The same seed gives the same test rows.")
    kind = Integer(0, 2**31 - 1)
    return setting(0, kind, N_("Seed"), about, place="more", restarts=False, when=has_test_share)
