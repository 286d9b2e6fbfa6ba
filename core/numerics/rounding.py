"""Round sizes for ticks, rulers and strides: 1, 2 or 5 times a power of ten."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


def round_up(size: float) -> float:
    return next(each for each in _around(size) if each >= size)


def round_down(size: float) -> float:
    return max(each for each in _around(size) if each <= size)


def round_nearest(size: float) -> float:
    """By ratio, so 3.2 becomes 5."""
    return min(_around(size), key=lambda each: abs(math.log(each / size)))


def _around(size: float) -> list[float]:
    """With one more at each end, since the logarithm may round across a power."""
    power = 10.0 ** math.floor(math.log10(size))
    return [each * power for each in (0.5, 1, 2, 5, 10, 20)]


def tidy(values: ArrayLike, size: ArrayLike | None = None) -> Floats:
    """`values`, with 0 for what is only rounding error beside `size`, or else their largest."""
    numbers = np.asarray(values, dtype=float)
    size = np.abs(numbers).max(initial=0) if size is None else size
    return np.where(np.abs(numbers) <= np.multiply(size, 1e-13), 0.0, numbers)
