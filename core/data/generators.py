"""Seeded clouds of points, each with its true classes."""

import string
from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..randomness import seeded
from .table import Table, table_of


def blobs(
    centers: Sequence[Sequence[float]],
    sizes: int | Sequence[int] = 100,
    spreads: float | Sequence[float] | Sequence[Sequence[float]] = 1.0,
    names: Sequence[str] | None = None,
    seed: int = 0,
) -> Table:
    """Gaussian clouds. `spreads` is one deviation, one for each cloud, or one a cloud and axis."""
    random = seeded(seed)
    counts = np.broadcast_to(sizes, len(centers))
    deviations = np.broadcast_to(np.array(spreads, dtype=float).T, np.shape(centers)[::-1]).T
    clouds = [
        random.normal(center, deviation, (size, len(center)))
        for center, deviation, size in zip(centers, deviations, counts, strict=True)
    ]
    return _labeled(clouds, names)


def rings(size: int = 300, noise: float = 0.08, seed: int = 0) -> Table:
    """A ring inside a ring."""
    random = seeded(seed)
    inner, outer = size // 3, size - size // 3
    clouds = [
        radius * _on_circle(random.uniform(0, 2 * np.pi, count))
        + random.normal(0, noise, (count, 2))
        for radius, count in ((0.6, inner), (2.0, outer))
    ]
    return _labeled(clouds)


def moons(size: int = 300, noise: float = 0.08, seed: int = 0) -> Table:
    """Two half circles that reach into each other."""
    random = seeded(seed)
    upper = _on_circle(random.uniform(0, np.pi, size // 2))
    lower = np.array([1, 0.5]) - _on_circle(random.uniform(0, np.pi, size - size // 2))
    return _labeled([moon + random.normal(0, noise, moon.shape) for moon in (upper, lower)])


def _on_circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _labeled(clouds: Sequence[Floats], names: Sequence[str] | None = None) -> Table:
    letters = string.ascii_uppercase
    classes = [letters[each % 26] * (each // 26 + 1) for each in range(len(clouds))]
    sizes = [len(cloud) for cloud in clouds]
    return table_of(np.vstack(clouds), names, np.repeat(classes, sizes).tolist())
