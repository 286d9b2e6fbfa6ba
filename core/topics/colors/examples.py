"""Pictures for the examples that are drawn, not photographed."""

from collections.abc import Sequence

import numpy as np

from ...data.picture import Picture, load_picture


def color_wheel(side: int = 360) -> Picture:
    """Every hue, paling toward the middle, on a transparent background."""
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    hues = [0.5 + 0.5 * np.cos(angle - turn * 2 * np.pi / 3) for turn in range(3)]
    channels = [0.9 + np.minimum(radius, 1) * (hue - 0.9) for hue in hues]
    return load_picture(np.dstack([*channels, radius <= 1]))


def mosaic(rows: Sequence[str], colors: dict[str, Sequence[int]]) -> Picture:
    """A pixel for each letter of `rows`."""
    return load_picture(np.array([[colors[each] for each in row] for row in rows], dtype=np.uint8))
