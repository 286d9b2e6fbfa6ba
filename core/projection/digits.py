"""Which digits of a result mean something, and which are only rounding error."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..notation import decimals_for, number


def coordinate(value: float, spread: float) -> str:
    """A value with no more digits than matter in a column with this standard deviation."""
    decimals = decimals_for(spread)
    return number(round(value, decimals) if spread > 1e-5 else value, decimals)


def tidy(values: ArrayLike, size: ArrayLike | None = None) -> Floats:
    """`values`, with 0 for what is only rounding error beside `size`, or else their largest."""
    numbers = np.asarray(values, dtype=float)
    size = np.abs(numbers).max(initial=0) if size is None else size
    return np.where(np.abs(numbers) <= np.multiply(size, 1e-13), 0.0, numbers)
