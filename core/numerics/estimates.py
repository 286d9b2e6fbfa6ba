"""Many squared distances at once, from one matrix product in single precision.

‖x − c‖² = ‖x‖² − 2 x·c + ‖c‖² is the product of the terms [x, 1, ‖x‖²] and the weights
[−2c, ‖c‖², 1]. Rounding changes it by less than `error` · (‖x‖² + ‖c‖²). The weights subtract that
much, so the product is a lower bound: it rules most pairs out, and direct differences do the rest.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats

Singles = NDArray[np.float32]
EPSILON = float(np.finfo(np.float32).eps)
UNDERFLOW = 1e-30  #: More than a product can lose through numbers that are too small.


def error(columns: int) -> float:
    return 1.1 * (columns + 8) * EPSILON


def middle_of(points: Floats) -> Floats:
    """The place to measure from, so that most points are near 0 and have small errors."""
    sample = np.sort(points[:: len(points) // 256 + 1], axis=0)
    return np.asarray(sample[len(sample) // 2])


def write_terms(points: Floats, terms: Singles) -> None:
    """Of (n, d) points into (n, d + 2) terms, or the same for one point."""
    terms[..., :-2] = points
    terms[..., -2] = 1
    terms[..., -1] = np.einsum("...j,...j->...", points, points)


def weights_of(terms: Singles, rounding: float | None = None) -> Singles:
    """For the distances from the points that have these terms."""
    weights, share = terms * np.float32(-2), 1 - (rounding or error(terms.shape[-1] - 2))
    weights.T[-2] = terms.T[-1] * share - UNDERFLOW
    weights.T[-1] = share
    return weights
