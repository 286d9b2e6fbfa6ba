"""The cost of a linear model as a landscape to descend: J = scale · Σ (prediction − y)²."""

import math

import numpy as np

from ..arrays import Floats, Integers
from ..memory import remember
from ..randomness import seeded
from .descent import Ending, Walker
from .least_squares import LeastSquares
from .optimizers import Optimizer, RMSProp
from .race_settings import SHORT_STEP
from .regression_settings import Settings

_CLOSE, _CLOSE_WITH_NOISE = 1e-9, 3e-3  # In standard deviations of the target.


class Cost:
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
        self.short_step = SHORT_STEP if settings.tolerance is None else settings.tolerance
        self._rounding = 1e-15 * math.hypot(*self._answer)
        self._far = 1e3 * max(self.gap(start), fit.spread, 1e6 * self._rounding)

    def scale(self, rows: int) -> float:
        """What the sum of this many squared errors is multiplied by."""
        return {"half-sum": 1 / 2, "half-mean": 1 / (2 * rows), "mean": 1 / rows}[
            self.settings.cost
        ]

    def inputs(self, rows: Integers | slice) -> Floats:
        """(m, d + 1) For each of these rows, 1 and then its features as descent sees them."""
        return np.asarray(self.fit.features.points[rows] @ self.basis[1:] + self.basis[0])

    def gradient_on(self, rows: Integers, position: Floats) -> Floats:
        """∇J = 2 · scale · Σ (prediction − y) x, over these rows only."""
        x = self.inputs(rows)
        errors = x @ position - self.fit.targets[rows]
        return np.asarray(2 * self.scale(len(rows)) * errors @ x)

    def measure(self, position: Floats) -> tuple[float, Floats]:
        """The cost and its gradient over all the rows, read off the bowl."""
        off = self.root @ position - self._answer
        return self.least + self.size * float(off @ off), 2 * self.size * (off @ self.root)

    def gradient_for(self, walker: Walker, probe: Floats) -> Floats:
        if self.is_noisy:
            return self.gradient_on(self.batch(walker.state.steps), probe)
        return walker.gradient if probe is walker.position else self.measure(probe)[1]

    def batch(self, steps_taken: int) -> Integers:
        """The rows that the next step learns from. Each pass takes every row once."""
        epoch, turn = divmod(steps_taken, self.batches)
        seed = (self.settings.seed + 1_000_003 * epoch) % 2**32 if self.settings.shuffle else None
        return _order(self.fit, seed)[turn * self.batch_size : (turn + 1) * self.batch_size]

    def gap(self, position: Floats) -> float:
        """How far the predictions are from the best ones, as a root mean square.

        This is also the length of the gradient with the features decorrelated, so a rule that
        stops on it depends neither on the columns' units nor on how thin the valley is.
        """
        return math.hypot(*(self.root @ position - self._answer).tolist())

    def jumps(self, optimizer: Optimizer) -> bool:
        """Whether its steps stay about as long as the rate allows, however near the answer is."""
        return self.is_noisy or isinstance(optimizer, RMSProp)

    def ending(self, walker: Walker, optimizer: Optimizer) -> Ending | None:
        gap, state = self.gap(walker.position), walker.state
        by_gradient = self.settings.stop == "gradient"
        if not (gap <= self._far and walker.value < math.inf):
            return "diverged"
        close = _CLOSE_WITH_NOISE if self.jumps(optimizer) else _CLOSE
        if by_gradient and self.settings.tolerance is not None:
            close = self.settings.tolerance
        if gap <= close * self.fit.spread + 8 * self._rounding and (by_gradient or not state.steps):
            return "minimum"
        if state.steps and not by_gradient and state.move @ state.move < self.short_step:
            return "minimum" if gap <= 1e-4 * self.fit.spread else "short"
        if (
            state.steps
            and not self.is_noisy
            and (state.parameters + state.move == state.parameters).all()
        ):
            return "minimum" if gap <= 1e3 * self._rounding else "stalled"
        return "limit" if state.steps >= self.settings.max_steps else None


@remember(last=2)
def _order(fit: LeastSquares, seed: int | None) -> Integers:
    return np.arange(fit.rows) if seed is None else seeded(seed).permutation(fit.rows)
