"""Features on which gradient descent goes equally fast in every direction."""

import numpy as np

from ...data import Features
from ...numerics import Floats, Shrunk, mapped, principal_components, remember


@remember(last=1)
def whitened(features: Features) -> tuple[Floats, Floats]:
    """A column of ones beside the standardized and decorrelated features, and the matrix that
    turns their weights into an intercept and the coefficients in the file's units."""
    centered = Shrunk(features.points)
    components = principal_components(centered, ddof=0)
    varies = components.variances > 1e-14 * components.variances[0]
    turn = components.directions[varies].T / np.sqrt(components.variances[varies])
    turn, ones = np.insert(turn, 0, 0, axis=1), np.eye(1, 1 + turn.shape[1])
    slopes = turn / centered.units[:, None]
    return mapped(centered, turn, ones), np.vstack([ones - centered.mean @ slopes, slopes])
