"""Looking at three dimensions from a direction."""

from collections.abc import Sized
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ...numerics import Floats, mapped

Triple = tuple[float, float, float]
MOST_MARKERS = 3000  #: More points than this are drawn as one image.


def is_dense(xy: Sized) -> bool:
    return len(xy) > MOST_MARKERS


@dataclass(frozen=True)
class Camera:
    """A parallel projection. The box's middle is at 0, and its corners are at most 1 away."""

    azimuth: float = -60  #: Degrees around the third axis, which points up.
    elevation: float = 20  #: Degrees above the floor.
    middle: Triple = (0, 0, 0)
    unit: Triple = (1, 1, 1)  #: How much of each axis makes one unit of the camera's.

    @cached_property
    def basis(self) -> Floats:
        """(3, 3) Its rows point right, up and toward the viewer."""
        turn, tilt = np.radians([self.azimuth, self.elevation])
        right = np.array([-np.sin(turn), np.cos(turn), 0])
        toward = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
        return np.array([right, np.cross(toward, right), toward])

    def flatten(self, points: ArrayLike) -> Floats:
        xyz, weights = np.asarray(points, dtype=float), self.basis[:2] / self.unit
        if xyz.ndim < 2 or len(xyz) <= MOST_MARKERS:
            return np.asarray((xyz - self.middle) @ weights.T)
        return mapped(xyz, weights.T, -weights @ self.middle)

    def moved_to(self, point: Floats, place: ArrayLike) -> Floats:
        """`point`, moved at its own depth so that it is shown at `place`."""
        shift = np.subtract(place, self.flatten(point)) @ self.basis[:2]
        return np.asarray(point + shift * self.unit)

    def depths(self, points: Floats) -> Floats:
        """From −1, the farthest, to 1."""
        return np.asarray((points - self.middle) / self.unit @ self.basis[2])


_THINNEST = 0.5  # A side of the box is at least this share of the longest, to leave room for ticks.


def box_measures(corners: ArrayLike, equal: bool) -> tuple[Floats, Floats, Floats]:
    """Its middle, half of each side, and the camera's unit along each."""
    low, high = np.asarray(corners, dtype=float)
    middle, half = (low + high) / 2, (high - low) / 2
    longest = float(half.max()) or 1.0
    half = np.maximum(half, longest * _THINNEST) if equal else np.where(half > 0, half, longest)
    half = np.maximum(half, np.abs(middle) * 1e-12)
    unit = np.full(3, np.linalg.norm(half / longest) * longest) if equal else half * 3**0.5
    return middle, half, unit
