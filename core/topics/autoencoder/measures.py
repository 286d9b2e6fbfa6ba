"""How well given weights do, always on the same rows with the same noise."""

from dataclasses import dataclass

import numpy as np

from ...numerics import seeded
from ...numerics.optimizers import Array
from .inputs import Inputs
from .plan import Plan

CLOSE_ANGLE = 0.1  #: In degrees. The linear one is done within this of PCA's subspace,
_CLOSE_LOSS = 1e-4  # if its loss is also within this share of the smallest variance kept.


@dataclass(frozen=True)
class Measures:
    """Each is a mean over rows."""

    error: float  #: The part of the loss that is for rebuilding.
    penalty: float  #: The part that is for the code.
    squared_error: float  #: Between a row and what is rebuilt from it, summed over its columns.
    angle: float | None = None  #: To PCA's subspace, if it is linear.
    is_at_pca: bool = False
    active: float | None = None  #: How many code units are not zero, if it is sparse.

    @property
    def loss(self) -> float:
        return self.error + self.penalty


class Evaluator:
    def __init__(self, plan: Plan, inputs: Inputs) -> None:
        self._plan, self._inputs, model = plan, inputs, plan.model
        self.rows = inputs.exact(inputs.shown) if plan.is_linear else inputs.rows[inputs.shown]
        random = seeded(plan.settings.seed)
        self.seen = model.corrupted(self.rows, random)  #: What goes in for each.
        self.draws = model.draws(self.rows, random)
        # The linear one is measured on all the rows, since that costs it nothing.
        self._measured = inputs.condensed if plan.is_linear else self.rows
        self.variance = _mean_square(self._measured)
        #: The squared error of the inputs as they go in, and of PCA with as many components.
        self.noise_error = _mean_square(self.seen - self.rows)
        given = self._measured if plan.is_linear else self.seen
        self.pca_error = _mean_square(inputs.by_pca(given, model.code_size) - self._measured)

    def kept(self, squared_error: float) -> float:
        """The share of the variance that is rebuilt. It is negative for worse than the mean."""
        return 1 - squared_error / (self.variance or 1.0)

    def measure(self, parameters: Array) -> Measures:
        if self._plan.is_linear:
            return self._of_linear(parameters)
        model = self._plan.model
        passed = model.forward(parameters, self.seen, self.draws)
        error = _mean_sum(model.errors(passed, self.rows + self._plan.offsets))
        penalty = _mean_sum(model.penalties(parameters, passed))
        outputs = passed.decoding[-1]
        if self.draws is not None:  # The loss decodes a sample, but a picture decodes the mean.
            outputs = model.decode(parameters, passed.codes)[-1]
        squared_error = _mean_square(self._plan.rebuilt(outputs) - self.rows)
        active = _mean_sum(passed.codes > 0) if model.sparsity else None
        return Measures(error, penalty, squared_error, active=active)

    def _of_linear(self, parameters: Array) -> Measures:
        model, rows, variances = self._plan.model, self._measured, self._inputs.pca.variances
        error = _mean_square(model.forward(parameters, rows).decoding[-1] - rows)
        if not np.isfinite(error):
            return Measures(error, 0.0, error)
        angle = self._inputs.angle_to_pca(model.parts(parameters))
        smallest = variances[variances > 0][: model.code_size][-1]
        is_at_pca = angle < CLOSE_ANGLE and error - self.pca_error < _CLOSE_LOSS * smallest
        return Measures(error, 0.0, error, angle, bool(is_at_pca))


def _mean_sum(values: Array) -> float:
    return float(values.sum(dtype=float)) / len(values)


def _mean_square(differences: Array) -> float:
    return _mean_sum(np.square(differences))
