"""The exact answer, and the shape of the cost around it, from a few passes over the rows.

The squared error is a bowl: its least value, plus a quadratic in the distance from the answer.
Knowing the bowl makes a step of batch descent as quick for a million rows as for ten.
"""

from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..data.features import Features
from ..errors import InputError
from ..kinds import LARGEST
from ..language import _
from ..memory import remember

MOST_FEATURES = 1000
_FLAT = 1e-13  # A direction with less than this share of the strongest curvature has none.


class LeastSquares:
    """Weights are for the standardized features, after the prediction at their means."""

    def __init__(self, features: Features, target: str) -> None:
        self.features, self.rows = features, len(features.rows)
        self.targets: Floats = features.table.column(target).values[features.rows]
        if np.abs(self.targets).max() > LARGEST:
            message = _("“{name}” has values beyond 10¹⁵¹, which are too large to square.")
            raise InputError(message.format(name=target))
        z = features.points
        #: The mean of x xᵀ over the rows, where x is 1 and then the standardized features.
        self.gram = np.block(
            [[np.ones((1, 1)), features.mean], [features.mean[:, None], z.T @ z / self.rows]]
        )
        curvatures, axes = np.linalg.eigh(self.gram)
        is_curved = curvatures > _FLAT * curvatures[-1]
        self.curvatures, self._axes = curvatures[is_curved], axes[:, is_curved]
        #: For a change of weights, the length of `root @ change` is the predictions' RMS change.
        self.root: Floats = np.sqrt(self.curvatures)[:, None] * self._axes.T
        self.weights = np.zeros(len(self.gram))
        self.weights[0] = self.targets.mean()
        self.spread = _rms(self.targets - self.weights[0])
        for _refining in range(3):  # Each pass wins back digits that the Gram matrix lost.
            errors = self.predictions(self.weights) - self.targets
            slope = np.append(errors.sum(), errors @ z) / self.rows
            self.weights = self.weights - self._axes @ (self._axes.T @ slope / self.curvatures)
        #: The root mean square of the errors that no line can remove.
        self.error = _rms(self.predictions(self.weights) - self.targets)

    @property
    def is_unique(self) -> bool:
        return len(self.curvatures) == len(self.gram)

    def predictions(self, weights: Floats) -> Floats:
        return np.asarray(self.features.points @ weights[1:] + weights[0])

    def coefficients(self, weights: Floats) -> Floats:
        """In the file's units, the intercept first. For (…, d + 1) weights."""
        slopes = weights[..., 1:] / self.features.scale
        return np.concatenate(
            [weights[..., :1] - slopes @ self.features.center[:, None], slopes], -1
        )

    @cached_property
    def from_coefficients(self) -> Floats:
        """The matrix that takes coefficients in the file's units to weights."""
        matrix = np.diag(np.append(1.0, self.features.scale))
        matrix[0, 1:] = self.features.center
        return matrix

    @cached_property
    def whitening(self) -> Floats:
        """The symmetric matrix that makes the features uncorrelated, and so the bowl round."""
        stretch = self._axes * (1 / np.sqrt(self.curvatures) - 1)
        return np.asarray(np.eye(len(self.gram)) + stretch @ self._axes.T)

    @cached_property
    def xy(self) -> Floats:
        """(n, 2) The first feature and the target, in the file's units."""
        features = self.features
        x = features.table.column(features.names[0]).values[features.rows]
        return np.array([x, self.targets]).T

    @cached_property
    def corners(self) -> Floats:
        return np.array([self.xy.min(axis=0), self.xy.max(axis=0)])


@remember(last=2)
def least_squares(features: Features, target: str) -> LeastSquares:
    return LeastSquares(features, target)


def _rms(values: Floats) -> float:
    size = float(np.abs(values).max()) or 1.0
    return size * float(np.sqrt(np.mean((values / size) ** 2)))
