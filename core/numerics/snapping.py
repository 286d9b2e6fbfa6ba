"""Snapping a dragged place to round values, where the data is round."""

import numpy as np

from .arrays import Floats

_REACH = 10  # Pixels.
_CHECKED = 200  # Points.
_ROUND_SHARE = 0.8  # A point that was dragged elsewhere does not end the snapping.


def snapped(place: Floats, points: Floats, pixel: Floats) -> Floats:
    """Each coordinate goes to a round value near it. `pixel` is a pixel's size in their units."""
    columns = zip(place.tolist(), points[:_CHECKED].T, np.abs(pixel).tolist(), strict=False)
    return np.array([_snapped(*each) for each in columns]) if len(points) else place


def _snapped(value: float, data: Floats, pixel: float) -> float:
    """The round values are the multiples of the data's unit and, if there is room, its halves."""
    finest = int(np.ceil(np.log10(_REACH * pixel)))
    for power in (finest + 1, finest):
        unit = 10.0**power
        if np.mean(np.abs(data / unit - np.round(data / unit)) < 1e-6) >= _ROUND_SHARE:
            step = unit / 2 if unit > 6 * _REACH * pixel else unit
            nearest = round(round(value / step) * step, 1 - power)
            return nearest + 0.0 if abs(nearest - value) <= _REACH * pixel else value
    return value
