"""Where the distances between single points come from: their coordinates, or a given matrix."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...data import Features
from ...engine.clusters.distances import DistanceMatrix
from ...engine.clusters.metrics import metric_distances, places_of
from ...numerics import Floats, Integers, estimates, round_origin
from ...numerics.estimates import Singles

_FEW_COLUMNS = 3


def laid_out(points: Floats) -> Floats:
    """A copy, in the order in memory that `squares_from` is fastest with."""
    return np.array(points, order="C" if points.shape[1] > _FEW_COLUMNS else "F")


def squares_from(point: Floats, others: Floats) -> Floats:
    """Squared distances, by direct differences."""
    if len(point) > _FEW_COLUMNS:
        from scipy.spatial.distance import cdist

        return np.asarray(cdist(point[None], others, "sqeuclidean")[0])
    squares: Floats = others[:, 0] - point[0]
    squares *= squares
    for position in range(1, len(point)):
        column = others[:, position] - point[position]
        column *= column
        squares += column
    return squares


class Space(ABC):
    points: Floats

    @abstractmethod
    def squares_from(self, point: Floats, others: Floats) -> Floats: ...

    def terms(self) -> NDArray[Any]:
        """What `closer` needs to know of each point, as a row."""
        return self.points

    def closer(
        self, position: int, names: Integers, terms: NDArray[Any], limits: Floats
    ) -> tuple[Integers, Floats]:
        """Where among the named points the squared distance from this one is below its limit,
        and those squares."""
        squares = self.squares_from(self.points[position], terms)
        (found,) = (squares < limits).nonzero()
        return found, squares[found]


class Coordinates(Space):
    def __init__(self, points: Floats) -> None:
        self.points = laid_out(points)

    def squares_from(self, point: Floats, others: Floats) -> Floats:
        return squares_from(point, others)


class WideCoordinates(Coordinates):
    """With more than a few columns, it pays to rule most points out by estimates first."""

    def __init__(self, points: Floats) -> None:
        super().__init__(points)
        self.middle = estimates.middle_of(points)

    def terms(self) -> Singles:
        terms = np.empty((len(self.points), self.points.shape[1] + 2), np.float32, order="F")
        estimates.write_terms(self.points - self.middle, terms)
        return terms

    @cached_property
    def weights(self) -> Singles:
        return np.ascontiguousarray(estimates.weights_of(self.terms()))

    def closer(
        self, position: int, names: Integers, terms: NDArray[Any], limits: Floats
    ) -> tuple[Integers, Floats]:
        (maybe,) = (terms @ self.weights[position] < limits).nonzero()
        others = self.points.take(names[maybe], axis=0)
        found, squares = super().closer(position, names[maybe], others, limits[maybe])
        return maybe[found], squares


class OtherMetric(Space):
    def __init__(self, places: Floats, metric: str) -> None:
        self.points, self._metric = laid_out(places), metric

    def squares_from(self, point: Floats, others: Floats) -> Floats:
        return np.asarray(metric_distances(point[None], others, self._metric)[0] ** 2)


class GivenDistances(Space):
    """A point is known only by its position in the matrix."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self.points: Floats = np.arange(len(matrix), dtype=float)[:, None]

    def squares_from(self, point: Floats, others: Floats) -> Floats:
        return np.asarray(self._matrix[int(point[0]), others[:, 0].astype(int)] ** 2)


def space_of(features: Features) -> tuple[Space, float]:
    """The space, and its unit of length.

    Dividing by a power of two changes no digit, and keeps the squares within range.
    """
    if isinstance(features, DistanceMatrix):
        unit = 2.0 ** np.frexp(features.matrix.max())[1]
        return GivenDistances(features.matrix / unit), unit
    if features.metric in ("cosine", "pearson"):
        return OtherMetric(places_of(features), features.metric), 1.0
    points = features.points
    points = points - round_origin(points.min(axis=0), points.max(axis=0))
    unit = 2.0 ** np.frexp(np.abs(points).max())[1]
    if features.metric == "manhattan":
        return OtherMetric(points / unit, features.metric), unit
    return (WideCoordinates if points.shape[1] > _FEW_COLUMNS else Coordinates)(points / unit), unit
