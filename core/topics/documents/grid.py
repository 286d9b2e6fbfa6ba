"""Topics on a grid, learned with a group-sparse penalty.

Each document x is approximated by a D, with weights a ≥ 0 and topics D ≥ 0 of length 1. The cost is

    ½ ‖x − a D‖² + ½ λ Σⱼ aⱼ² / rⱼ,    with the room r = z H.

Row g of H is a group: a Gaussian over the cells around cell g. The document spreads shares z,
which add up to 1, over the groups, and can afford a topic only where that leaves it room. With the
best shares, the penalty is the square of the latent group lasso (a sum of norms over overlapping
groups). So a document uses one or two patches of the grid, and neighbors learn from the same
documents.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numerics import Floats, Integers, one_blas_thread, seeded
from .algorithm import directions
from .counts import Sparse
from .settings import Settings

#: Wide groups and a heavy penalty put the whole grid in order. For this many iterations they
#: shrink to their settings, which lets the topics become different.
NARROWING = 27
_FIRST_PENALTY = 10  # Times the last.
SETTLED = 0.004  #: The run ends when the topics move less than this on average.
_ROUNDS = 20
_UNUSED = 0.02  # Of a document's largest weight. Multiplying never quite takes a weight to 0.
_TINY = 1e-30


@dataclass(frozen=True, eq=False)
class Iteration:
    number: int
    components: NDArray[np.float32]  #: (k, m) D
    reach: float  #: The width of a group, in cells.
    penalty: float  #: λ
    cost: float  #: The mean over the documents.
    usage: Floats  #: (k,) Each topic's weights, summed over the documents.
    topics_per_document: float
    cosines: Floats  #: (k, k) Between the topics.
    is_settled: bool

    @cached_property
    def near(self) -> float:
        """The mean cosine of topics that share a side, or NaN if none do."""
        return _mean(self.cosines[distances(len(self.cosines)) == 1])

    @cached_property
    def far(self) -> float:
        """That of topics two or more cells apart."""
        return _mean(self.cosines[distances(len(self.cosines)) >= 2])


class Coding(NamedTuple):
    weights: Floats  #: (n, k)
    room: Floats  #: (n, k)


def steps(matrix: Sparse, k: int, settings: Settings) -> Iterator[Iteration]:
    """In turns, find the documents' weights for the topics, and the topics for those weights."""
    noise = seeded(settings.seed).uniform(1, 1.3, (k, matrix.shape[1]))
    topics, moved = directions(matrix.sum(axis=0) * noise), math.inf
    widest = max(0.5 * math.sqrt(k), settings.reach)
    for number in count():
        stored = topics.astype(np.float32)
        topics = stored.astype(float)
        early = max(1 - number / NARROWING, 0)
        reach = settings.reach * (widest / settings.reach) ** early
        penalty = settings.penalty * _FIRST_PENALTY**early
        coding = encode(matrix, topics, groups(k, reach), penalty)
        is_settled = number > NARROWING and moved < SETTLED
        yield Iteration(
            number,
            stored,
            reach,
            penalty,
            float(costs(matrix, topics, coding, penalty).sum(axis=0).mean()),
            coding.weights.sum(axis=0),
            np.count_nonzero(coding.weights) / matrix.shape[0],
            _cosines(topics),
            is_settled,
        )
        if is_settled or number == settings.max_iterations:
            return
        # Half steps keep neighbors similar for longer, which puts the grid in order.
        before, topics = topics, directions(topics + improved(matrix, topics, coding.weights))
        moved = float(np.linalg.norm(topics - before, axis=1).mean())


@one_blas_thread()
def encode(matrix: Sparse, topics: Floats, groups: Floats, penalty: float) -> Coding:
    """Each round lowers the cost twice: by the weights, and then by the shares."""
    overlaps, cosines = np.asarray(matrix @ topics.T), topics @ topics.T
    weights = overlaps / cosines.sum(axis=1)
    shares = np.full(weights.shape, 1 / len(groups))
    for _round in range(_ROUNDS):
        room = shares @ groups + _TINY
        # The gradient is push − overlaps. Multiplying by their ratio never crosses 0.
        weights *= overlaps / (push(weights, room, cosines, penalty) + _TINY)
        shares *= np.sqrt(np.square(weights / room) @ groups.T)
        shares /= shares.sum(axis=1, keepdims=True) + _TINY
    weights[weights < _UNUSED * weights.max(axis=1, keepdims=True)] = 0
    return Coding(weights, shares @ groups + _TINY)


def push(weights: Floats, room: Floats, cosines: Floats, penalty: float) -> Floats:
    """(n, k) The part of the cost's gradient that presses the weights toward 0."""
    return np.asarray(weights @ cosines + penalty * weights / room)


@one_blas_thread()
def improved(matrix: Sparse, topics: Floats, weights: Floats) -> Floats:
    """Replace each topic in turn by the best one, given the weights and the other topics."""
    topics, gram, products = topics.copy(), weights.T @ weights, np.asarray(matrix.T @ weights).T
    for j in range(len(topics)):
        descent = products[j] - gram[j] @ topics  # Minus the gradient.
        best = np.maximum(gram[j, j] * topics[j] + descent, 0)
        if (length := np.linalg.norm(best)) > 0:
            topics[j] = best / length
    return topics


@one_blas_thread()
def costs(matrix: Sparse, topics: Floats, coding: Coding, penalty: float) -> Floats:
    """(2, n) Each document's error and penalty. The square is expanded, to stay sparse."""
    weights, room = coding
    rebuilt = weights * (weights @ (topics @ topics.T) - 2 * (matrix @ topics.T))
    errors = np.maximum(matrix.power(2).sum(axis=1) + rebuilt.sum(axis=1), 0)
    return np.array([errors / 2, penalty * (weights**2 / room).sum(axis=1) / 2])


def columns_for(k: int) -> int:
    """The cells fill a grid that is about square, row by row."""
    least = math.ceil(math.sqrt(k))
    return least + 1 if k > 3 and k % least and not k % (least + 1) else least


def cells(k: int) -> Integers:
    """(k, 2) Each topic's row and column."""
    return np.column_stack(np.divmod(np.arange(k), columns_for(k)))


def distances(k: int) -> Floats:
    return np.asarray(np.linalg.norm(cells(k)[:, None] - cells(k), axis=2))


def groups(k: int, reach: float) -> Floats:
    """(k, k) H, whose rows add up to 1."""
    gaussians = np.exp(-0.5 * (distances(k) / reach) ** 2)
    return np.asarray(gaussians / gaussians.sum(axis=1, keepdims=True))


@one_blas_thread()
def _cosines(topics: Floats) -> Floats:
    return topics @ topics.T


def _mean(values: Floats) -> float:
    return float(values.mean()) if len(values) else math.nan
