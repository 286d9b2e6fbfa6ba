"""Covariance and Pearson's r, built up from the deviations from the means.

covariance   s_xy = Σ (x − x̄)(y − ȳ) / (n − 1)
correlation  r = s_xy / (s_x s_y)
"""

from functools import cached_property

import numpy as np

from ...numerics import Centered, Floats, Shrunk

BANDS = {"small": 0.1, "medium": 0.3, "large": 0.5}  #: Where each word for |r| begins.
_ROUNDING = 1e-14  # An r this near to 0 or ±1 is that, but for rounding.


class Moments:
    """The means, covariances and correlations of all columns of (n, d) points."""

    def __init__(self, points: Floats, ddof: int = 1) -> None:
        self.divisor = len(points) - ddof
        scaled = Shrunk(points)
        self.means, units, sums = scaled.mean, scaled.units, scaled.products()
        lengths = np.sqrt(np.diag(sums))
        with np.errstate(invalid="ignore"):
            r = sums / np.outer(lengths, lengths)

        self.spreads: Floats = lengths * units / np.sqrt(self.divisor)  #: Standard deviations.
        self.correlation = without_rounding(r)  #: NaN for a constant column.
        self.covariance = np.where(self.correlation == 0, 0, sums) / self.divisor
        self.covariance *= np.outer(units, units)


def without_rounding(r: Floats) -> Floats:
    return np.where(np.abs(r - r.round()) < _ROUNDING, r.round() + 0.0, r.clip(-1, 1))


class Pair:
    """Two columns, x and y, as (n, 2) points."""

    def __init__(self, points: Floats, ddof: int) -> None:
        moments = Moments(points, ddof)
        self.points, self.divisor = points, moments.divisor
        self.means, self.spreads = moments.means, moments.spreads
        self.covariance = float(moments.covariance[0, 1])
        self.r = float(moments.correlation[0, 1])

    @cached_property
    def corners(self) -> Floats:
        return np.array([self.points.min(axis=0), self.points.max(axis=0)])

    @cached_property
    def deviations(self) -> Floats:
        """(2, n)"""
        return Centered(self.points).columns([0, 1]).T

    @property
    def products(self) -> Floats:
        """(n,) The signed area of the rectangle between each point and the means."""
        dx, dy = self.deviations
        return np.asarray(dx * dy)


def strength(r: float) -> str | None:
    """The usual word for the size of r."""
    if np.isnan(r):
        return None
    reached = [word for word, start in BANDS.items() if round(abs(r), 12) >= start]
    return reached[-1] if reached else "none"
