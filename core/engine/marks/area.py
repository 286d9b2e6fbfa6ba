"""The part of the plane that a plot shows."""

import numpy as np
from numpy.typing import ArrayLike

from ...numerics import Floats

Area = tuple[float, float, float, float]  #: Left, right, bottom, top, in the data's units.


def area_of(corners: Floats) -> Area:
    (left, bottom), (right, top) = corners.tolist()
    return left, right, bottom, top


def around(points: ArrayLike, padding: float, equal: bool) -> Area:
    """An area that holds the finite `points`, with some room, and is never flat."""
    xy = np.reshape(np.asarray(points, dtype=float), (-1, 2))
    xy = xy[np.isfinite(xy).all(axis=1)]
    if not len(xy):
        return (0, 1, 0, 1)
    low, high = xy.min(axis=0), xy.max(axis=0)
    spans, sizes = high - low, np.maximum(np.abs(low), np.abs(high))
    flat = spans <= np.maximum(sizes * 1e-13, 1e-200)
    stand_in = spans.max() * padding if equal and not flat.all() else 1.0
    room = np.where(flat, np.maximum(stand_in, sizes * 1e-6), spans * padding)
    return area_of(np.array([low - room, high + room]))
