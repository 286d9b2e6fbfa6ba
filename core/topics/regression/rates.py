"""The learning rates that regression picks: stable on the data, and easy to compute with."""

import math

import numpy as np

from ...numerics import LARGEST, Floats, in_blocks, remember
from .algorithm import Cost
from .defaults import Scaling, basis_of
from .least_squares import LeastSquares


class StableRates:
    """Gradient descent diverges above 2 / L, where L is the cost's strongest curvature."""

    def __init__(self, cost: Cost, scaling: Scaling) -> None:
        fit, rows = cost.fit, cost.batch_size
        strongest, weakest = _curvatures(fit, scaling)
        if cost.is_noisy:  # A batch can be far steeper than the rows are on average.
            strongest += _row_curvature(fit, scaling) / rows
        size = 2 * cost.scale(rows) * rows
        self.limit = 2 / strongest / size
        # With equal curvatures, 1 / L would finish in one step and leave nothing to watch.
        self._plain = min(1 / strongest, 0.3 / weakest) / size
        self._noisy = cost.is_noisy
        self._decay = _round_down(self._plain * size * weakest / 3) if cost.is_noisy else 0.0
        with np.errstate(all="ignore"):
            reach = float(np.abs(fit.weights).max() / np.abs(cost.basis).max())
        if scaling == "decorrelated":
            reach = float(np.abs(np.linalg.solve(cost.basis, fit.weights)).max())
        self._reach = reach or 1.0  # About how far a parameter has to go.

    def of(self, optimizer: str) -> float:
        """AdaGrad, RMSProp and Adam move by about their rate, so for them it is a length."""
        with_momentum = self._plain * (0.1 if self._noisy else 0.3)
        lengths = {"adagrad": 0.5, "rmsprop": 0.05, "adam": 0.1}
        rates = {"gd": self._plain, "momentum": with_momentum, "nesterov": with_momentum}
        return _round_down(rates.get(optimizer) or lengths.get(optimizer, 1) * self._reach)

    def decay_of(self, optimizer: str) -> float:
        """Noisy steps jump around the answer until the rate shrinks, and so do RMSProp's."""
        return max(self._decay, 0.03) if optimizer == "rmsprop" else self._decay


@remember(last=3)
def _curvatures(fit: LeastSquares, scaling: Scaling) -> tuple[float, float]:
    values = np.linalg.svd(fit.root @ basis_of(fit, scaling), compute_uv=False)
    return float(values[0]) ** 2, max(float(values[-1]) ** 2, 1e-300)


@remember(last=3)
def _row_curvature(fit: LeastSquares, scaling: Scaling) -> float:
    """A row's curvature is its squared length. In this mean of them, the long ones count most.

    Allowing for the very longest of a million would make all other steps very slow.
    """
    basis = basis_of(fit, scaling)

    def squared_lengths(rows: slice) -> Floats:
        inputs = fit.features.points[rows] @ basis[1:] + basis[0]
        return np.asarray(np.einsum("ij,ij->i", inputs, inputs))

    lengths = np.concatenate(in_blocks(squared_lengths, fit.rows, 20_000))
    return float(max(lengths @ (lengths / lengths.sum()), lengths.max() / 20))


def _round_down(value: float) -> float:
    """To one digit, so that the rate is easy to compute with."""
    value = min(max(value, 1e-307), LARGEST)
    power = math.floor(math.log10(value))
    return float(f"{max(math.floor(value / 10.0**power + 1e-9), 1)}e{power}")
