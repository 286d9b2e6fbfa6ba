"""The k-distance curve, and the radius that it suggests."""

from itertools import groupby

import numpy as np

from ...numerics import LARGEST, Floats, checkpoint, remember
from .neighbors import PointIndex
from .outcome import Outcome

_CURVE_POINTS = 200
# At the knee itself, chance gaps still break clusters apart.
_PAST_THE_KNEE = 1.4
_FACTORS = 2 ** np.linspace(0, 1.5, 13)
_MOST_CELLS_TO_TRY = 20_000
_FEW_ROWS = 300  # So few are quick to try however wide they are, and wide data needs it most.
_LARGE = 0.02  # The share of the points from which a cluster counts.
_WORTH_OF_ONE_CLUSTER = 0.1  # Any radius that is large enough gives one cluster.


@remember(last=3)
def k_distance_curve(index: PointIndex, min_points: int) -> Floats:
    """(m, 2) A share of the points, and the radius that makes that share core."""
    distances = np.sort(index.k_distances(min(min_points, len(index.places)))[index.places])
    ranks = np.unique(np.linspace(0, len(distances) - 1, _CURVE_POINTS).round().astype(int))
    return np.column_stack([(ranks + 1) / len(distances), distances[ranks]])


@remember(last=3)
def suggested_radius(index: PointIndex, min_points: int) -> float:
    """A little past the knee of the curve. On small data, it is kept within the longest range of
    radii that give the same number of large clusters."""
    knee = _knee(k_distance_curve(index, max(min_points, 2))) or _spacing(index)
    radius = _PAST_THE_KNEE * knee
    if index.points.size <= _MOST_CELLS_TO_TRY or len(index.points) <= _FEW_ROWS:
        radius = float(np.clip(radius, *_most_stable_range(index, knee * _FACTORS, min_points)))
    return float(f"{np.clip(radius, 1 / LARGEST, LARGEST):.3g}")


def _knee(curve: Floats) -> float:
    """Where the curve is farthest below the straight line between its ends."""
    shares, distances = (curve - curve[0]).T
    return float(curve[(shares * distances[-1] - distances * shares[-1]).argmax(), 1])


def _spacing(index: PointIndex) -> float:
    """The usual distance between distinct points, for data that is mostly copies."""
    gaps = index.tree.query(index.points[:1000], [2])[0]
    gaps = gaps[(gaps > 0) & np.isfinite(gaps)]
    return float(np.median(gaps)) if len(gaps) else 1.0


def _most_stable_range(index: PointIndex, radii: Floats, min_points: int) -> tuple[float, float]:
    counts: dict[float, int] = {}
    for radius in radii.tolist():
        checkpoint()
        sizes = Outcome(index, radius, min_points).sizes
        counts[radius] = int(np.count_nonzero(sizes >= _LARGE * len(index.places)))
        if sizes.max(initial=0) > (1 - _LARGE) * len(index.places):
            counts |= dict.fromkeys(radii[radii > radius].tolist(), 1)
            break
    ranges = [(count, list(same)) for count, same in groupby(counts, counts.__getitem__)]
    best = max(ranges, key=lambda each: len(each[1]) * (each[0] > 1 or _WORTH_OF_ONE_CLUSTER))[1]
    # Its ends are near a change, which rounding could cross.
    return (best[1], best[-2]) if len(best) > 2 else (best[0], best[-1])
