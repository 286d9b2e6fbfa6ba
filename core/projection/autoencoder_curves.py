"""Seeded clouds that lie along a curve, for the examples of the autoencoder."""

import numpy as np

from ..data.table import Table, table_of
from ..randomness import seeded


def horseshoe(size: int = 300, noise: float = 0.07, degrees: float = 230, seed: int = 0) -> Table:
    """An arc of an ellipse, with its opening at the top."""
    random = seeded(seed)
    angles = np.radians(random.uniform(-degrees / 2, degrees / 2, size))
    points = np.column_stack([1.6 * np.sin(angles), -1.2 * np.cos(angles)])
    return table_of((points + random.normal(0, noise, points.shape)).round(3), ["x", "y"])
