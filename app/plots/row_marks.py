"""Marks on single points: a ring around the clicked one, and the row numbers of a few."""

from numpy.typing import ArrayLike

from mlsteps.core.data.features import Features
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import WORKED_ROWS

from .plane import Plane
from .sketch import AROUND, facing


def ring_point(plane: Plane, place: ArrayLike) -> None:
    plane.over.dots(place, None, 10, plane.theme.ink, 2.2)


def number_points(
    plane: Plane,
    features: Features,
    places: Floats,
    clicked: int | None,
    away_from: Floats | None = None,
) -> None:
    """Where there is a worked table, say which row each point is."""
    if len(places) > WORKED_ROWS:
        return
    for position, (row, place) in enumerate(zip(features.rows.tolist(), places, strict=True)):
        gap = 12 if row == clicked else 6  # Clear of its handle.
        sides = AROUND if away_from is None else facing(place - away_from[position])
        muted = plane.theme.muted
        plane.over.label(place, str(row + 1), muted, sides=sides, gap=gap, size=13, backed=False)
