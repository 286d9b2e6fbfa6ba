"""Principal component analysis: center, find the directions of most variance, keep a few.

With the centered points as the rows of Z, and the eigenvectors as the rows of V:

    center               Z = X − μ
    covariance matrix    C = ZᵀZ / (n − 1)
    eigenvectors         C v = λ v, the largest λ first
    rotate               T = Z Vᵀ, the scores
    project              the first k columns of T
    reconstruct          T V + μ
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...numerics import Components, Floats, mapped, principal_components
from ...numerics.centering import Centered


class Spectrum(ABC):
    """The r eigenvectors and eigenvalues of a (d, d) covariance matrix C."""

    def __init__(self, found: Components) -> None:
        self.components = found.directions  #: (r, d) The eigenvectors.
        self.variances = found.variances  #: (r,) The eigenvalues λ.
        self.ratios = found.ratios  #: (r,) The explained variance.

    @property
    @abstractmethod
    def column_variances(self) -> Floats:
        """(d,) The diagonal of C."""

    @abstractmethod
    def covariance(self, columns: Sequence[int]) -> Floats:
        """The part of C that belongs to these columns."""

    def error(self, keep: int) -> float:
        """The squared distances from the points to their reconstructions, summed, over n − 1.

        By Pythagoras, that is the variance along the components that were dropped.
        """
        return float(self.variances[keep:].sum())

    def share(self, keep: int) -> float:
        """The explained variance of the first `keep` components."""
        return 1 - float(self.ratios[keep:].sum())

    def variance_along(self, directions: Floats) -> Floats:
        """The Rayleigh quotient uᵀCu for each unit vector u in `directions`."""
        return np.asarray((directions @ self.components.T) ** 2 @ self.variances)


class Fit(Spectrum):
    """The principal components of (n, d) points. There are r = min(n, d) of them."""

    def __init__(self, points: Floats, ddof: int = 1) -> None:
        self.centered = Centered(points)
        self.mean = self.centered.mean  #: (d,)
        self.divisor = len(points) - ddof
        super().__init__(principal_components(self.centered, ddof))

    @cached_property
    def column_variances(self) -> Floats:
        return self.centered.squares() / self.divisor

    def covariance(self, columns: Sequence[int]) -> Floats:
        z = self.centered.columns(columns)
        return np.asarray(z.T @ z / self.divisor)

    def scores(self, keep: int) -> Floats:
        """(n, keep) The points' coordinates along the components."""
        return mapped(self.centered, self.components[:keep].T)

    def reconstruction(self, keep: int) -> Floats:
        """(n, d) The points, reconstructed from their first `keep` scores."""
        return mapped(self.scores(keep), self.components[:keep], self.mean)
