"""Points for the examples of the kd-tree tab."""

import numpy as np

from ..data.table import Table, table_of
from ..randomness import seeded

_NAMES = ("x", "y")


def uniform(size: int, seed: int = 0) -> Table:
    """In a square of side 10."""
    return table_of(seeded(seed).uniform(0, 10, (size, 2)).round(2), _NAMES)


def circle(size: int, radius: float) -> Table:
    """Evenly spaced, and turned so that no two share a coordinate."""
    angles = (np.arange(size) + 0.3) * 2 * np.pi / size
    return table_of(radius * np.column_stack([np.cos(angles), np.sin(angles)]), _NAMES)
