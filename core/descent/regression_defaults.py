"""What regression decides for itself: the columns, the features' scaling, and a stable rate."""

import math
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..data.features import features_of
from ..data.table import Table
from ..errors import InputError
from ..kinds import LARGEST
from ..language import _
from ..memory import remember
from ..notation import count
from ..parallel import in_blocks
from .least_squares import MOST_FEATURES, LeastSquares, least_squares
from .regression import Cost
from .regression_settings import Settings

Scaling = Literal["raw", "standardized", "decorrelated"]
_THIN = 100  # Plain descent needs about 20 steps for each unit of this ratio of curvatures.


def target_of(table: Table, settings: Settings) -> str:
    if settings.target is not None:
        if not table.column(settings.target).is_number:
            message = _("The column “{name}” holds text, so it cannot be the target.")
            raise InputError(message.format(name=settings.target))
        return settings.target
    columns = [table.column(name) for name in table.number_names]
    usable = [c.name for c in columns if c.role in ("feature", "label") and not c.is_missing.all()]
    others = [name for name in usable if name not in (settings.columns or ())]
    if not usable:
        raise InputError(_("“{name}” has no column of numbers to predict.").format(name=table.name))
    return (others or usable)[-1]


def fit_of(table: Table, settings: Settings, target: str) -> LeastSquares:
    chosen = table.names("feature") if settings.columns is None else settings.columns
    names = [name for name in dict.fromkeys(chosen) if name != target]
    if not names:
        message = _("Regression needs a column of numbers to predict “{target}” from.")
        raise InputError(message.format(target=target))
    if len(names) > MOST_FEATURES:
        message = _("Regression takes at most {most} features, not {count}; choose fewer columns.")
        raise InputError(message.format(most=count(MOST_FEATURES), count=count(len(names))))
    return least_squares(features_of(table, names, True, settings.ddof, [target]), target)


def scaling_of(fit: LeastSquares, settings: Settings) -> Scaling:
    """Someone who gives a rate is following a book, and gets no more than was asked for."""
    if not settings.standardize:
        return "raw"
    crawls = settings.rate is None and fit.curvatures.max() > _THIN * fit.curvatures.min()
    decorrelates = crawls if settings.decorrelate is None else settings.decorrelate
    return "decorrelated" if decorrelates else "standardized"


def basis_of(fit: LeastSquares, scaling: Scaling) -> Floats:
    if scaling == "standardized":
        return np.eye(fit.size)
    return fit.from_coefficients if scaling == "raw" else fit.whitening


def position_of(fit: LeastSquares, scaling: Scaling, coefficients: Floats) -> Floats:
    if len(coefficients) != fit.size:
        message = _("The start needs {count} numbers: the intercept, and one for each feature.")
        raise InputError(message.format(count=fit.size))
    if scaling == "raw" or not coefficients.any():
        return coefficients
    weights = fit.from_coefficients @ coefficients
    if scaling == "decorrelated":
        return np.asarray(np.linalg.solve(fit.whitening, weights), dtype=float)
    return weights


class StableRates:
    """Plain descent diverges above 2 / L, where L is the cost's strongest curvature."""

    def __init__(self, cost: Cost, scaling: Scaling) -> None:
        fit, rows = cost.fit, cost.batch_size
        strongest, weakest = _curvatures(fit, scaling)
        if cost.is_noisy:  # A batch can be far steeper than the rows are on average.
            strongest += _row_curvature(fit, scaling) / rows
        size = 2 * cost.scale(rows) * rows
        self.limit = 2 / strongest / size
        # A round bowl could be done in one step, which would leave nothing to watch.
        self._plain = min(1 / strongest, 0.3 / weakest) / size
        self._noisy = cost.is_noisy
        self._decay = _round_down(self._plain * size * weakest / 3) if cost.is_noisy else 0.0
        with np.errstate(all="ignore"):
            reach = float(np.abs(fit.weights).max() / np.abs(cost.basis).max())
        if scaling == "decorrelated":
            reach = float(np.abs(np.linalg.solve(cost.basis, fit.weights)).max())
        self._reach = reach or 1.0  # About how far a parameter has to go.

    def of(self, optimizer: str) -> float:
        """The last three move by about their rate, whatever the gradient, so it is a length."""
        heavy = self._plain * (0.1 if self._noisy else 0.3)
        lengths = {"adagrad": 0.5, "rmsprop": 0.05, "adam": 0.1}
        rates = {"gd": self._plain, "momentum": heavy, "nesterov": heavy}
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

    Allowing for the very longest of a million would slow every other step to a crawl.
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
