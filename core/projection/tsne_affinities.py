"""Who is whose neighbor in the data, and how strongly: the P of t-SNE."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..parallel import in_blocks
from ..progress import checkpoint

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FEWEST_NEIGHBORS = 10
_TREE_COLUMNS = 8  # With more columns than this, a tree is slower than measuring every pair.
_BLOCK_CELLS = 2**19
_ROWS_BETWEEN_CHECKS = 2000
_LOG_BETAS = (-20.0, 80.0)  # The range of the search, with the farthest neighbor at distance 1.
_HALVINGS = 30
_NEGLIGIBLE = 40  # A weight below e to the minus this is zero.


class Neighbors(NamedTuple):
    """Each point's nearest other points, the nearest first."""

    positions: Integers  #: (n, k)
    distances: Floats  #: (n, k)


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
        max(_BLOCK_CELLS // 16 // count, 1),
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


def nearest_neighbors(points: Floats, count: int) -> Neighbors:
    """The `count` nearest others of each of (n, d) `points`."""
    # Around the median, a far outlier does not cost the other rows their digits.
    centered = np.ascontiguousarray(points - np.median(points, axis=0))
    unit = 2.0 ** math.frexp(np.abs(centered).max())[1]  # Squares neither overflow nor vanish.
    centered /= unit
    rows = len(points)
    positions, distances = np.empty((rows, count), np.int32), np.empty((rows, count))
    search = _by_tree if points.shape[1] <= _TREE_COLUMNS else _by_all_pairs
    for start in range(0, rows, _ROWS_BETWEEN_CHECKS):
        checkpoint(start / rows)
        asking = np.arange(start, min(start + _ROWS_BETWEEN_CHECKS, rows))
        positions[asking], distances[asking] = search(centered, asking, count)
    return Neighbors(positions, distances * unit)


def _by_tree(points: Floats, asking: Integers, count: int) -> Neighbors:
    from scipy.spatial import KDTree

    distances, positions = map(np.asarray, KDTree(points).query(points[asking], count + 1))
    # Among equal rows, a point need not come first in its own list, or come at all.
    is_other = positions != asking[:, None]
    is_other[is_other.all(axis=1), -1] = False
    return Neighbors(positions[is_other].reshape(-1, count), distances[is_other].reshape(-1, count))


def _by_all_pairs(points: Floats, asking: Integers, count: int) -> Neighbors:
    lengths = np.einsum("ij,ij->i", points, points)

    def search(block: slice) -> tuple[Integers, Floats]:
        own = asking[block]
        squares = (-2 * points[own]) @ points.T + lengths
        squares[np.arange(len(own)), own] = np.inf
        nearest = np.argpartition(squares, count - 1, axis=1)[:, :count]
        squares = np.maximum(np.take_along_axis(squares, nearest, 1) + lengths[own, None], 0)
        order = np.lexsort((nearest, squares))
        return np.take_along_axis(nearest, order, 1), np.take_along_axis(squares, order, 1)

    parts = in_blocks(search, len(asking), max(_BLOCK_CELLS // len(points), 64))
    positions, squares = zip(*parts, strict=True)
    return Neighbors(np.vstack(positions), np.sqrt(np.vstack(squares)))
