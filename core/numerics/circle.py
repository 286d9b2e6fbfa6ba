"""The unit circle, from which rims, ellipses and outlines are made."""

import numpy as np

from .arrays import Floats


def unit_circle(corners: int) -> Floats:
    """(corners + 1, 2) It ends where it begins."""
    angles = np.linspace(0, 2 * np.pi, corners + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


CIRCLE = unit_circle(72)
