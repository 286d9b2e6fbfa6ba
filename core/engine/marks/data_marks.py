"""The marks of a generator's steps. They have all of the data's columns, in the order of its
points, and are projected onto whichever plane is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...numerics import Floats, Integers
from .shapes import Mark


@dataclass(eq=False)
class DataPoints(Mark):
    points: Floats
    labels: Integers | None
    names: Sequence[str]


@dataclass(eq=False)
class DataCentroids(Mark):
    points: Floats


@dataclass(eq=False)
class Probability(Mark):
    function: Callable[[Floats], Floats]


def points(points: ArrayLike, labels: ArrayLike | None = None, names: Sequence[str] = ()) -> Mark:
    """(n, d) points, colored by their (n,) labels from 0, which have `names` in the legend."""
    codes = None if labels is None else frozen(labels)
    return DataPoints(frozen(points), codes, names)


def centroids(points: ArrayLike) -> Mark:
    """(k, d) Numbered disks, in the colors of the labels."""
    return DataCentroids(frozen(points))


def probability(function: Callable[[Floats], Floats]) -> Mark:
    """Shades the plane by the probability of label 1 against label 0, with a line where it is ½.

    The function takes (m, d) points, and gives (m,) probabilities.
    """
    return Probability(function)


def frozen(values: Any) -> Any:
    """An array that the generator cannot change after it has been yielded."""
    array = np.asarray(values)
    return array.copy() if array.flags.writeable else array
