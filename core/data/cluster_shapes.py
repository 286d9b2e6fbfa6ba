"""Seeded clouds that k-means cannot cluster, for mixtures, hierarchies and density."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..language import _
from ..randomness import seeded
from .table import Column, Table, table_of


def stretched(
    centers: Sequence[Sequence[float]],
    angles: Sequence[float],
    spreads: Sequence[float],
    size: int = 100,
    seed: int = 0,
) -> Table:
    """Gaussian clouds with two `spreads`, along and across, each turned by its angle in degrees."""
    random = seeded(seed)
    clouds = []
    for center, angle in zip(centers, np.radians(angles), strict=True):
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        clouds.append(random.normal(0, spreads, (size, 2)) @ turn + center)
    return _table(dict(zip("ABCDEFGH", clouds, strict=False)))


def named(points: dict[str, Sequence[float]], names: Sequence[str]) -> Table:
    """A few points, with their names in an ID column."""
    table = table_of(list(points.values()), names)
    ids = Column(_("Name"), np.array(list(points), dtype=object), "id")
    return replace(table, columns=(ids, *table.columns))


def bridged(size: int = 45, seed: int = 0) -> Table:
    """Two round clouds with a thin bridge between them, and one point a little apart."""
    random = seeded(seed)
    left, right = (_disk(random, size) * 1.3 + (x, 0) for x in (-3, 3))
    bridge = np.column_stack([np.linspace(-1.8, 1.8, 16), random.normal(0, 0.05, 16)])
    left, right = np.vstack([left, bridge[:8]]), np.vstack([right, bridge[8:], (4.2, -2)])
    tilt = np.array([[0.96, 0.28], [-0.28, 0.96]])
    return _table({"A": left @ tilt, "B": right @ tilt})


def smiley(noise: int = 45, seed: int = 0) -> Table:
    """A face's outline, eyes and mouth, among points that are scattered evenly."""
    random = seeded(seed)

    def arc(radius: float, start: float, stop: float, size: int) -> Floats:
        angles = np.radians(np.linspace(start, stop, size))
        along = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        return np.asarray(along + random.normal(0, 0.08, (size, 2)))

    return _table(
        {
            _("outline"): arc(4, 0, 359, 360),
            _("left eye"): _disk(random, 40) * 0.45 + (-1.4, 1.3),
            _("right eye"): _disk(random, 40) * 0.45 + (1.4, 1.3),
            _("mouth"): arc(2.4, 205, 335, 90),
            _("noise"): random.uniform((-6.5, -4.6), (6.5, 4.6), (noise, 2)),
        }
    )


def _disk(random: np.random.RandomState, size: int) -> Floats:
    angles, radii = random.uniform(0, 2 * np.pi, size), np.sqrt(random.uniform(0, 1, size))
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _table(clouds: dict[str, Floats]) -> Table:
    classes = [name for name, cloud in clouds.items() for _point in cloud]
    return table_of(np.vstack(list(clouds.values())), classes=classes)
