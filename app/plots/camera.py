"""Looking at three dimensions from a direction."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.numerics.affine import mapped
from mlsteps.core.numerics.arrays import Floats

from .points import MOST_MARKERS

Triple = tuple[float, float, float]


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

    def depths(self, points: Floats) -> Floats:
        """From −1, the farthest, to 1."""
        return np.asarray((points - self.middle) / self.unit @ self.basis[2])
