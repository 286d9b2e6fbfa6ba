"""Gaussians, their densities, and the statistics of the points that the M step needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numerics import Floats, Integers, in_blocks

SURE = 0.9  #: A point with no responsibility this large is uncertain.
#: No Gaussian's variance, in any direction, falls below this share of the data's own.
FLOOR = 1e-10
_CELLS_PER_BLOCK = 2**17
_FAINTEST = -60  # The log of a negligible responsibility. Much smaller ones are slow to multiply.

Reals = NDArray[np.floating[Any]]


@dataclass(frozen=True, eq=False)
class Gaussians:
    weights: Floats  #: (k,) π
    means: Floats  #: (k, d) μ
    covariances: Floats  #: (k, d, d) Σ
    whiteners: Floats  #: (k, d, d) Matrices W for which WᵀW = Σ⁻¹.
    log_determinants: Floats  #: (k,) ln |Σ|
    floored: Integers  #: (k,) In how many directions each has its variance raised to `FLOOR`.

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def log_peaks(self) -> Floats:
        """(k,) ln π N(μ), the log of each weighted density at its own mean."""
        columns = self.means.shape[1]
        logs = np.log(self.weights) - (columns * np.log(2 * np.pi) + self.log_determinants) / 2
        return np.asarray(logs)

    def in_units(self, center: Floats, units: Floats) -> "Gaussians":
        """With these, points (x − center) / units get the responsibilities that x has."""
        return replace(self, means=(self.means - center) / units, whiteners=self.whiteners * units)


@dataclass(frozen=True, eq=False)
class Family:
    """The covariances that a mixture may have."""

    shape: str  #: "full", "diagonal" or "spherical"
    units: Floats  #: (d,) Each column's standard deviation.
    usual: Floats  #: (d,) Its spread without outliers, by which the floor is measured.

    def gaussians(self, weights: Floats, means: Floats, covariances: Floats) -> Gaussians:
        """The likeliest of this family, for points with these means and covariances.

        A Gaussian that shrinks onto one point has an infinite likelihood. Raising just the
        eigenvalues that are under the floor is the best fit that avoids this, so EM still never
        lowers the likelihood.
        """
        units, columns = self.usual, len(self.usual)
        if self.shape == "spherical":
            units = np.full(columns, units.max())
        scaled = covariances / units[:, None] / units
        axes = np.broadcast_to(np.eye(columns), scaled.shape)
        variances = np.diagonal(scaled, axis1=1, axis2=2)
        if self.shape == "spherical":
            variances = np.repeat(variances.mean(axis=1, keepdims=True), columns, axis=1)
        elif self.shape == "full":
            variances, axes = np.linalg.eigh(scaled)
        floored = np.count_nonzero(variances < FLOOR, axis=1)
        variances = np.maximum(variances, FLOOR)
        roots = axes * np.sqrt(variances)[:, None, :] * units[:, None]
        whiteners = axes.mT / np.sqrt(variances)[:, :, None] / units
        log_determinants = np.log(variances).sum(axis=1) + 2 * np.log(units).sum()
        return Gaussians(weights, means, roots @ roots.mT, whiteners, log_determinants, floored)


class Posterior(NamedTuple):
    """The result of the E step for some points, in the precision of those points."""

    responsibilities: Reals  #: (k, m) r
    offsets: Reals  #: (k, d, m) x − μ
    largest: Reals  #: (m,) The largest ln π N(x).
    totals: Reals  #: (m,) p(x), as a multiple of that largest term.

    @property
    def log_densities(self) -> Reals:
        """(m,) ln p(x)"""
        return self.largest + np.log(self.totals)


def squared_mahalanobis(offsets: Reals, gaussians: Gaussians) -> Reals:
    """(k, m) (x − μ)ᵀ Σ⁻¹ (x − μ)"""
    whitened = gaussians.whiteners.astype(offsets.dtype, copy=False) @ offsets
    squares: Reals = np.einsum("kdm,kdm->km", whitened, whitened)
    return squares


def expectation(points: Reals, gaussians: Gaussians) -> Posterior:
    """The E step for (m, d) points: r = π N(x) / Σ π N(x), in logarithms so nothing vanishes."""
    offsets = points.T - gaussians.means.astype(points.dtype)[:, :, None]
    logs = squared_mahalanobis(offsets, gaussians)
    logs *= -0.5
    logs += gaussians.log_peaks.astype(points.dtype)[:, None]
    largest = logs.max(axis=0)
    logs -= largest
    responsibilities = np.exp(logs.clip(_FAINTEST, 0, out=logs), out=logs)
    totals = responsibilities.sum(axis=0)
    responsibilities *= 1 / totals
    return Posterior(responsibilities, offsets, largest, totals)


class Statistics(NamedTuple):
    """How well the Gaussians explain n points, and the sums that the M step needs."""

    log_likelihood: float
    uncertain: int
    shares: Floats  #: (k,) Σ r / n
    offsets: Floats  #: (k, d) Σ r (x − μ) / n
    scatters: Floats  #: (k, d, d) Σ r (x − μ)(x − μ)ᵀ / n


def fit(points: Floats, gaussians: Gaussians) -> tuple[float, int]:
    """The first two of the `Statistics`, which are quicker to find than all of them."""
    log_likelihood, uncertain = _summed(_fit_of, points, gaussians)
    return log_likelihood, uncertain


def _fit_of(posterior: Posterior) -> tuple[float, int]:
    """A point's largest responsibility is 1 / its total."""
    return float(posterior.log_densities.sum()), int(np.count_nonzero(1 / posterior.totals < SURE))


def _summed(use: Callable[[Posterior], Any], points: Floats, gaussians: Gaussians) -> list[Any]:
    return [sum(each) for each in zip(*_by_block(use, points, gaussians), strict=True)]


def statistics_of(points: Floats, gaussians: Gaussians) -> Statistics:
    def add_up(posterior: Posterior) -> tuple[Any, ...]:
        shares = posterior.responsibilities[:, :, None] * (1 / len(points))
        weighted = posterior.offsets * shares.mT
        sums = shares.sum(axis=(1, 2)), weighted.sum(axis=2), weighted @ posterior.offsets.mT
        return *_fit_of(posterior), *sums

    return Statistics(*_summed(add_up, points, gaussians))


def responsibilities(points: Floats, gaussians: Gaussians) -> Floats:
    """(n, k)"""
    return np.hstack(_by_block(lambda posterior: posterior.responsibilities, points, gaussians)).T


def likeliest(points: Floats, gaussians: Gaussians) -> Integers:
    """(n,) Each point's cluster, found without holding all the responsibilities."""
    return np.hstack(
        _by_block(lambda posterior: posterior.responsibilities.argmax(axis=0), points, gaussians)
    )


def _by_block(use: Callable[[Posterior], Any], points: Floats, gaussians: Gaussians) -> list[Any]:
    def in_block(block: slice) -> Any:
        return use(expectation(points[block], gaussians))

    return in_blocks(in_block, len(points), block_rows(gaussians))


def block_rows(gaussians: Gaussians) -> int:
    """As many as fit the cache, but enough that a block's sums are small beside its points."""
    return max(_CELLS_PER_BLOCK // gaussians.means.size, 8 * gaussians.means.shape[1], 256)
