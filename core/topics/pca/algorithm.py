"""Principal component analysis: center, find the directions of most variance, keep a few.

With the centered points as the rows of Z, and the components as the rows of V:

    covariance       C = ZᵀZ / (n − 1)
    components       C v = λ v, the largest λ first
    scores           T = Z Vᵀ, of which the first `keep` columns are kept
    reconstruction   T V + mean
"""

from collections.abc import Sequence

import numpy as np

from ...numerics import Floats, center, mapped, principal_components


class Fit:
    """The principal components of (n, d) points. There are r = min(n, d) of them."""

    def __init__(self, points: Floats, ddof: int = 1) -> None:
        self.centered, z = center(points)
        self.mean = self.centered.mean  #: (d,)
        self.divisor = len(points) - ddof
        self.column_variances: Floats = np.einsum("ij,ij->j", z, z) / self.divisor  #: (d,)
        found = principal_components(z, ddof)
        self.components = found.directions  #: (r, d)
        self.variances = found.variances  #: (r,) The eigenvalues λ.
        self.ratios = found.ratios  #: (r,)

    def covariance(self, columns: Sequence[int]) -> Floats:
        """The part of C that belongs to these columns."""
        z = self.centered.columns(columns)
        return np.asarray(z.T @ z / self.divisor)

    def scores(self, keep: int) -> Floats:
        """(n, keep) The points' coordinates along the components."""
        return mapped(self.centered, self.components[:keep].T)

    def reconstruction(self, keep: int) -> Floats:
        """(n, d) The points, rebuilt from their first `keep` scores."""
        return mapped(self.scores(keep), self.components[:keep], self.mean)

    def error(self, keep: int) -> float:
        """The squared distances from the points to their reconstructions, summed, over n − 1.

        By Pythagoras, that is the variance along the components that were dropped.
        """
        return float(self.variances[keep:].sum())

    def share(self, keep: int) -> float:
        """Of the variance, in the first `keep` components."""
        return 1 - float(self.ratios[keep:].sum())

    def variance_along(self, directions: Floats) -> Floats:
        """The Rayleigh quotient uᵀCu for each unit vector u in `directions`."""
        return np.asarray((directions @ self.components.T) ** 2 @ self.variances)
