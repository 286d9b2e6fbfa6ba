"""The cost of a linear model, which descent lowers: J = scale · Σ (prediction − y)²"""

import math

import numpy as np

from ...numerics import Floats, Integers, remember, seeded
from ...numerics.optimizers import Optimizer
from ..descent.algorithm import Objective
from ..descent.steps import Ending, Iterate
from .least_squares import LeastSquares
from .settings import Settings
from .stopping import Stopping


class Cost(Objective):
    """A position θ holds the weights of the features as descent sees them, after θ₀.

    Those features are raw, standardized or decorrelated, and `basis @ θ` are the weights of
    the standardized ones.
    """

    sign = 1

    def __init__(self, fit: LeastSquares, settings: Settings, basis: Floats, start: Floats) -> None:
        self.fit, self.settings, self.basis, self.start = fit, settings, basis, start
        sizes = {"batch": fit.rows, "mini-batch": settings.batch_size, "stochastic": 1}
        self.batch_size = min(sizes[settings.batch], fit.rows)
        self.is_noisy = self.batch_size < fit.rows
        self.batches = math.ceil(fit.rows / self.batch_size)  #: In one pass over the rows.
        self.root, self._answer = fit.root @ basis, fit.root @ fit.weights
        self.size = self.scale(fit.rows) * fit.rows
        self.least = self.size * fit.error * fit.error
        self.stopping = Stopping(fit, settings, self.is_noisy, self.gap(start))

    def scale(self, rows: int) -> float:
        """What the sum of this many squared errors is multiplied by."""
        scales = {"half-sum": 1 / 2, "half-mean": 1 / (2 * rows), "mean": 1 / rows}
        return scales[self.settings.cost]

    def inputs(self, rows: Integers | slice) -> Floats:
        """(m, d + 1) For each of these rows, 1 and then its features as descent sees them."""
        return np.asarray(self.fit.features.points[rows] @ self.basis[1:] + self.basis[0])

    def gradient_on(self, rows: Integers, position: Floats) -> Floats:
        """∇J = 2 · scale · Σ (prediction − y) x, over these rows only."""
        x = self.inputs(rows)
        errors = x @ position - self.fit.targets[rows]
        return np.asarray(2 * self.scale(len(rows)) * errors @ x)

    def measure(self, position: Floats) -> tuple[float, Floats]:
        """The cost and its gradient over all the rows, from `fit.root` and the exact answer."""
        off = self.root @ position - self._answer
        return self.least + self.size * float(off @ off), 2 * self.size * (off @ self.root)

    def gradient_for(self, iterate: Iterate, probe: Floats) -> Floats:
        if self.is_noisy:
            return self.gradient_on(self.batch(iterate.state.steps), probe)
        return super().gradient_for(iterate, probe)

    def batch(self, steps_taken: int) -> Integers:
        """The rows that the next step learns from. Each pass takes every row once."""
        epoch, turn = divmod(steps_taken, self.batches)
        seed = (self.settings.seed + 1_000_003 * epoch) % 2**32 if self.settings.shuffle else None
        return _order(self.fit, seed)[turn * self.batch_size : (turn + 1) * self.batch_size]

    def ending(self, iterate: Iterate, optimizer: Optimizer) -> Ending | None:
        return self.stopping.ending(iterate, optimizer, self.gap(iterate.position))

    def gap(self, position: Floats) -> float:
        """How far the predictions are from the best ones, as a root mean square.

        This is also the length of the gradient with the features decorrelated, so a rule that
        stops on it depends neither on the columns' units nor on how thin the valley is.
        """
        return math.hypot(*(self.root @ position - self._answer).tolist())


@remember(last=2)
def _order(fit: LeastSquares, seed: int | None) -> Integers:
    return np.arange(fit.rows) if seed is None else seeded(seed).permutation(fit.rows)
