"""Names for the kinds of array that the code passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


LARGEST = 1e151  # The square of anything much larger overflows.
