"""The cost over two of the coefficients, with any others at their least-squares values."""

from functools import cached_property

import numpy as np

from ...numerics import Floats, remember
from ..descent.height_grid import HeightGrid
from .least_squares import LeastSquares


class CostSlice:
    """Its coordinates are in the file's units.

    If it is `centered`, the first is the prediction at the features' means, in place of the
    intercept. Descent on standardized features moves that, and it makes the contours round.
    """

    def __init__(self, fit: LeastSquares, centered: bool, pair: tuple[int, int]) -> None:
        self.fit, self.pair = fit, list(pair)
        self._centered = centered
        self._scales = np.append(1.0, fit.features.scale)
        self._to_weights = np.diag(self._scales) if centered else fit.from_coefficients
        self.best = self.place(fit.weights)
        self._columns = fit.root @ self._to_weights[:, self.pair]
        #: For each of the two, how much of it changes the predictions by one unit.
        sizes = np.hypot.reduce(self._columns, axis=0, initial=0)
        scales = self._scales[self.pair]
        self.units: Floats = 1 / np.where(sizes > 1e-7 * scales, sizes, scales)

    def coordinates(self, weights: Floats) -> Floats:
        return weights / self._scales if self._centered else self.fit.coefficients(weights)

    def place(self, weights: Floats) -> Floats:
        return self.coordinates(weights)[..., self.pair]

    def moved(self, weights: Floats, place: Floats) -> Floats:
        """The coefficients in the file's units, after `weights` are moved to `place`."""
        coordinates = self.coordinates(weights)
        coordinates[self.pair] = place
        if not self._centered:
            return coordinates
        return self.fit.coefficients(self._to_weights @ coordinates)

    @cached_property
    def _usual_reach(self) -> float:
        return 1.25 * (max(float(np.abs(self.best / self.units).max()), self.fit.spread) or 1.0)

    def height_grid(self, size: float, start: Floats) -> HeightGrid:
        """Around the answer. It grows in large steps to hold the start, so it seldom changes."""
        reach = self._usual_reach
        needed = 1.25 * np.abs((self.place(start) - self.best) / self.units).max()
        while reach < min(needed, 1e150):
            reach *= 1.5
        return self._height_grid(size, reach)

    @remember(last=3)
    def _height_grid(self, size: float, reach: float) -> HeightGrid:
        (aa, ab), (_ba, bb) = (self._columns * self.units).T @ (self._columns * self.units)

        best, units, least = self.best, self.units, self.fit.error**2

        def cost(x: Floats, y: Floats) -> Floats:  # Pictures keep it, so it must not keep the rows.
            a, b = (x - best[0]) / units[0], (y - best[1]) / units[1]
            return np.asarray(size * (least + aa * a * a + 2 * ab * a * b + bb * b * b))

        (left, bottom), (right, top) = self.best + np.outer((-reach, reach), self.units)
        return HeightGrid(cost, (left, right, bottom, top), heights="linear")


@remember(last=4)
def cost_slice(fit: LeastSquares, centered: bool, pair: tuple[int, int]) -> CostSlice:
    return CostSlice(fit, centered, pair)
