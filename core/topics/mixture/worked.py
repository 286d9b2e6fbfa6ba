"""Which point or which Gaussian the arithmetic works out, and the picture marks."""

from typing import NamedTuple

import numpy as np

from .gaussians import responsibilities
from .steps import Expect, Start
from .story import MixtureFrame

_CANDIDATES = 2000


class Worked(NamedTuple):
    point: int | None = None
    gaussian: int | None = None


def worked(frame: MixtureFrame) -> Worked:
    """What was clicked, or else the least certain point, or the Gaussian that moved farthest."""
    features, step, look = frame.story.features, frame.step, frame.look
    if (clicked := features.point_of(look.row)) is not None:
        return Worked(point=clicked)
    if look.gaussian is not None and look.gaussian < len(step.gaussians):
        return Worked(gaussian=look.gaussian)
    if isinstance(step, Start):
        return Worked(gaussian=0)
    if isinstance(step, Expect):
        shares = responsibilities(features.points[:_CANDIDATES], step.gaussians)
        return Worked(point=int(shares.max(axis=1).argmin()))
    moves = np.linalg.norm(step.gaussians.means - step.before.means, axis=1)
    return Worked(gaussian=int(moves.argmax()))
