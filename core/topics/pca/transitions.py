"""How the points of PCA travel from the picture of one step to that of the next."""

from dataclasses import replace

import numpy as np

from ...engine import marks
from ...engine.marks.area import around
from ...engine.marks.camera import box_measures
from ...numerics import Floats, mapped
from .layouts import PADDING, PointLayout


def between(before: PointLayout, after: PointLayout, progress: float, views: Floats) -> PointLayout:
    """A picture on the way, in the coordinates of `after`.

    `views` (2, 2, m) has the corners of what is in view for each, so that the points set out from
    where they were on the screen. A rotation goes along its arcs.
    """
    (old_low, old_high), (low, high) = views
    gain = (high - low) / (old_high - old_low)

    def blend(old: Floats, new: Floats) -> Floats:
        return old + (new - old) * progress

    origin = blend((before.origin - old_low) * gain + low, after.origin)
    scale = blend(before.scale * gain, after.scale)
    rotation = _partial_rotation(after.rotation @ before.rotation.T, progress) @ before.rotation

    def moved(old: Floats, new: Floats) -> Floats:
        parts = []
        for layout, points, share in ((before, old, 1 - progress), (after, new, progress)):
            weights = share * (layout.rotation @ rotation.T) * scale / layout.scale[:, None]
            parts.append(mapped(points, weights, share * origin - layout.origin @ weights))
        parts[0] += parts[1]
        return parts[0]

    projected = None
    if before.projected is not None or after.projected is not None:
        projected = moved(
            *(each.points if each.projected is None else each.projected for each in (before, after))
        )
    is_still = before.points is after.points and before.space == after.space
    points = after.points if is_still else moved(before.points, after.points)
    return replace(
        after, rotation=rotation, scale=scale, origin=origin, points=points, projected=projected
    )


def _partial_rotation(rotation: Floats, share: float) -> Floats:
    """A power of an orthogonal matrix. If it mirrors, the last axis flips over on the way."""
    flip = np.ones(len(rotation))
    flip[-1] = np.sign(np.linalg.det(rotation))
    values, vectors = np.linalg.eig(flip[:, None] * rotation)
    power = (vectors * values.astype(complex) ** share @ np.linalg.inv(vectors)).real
    return np.asarray(np.where(flip < 0, np.cos(np.pi * share), 1)[:, None] * power)


def views_of(before: PointLayout, after: PointLayout, view: marks.ViewArea) -> Floats:
    """(2, 2, m) The corners of what was in view for the one layout, and of what is now."""
    if view.camera is not None:
        boxes = (box_measures(each.corners, each.equal) for each in (before, after))
        return np.array([(middle - unit, middle + unit) for middle, _half, unit in boxes])
    if before.space == after.space:
        return np.array([view.corners] * 2)
    low, high = np.reshape(around(before.corners, PADDING, before.equal), (2, 2)).T
    spans = np.multiply(view.size, ((high - low) / view.size).max()) if before.equal else high - low
    return np.array([(low + high) / 2 + np.outer([-0.5, 0.5], spans), view.corners])
