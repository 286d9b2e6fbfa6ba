"""The part of the plane that is nearest to each of some sites."""

import math
from itertools import starmap

import numpy as np

from .arrays import Floats

Corner = tuple[float, float]


def voronoi_regions(sites: Floats, corners: Floats) -> list[Floats]:
    """Each site's region (m, 2) within the box from `corners[0]` to `corners[1]`, perhaps empty.

    A region begins as the box, and each other site cuts away its own side of their bisector.
    Of sites in the same place, the first has the region.
    """
    unit = float(np.ptp(corners, axis=0).max()) or 1.0
    boxes = (corners - sites[:, None]) / unit
    offsets = (sites - sites[:, None]) / unit
    orders = np.argsort(np.hypot(*offsets.T), axis=1, kind="stable")
    regions = []
    for own, ((left, bottom), (right, top)) in enumerate(boxes.tolist()):
        region = [(left, bottom), (right, bottom), (right, top), (left, top)]
        reach = math.inf  # No site beyond it can cut the region any more.
        for other in orders[own].tolist():
            x, y = offsets[own, other].tolist()
            if math.hypot(x, y) > reach:
                break
            cut = _nearer_part(region, x, y) if x or y else [] if other < own else region
            if cut is not region:
                region, reach = cut, 2 * max(starmap(math.hypot, cut), default=-1)
        regions.append(np.array(region).reshape(-1, 2) * unit + sites[own])
    return regions


def _nearer_part(polygon: list[Corner], x: float, y: float) -> list[Corner]:
    """The part of a convex polygon that is nearer to the origin than to (x, y)."""
    middle = (x * x + y * y) / 2
    beyond = [a * x + b * y - middle for a, b in polygon]
    if max(beyond, default=0) <= 0:
        return polygon
    kept = []
    for at, (a, b) in enumerate(polygon):
        if (beyond[at - 1] > 0) != (beyond[at] > 0):
            share = beyond[at] / (beyond[at] - beyond[at - 1])
            kept.append(
                (a + share * (polygon[at - 1][0] - a), b + share * (polygon[at - 1][1] - b))
            )
        if beyond[at] <= 0:
            kept.append((a, b))
    return kept


def borders(regions: list[Floats]) -> Floats:
    """(m, 2, 2) The ends of each line between two regions, and of half of the box's sides."""
    polygons = [region.tolist() for region in regions]
    edges = [(each[at - 1], each[at]) for each in polygons for at in range(len(each))]
    # Neighbors run along their border in opposite directions, so one direction has each once.
    kept = [(a, b) for a, b in edges if b[1] - a[1] + (b[0] - a[0]) * 1e-3 > 0]
    return np.reshape(kept, (-1, 2, 2))
