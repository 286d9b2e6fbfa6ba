"""Seeded clouds with a chosen tilt, curl or correlation, for PCA and its relatives."""

from collections.abc import Sequence

import numpy as np

from ..language import _
from ..randomness import seeded
from .table import Table, table_of

_SECTIONS = 6


def tilted(
    center: Sequence[float],
    axes: Sequence[Sequence[float]],
    size: int = 100,
    seed: int = 0,
) -> Table:
    """A Gaussian cloud that reaches one standard deviation along each of the vectors `axes`."""
    points = seeded(seed).normal(size=(size, len(axes))) @ np.array(axes) + center
    return table_of(points.round(3), list("xyz")[: len(center)] if len(center) <= 3 else None)


def swiss_roll(size: int = 900, noise: float = 0.2, seed: int = 0) -> Table:
    """A rolled-up sheet. Its classes are sections of equal length, from the inside out."""
    random = seeded(seed)
    along = random.uniform(0, 1, size)
    # The square root spreads the points evenly, since the outer turns are longer.
    angles = 1.5 * np.pi * np.sqrt(1 + 8 * along)
    points = np.column_stack(
        [angles * np.cos(angles), random.uniform(0, 36, size), angles * np.sin(angles)]
    )
    points += random.normal(0, noise, points.shape)
    sections = [_("section {number}").format(number=int(at * _SECTIONS) + 1) for at in along]
    return table_of(points, ["x", "y", "z"], sections)


def correlated(r: float, size: int = 60, seed: int = 0) -> Table:
    """Two standardized columns whose correlation is exactly `r`."""
    noise = seeded(seed).normal(size=(size, 2))
    x, other = np.linalg.qr(noise - noise.mean(axis=0)).Q.T * np.sqrt(size - 1)
    return table_of(np.column_stack([x, r * x + np.sqrt(1 - r**2) * other]), ["x", "y"])


def mirrored(shape: str, size: int = 60, noise: float = 0.05, seed: int = 0) -> Table:
    """A parabola, a ring or a cross. Each point has a mirror image, which makes r exactly 0."""
    t = (np.arange(size // 2) + 0.5) / (size // 2)
    halves = {
        "parabola": (t, 2 * t**2 - 1),
        "ring": (np.sin(np.pi * t), np.cos(np.pi * t)),
        "cross": (np.abs(2 * t - 1), 2 * t - 1),
    }
    half = np.column_stack(halves[shape]) + seeded(seed).normal(0, noise, (len(t), 2))
    return table_of(2 * np.vstack([half, half * (-1, 1)]), ["x", "y"])
