"""Covariance and Pearson's r, built up from the deviations from the means.

covariance   s_xy = Σ (x − x̄)(y − ȳ) / (n − 1)
correlation  r = s_xy / (s_x s_y)
"""

from functools import cached_property

import numpy as np

from ...numerics import Floats, center, columns_of, shrink_columns

BANDS = {"small": 0.1, "medium": 0.3, "large": 0.5}  #: Where each word for |r| begins.
_ROUNDING = 1e-14  # An r this near to 0 or ±1 is that, but for rounding.


class Moments:
    """The means, covariances and correlations of all columns of (n, d) points."""

    def __init__(self, points: Floats, ddof: int = 1) -> None:
        self.divisor = len(points) - ddof
        self.deviations, scaled = center(points)
        self.means = self.deviations.mean
        units = shrink_columns(scaled)
        sums = scaled.T @ scaled
        lengths = np.sqrt(np.diag(sums))
        with np.errstate(invalid="ignore"):
            r = sums / np.outer(lengths, lengths)
        is_whole = np.abs(r - r.round()) < _ROUNDING

        self.spreads: Floats = lengths * units / np.sqrt(self.divisor)  #: Standard deviations.
        self.correlation = np.where(is_whole, r.round() + 0.0, r)  #: NaN for a constant column.
        self.covariance = np.where(self.correlation == 0, 0, sums) / self.divisor
        self.covariance *= np.outer(units, units)


class Pair:
    """Two of the columns, x and y."""

    def __init__(self, moments: Moments, points: Floats, x: int, y: int) -> None:
        self._deviations, self._points, self.columns = moments.deviations, points, [x, y]
        self.means, self.spreads = moments.means[[x, y]], moments.spreads[[x, y]]
        self.covariance = float(moments.covariance[x, y])
        self.r = float(moments.correlation[x, y])

    @cached_property
    def points(self) -> Floats:
        """(n, 2)"""
        return columns_of(self._points, self.columns)

    @cached_property
    def corners(self) -> Floats:
        return np.array([self.points.min(axis=0), self.points.max(axis=0)])

    @cached_property
    def deviations(self) -> Floats:
        """(2, n)"""
        return self._deviations.columns(self.columns).T

    @property
    def products(self) -> Floats:
        """(n,) The signed area of the rectangle between each point and the means."""
        dx, dy = self.deviations
        return np.asarray(dx * dy)

    @cached_property
    def areas(self) -> tuple[float, float]:
        """The sum of the positive products, and that of the negative ones."""
        products = self.products
        return float(products.clip(min=0).sum()), float(products.clip(max=0).sum())


def strength(r: float) -> str | None:
    """The usual word for the size of r."""
    if np.isnan(r):
        return None
    reached = [word for word, start in BANDS.items() if round(abs(r), 12) >= start]
    return reached[-1] if reached else "none"
