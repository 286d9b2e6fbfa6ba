"""Names for the kinds of array that the code passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


LARGEST = 1e151  # The square of anything much larger overflows.


def largest(values: Floats, most: int) -> Integers:
    """The positions of the `most` largest values, the largest first and of equals the earliest."""
    rounded = values.round(12)
    least = np.partition(rounded, -most)[-most] if 0 < most < len(values) else -np.inf
    found = np.flatnonzero(rounded >= least)
    return found[np.argsort(-rounded[found], kind="stable")[:most]]
