"""How strongly rows are neighbors in the data: the P of t-SNE."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...numerics import Floats, checkpoint, in_blocks
from .neighbors import Neighbors

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FEWEST_NEIGHBORS = 10
_BLOCK_CELLS = 2**15
_LOG_BETAS = (-20.0, 80.0)  # The range of the search, with the farthest neighbor at distance 1.
_HALVINGS = 30
_NEGLIGIBLE = 40  # A weight below e to the minus this is zero.


@dataclass(frozen=True, eq=False)
class Affinities:
    neighbors: Neighbors
    conditional: Floats  #: (n, k) p(j|i): the chance that point i picks each of its neighbors.
    sigmas: Floats  #: (n,) The width of each point's Gaussian.

    @cached_property
    def pairs(self) -> "csr_array[np.float64]":
        """p_ij = (p(j|i) + p(i|j)) / 2n, for i < j only, so that they add up to a half."""
        from scipy import sparse

        n, k = self.conditional.shape
        starts = np.arange(0, n * k + 1, k, dtype=np.int32)
        picks = sparse.csr_array(
            (self.conditional.ravel(), self.neighbors.positions.ravel(), starts), (n, n), copy=True
        )
        return sparse.csr_array(sparse.triu((picks + picks.T) / (2 * n), 1))


def neighbors_needed(perplexity: float, rows: int) -> int:
    """A Gaussian has next to nothing left for the points beyond these."""
    return min(rows - 1, max(int(3 * perplexity) + 1, FEWEST_NEIGHBORS))


def affinities(neighbors: Neighbors, perplexity: float) -> Affinities:
    """Give each point the Gaussian under which it has, in effect, `perplexity` neighbors."""
    rows, count = neighbors.distances.shape
    parts = in_blocks(
        lambda block: _gaussians(neighbors.distances[block], perplexity),
        rows,
        max(_BLOCK_CELLS // count, 1),
    )
    conditional, sigmas = map(np.concatenate, zip(*parts, strict=True))
    return Affinities(neighbors, conditional, sigmas)


def _gaussians(distances: Floats, perplexity: float) -> tuple[Floats, Floats]:
    """The perplexity of a distribution is e to its entropy, and grows with the Gaussian's width.

    So a bisection finds each β = 1 / 2σ².
    """
    checkpoint()
    unit = np.where(distances[:, -1] > 0, distances[:, -1], 1.0)
    squares = (distances / unit[:, None]) ** 2
    squares = squares - squares[:, :1]  # The shift cancels, and keeps the first weight at 1.
    low, high = (np.full(len(squares), bound) for bound in _LOG_BETAS)
    for _halving in range(_HALVINGS):
        middle = (low + high) / 2
        exponents = np.minimum(np.exp(middle)[:, None] * squares, _NEGLIGIBLE)
        weights = np.exp(-exponents)
        totals = weights.sum(axis=1)
        entropy = np.log(totals) + np.einsum("ij,ij->i", weights, exponents) / totals
        is_too_wide = entropy > math.log(perplexity)
        low, high = np.where(is_too_wide, middle, low), np.where(is_too_wide, high, middle)
    weights[exponents == _NEGLIGIBLE] = 0
    return weights / totals[:, None], unit / np.sqrt(2 * np.exp(middle))
