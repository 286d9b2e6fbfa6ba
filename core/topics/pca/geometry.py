"""The geometry of what is drawn among the points: ellipse, arrows, fitted plane and biplot."""

import numpy as np

from ...numerics.arrays import Floats, Integers
from ...numerics.circle import unit_circle
from .algorithm import Fit, Phase, Step
from .layouts import ELLIPSE, Picture
from .settings import MOST_ARROWS

_CIRCLE = unit_circle(96)
_PATCH = 1.15 * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
_MOST_BIPLOT = 13


def semi_lengths(fit: Fit) -> Floats:
    """(r,) How far the ellipse reaches along each component."""
    return np.asarray(ELLIPSE * np.sqrt(fit.variances))


def semi_axes(fit: Fit) -> Floats:
    """(r, d) Each component, as long as the ellipse reaches along it."""
    return np.asarray(semi_lengths(fit)[:, None] * fit.components)


def outline(shadows: Floats) -> Floats:
    """The outline of an ellipsoid around 0, given the (r, 2) shadows of its semi-axes."""
    _, lengths, axes = np.linalg.svd(shadows, full_matrices=False)
    return np.asarray(_CIRCLE[:, : len(lengths)] * lengths @ axes)


def arrow_numbers(step: Step) -> list[int]:
    """The components that have an arrow at `step`: the first few, and the newest."""
    first = list(range(min(step.found, MOST_ARROWS)))
    is_newest = step.phase == Phase.COMPONENT and step.found > MOST_ARROWS
    return [*first, step.found - 1] if is_newest else first


def facing_like(directions: Floats, earlier: Floats | None) -> Floats:
    """`directions`, each reversed if need be to point the way that it did `earlier`.

    The rule that fixes the signs would flip an arrow in the middle of a drag.
    """
    if earlier is None or earlier.shape != directions.shape:
        return directions
    return np.where((directions * earlier).sum(axis=1, keepdims=True) < 0, -directions, directions)


def fitted_plane(fit: Fit) -> Floats:
    """(4, d) The corners of a patch of the plane of the first two components."""
    return np.asarray(_PATCH @ semi_axes(fit)[:2])


def biplot(picture: Picture) -> tuple[Integers, Floats]:
    """The columns with the longest arrows among the scores, and the tips of those arrows.

    An arrow is a column's pair of loadings. All are magnified alike, to fill the view.
    """
    lengths = np.linalg.norm(picture.basis, axis=1)
    columns = np.argsort(-lengths, stable=True)[:_MOST_BIPLOT]
    columns = columns[lengths[columns] > 0.03 * lengths.max()]
    tips = picture.basis[columns]
    low, high = picture.corners
    room = np.maximum(np.where(tips < 0, -low, high), 0.2 * (high - low).max())
    return columns, tips * 0.85 / (np.abs(tips) / np.maximum(room, 1e-300)).max()


def heaviest(weights: Floats, count: int) -> list[int]:
    """The positions of the `count` largest weights in size, the largest first."""
    order: list[int] = np.argsort(-np.abs(weights).round(9), stable=True)[:count].tolist()
    return order
