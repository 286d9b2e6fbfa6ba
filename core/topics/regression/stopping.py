"""When a descent on the cost of a linear model stops, and why."""

import math

from ...numerics.optimizers import Optimizer, RMSProp
from ..descent.race_settings import SHORT_STEP
from ..descent.steps import Ending, Iterate
from .least_squares import LeastSquares
from .settings import Settings

# In standard deviations of the target.
_CLOSE, _CLOSE_WITH_NOISE, _CLOSE_BY_STEP = 1e-9, 3e-3, 1e-4


class Stopping:
    """A gap is the root mean square distance of the predictions from the best ones."""

    def __init__(
        self, fit: LeastSquares, settings: Settings, is_noisy: bool, first_gap: float
    ) -> None:
        self._settings, self._is_noisy, self._spread = settings, is_noisy, fit.spread
        self.short_step = SHORT_STEP if settings.tolerance is None else settings.tolerance
        self._rounding = 1e-15 * math.hypot(*(fit.root @ fit.weights))
        self._far = 1e3 * max(first_gap, fit.spread, 1e6 * self._rounding)

    def jumps(self, optimizer: Optimizer) -> bool:
        """Whether its steps stay about as long as the rate allows, however near the answer is."""
        return self._is_noisy or isinstance(optimizer, RMSProp)

    def ending(self, iterate: Iterate, optimizer: Optimizer, gap: float) -> Ending | None:
        position, move, steps = iterate.position, iterate.state.move, iterate.state.steps
        by_gradient = self._settings.stop == "gradient"
        if not (gap <= self._far and iterate.value < math.inf):
            return "diverged"
        close = _CLOSE_WITH_NOISE if self.jumps(optimizer) else _CLOSE
        if by_gradient and self._settings.tolerance is not None:
            close = self._settings.tolerance
        if gap <= close * self._spread + 8 * self._rounding and (by_gradient or not steps):
            return "minimum"
        if steps and not by_gradient and move @ move < self.short_step:
            return "minimum" if gap <= _CLOSE_BY_STEP * self._spread else "short"
        if steps and not self._is_noisy and (position + move == position).all():
            return "minimum" if gap <= 1e3 * self._rounding else "stalled"
        return "limit" if steps >= self._settings.max_steps else None
