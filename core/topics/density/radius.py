"""The k-distance curve, and the radius that it suggests."""

from itertools import groupby

import numpy as np

from ...data import Features
from ...engine.clusters.distances import distances_between
from ...numerics import LARGEST, Floats, remember, sample_rows
from .given import MatrixIndex
from .neighbors import Index, index_of
from .outcome import Outcome

_CURVE_POINTS = 200
# At the knee itself, chance gaps still break clusters apart.
_PAST_THE_KNEE = 1.4
# Large data has many points in the thin edges of its clusters, where they form tiny clusters.
_MANY_ROWS, _GROWTH = 10_000, 0.12
_FEW_COLUMNS = 10
_MOST_TRIED = 1000  # Points.
_LARGE = 0.02  # The share of the points from which a cluster counts.
_WORTH_OF_ONE_CLUSTER = 0.1  # Any radius that is large enough gives one cluster.


@remember(last=3)
def k_distance_curve(index: Index, min_points: int) -> Floats:
    """(m, 2) A share of the points, and the radius that makes that share core."""
    distances = np.sort(index.k_distances(min(min_points, len(index.places)))[index.places])
    ranks = np.unique(np.linspace(0, len(distances) - 1, _CURVE_POINTS).round().astype(int))
    return np.column_stack([(ranks + 1) / len(distances), distances[ranks]])


@remember(last=3)
def suggested_radius(features: Features, min_points: int) -> float:
    """A little past the knee of the curve, but within the longest range of radii that give the
    same number of large clusters. That range is found on a sample, in multiples of its knee."""
    rows, columns = features.points.shape
    tried = sample_rows(rows, _MOST_TRIED)
    sample = MatrixIndex(distances_between(features, tried, tried))
    usual = _PAST_THE_KNEE * np.clip(rows / _MANY_ROWS, 1, 10) ** _GROWTH
    factor = np.clip(usual, *_most_stable_factors(sample, min_points, rows, columns))
    radius = factor * (_knee(index_of(features), min_points) or _spacing(sample))
    return float(f"{np.clip(radius, 1 / LARGEST, LARGEST):.3g}")


def _knee(index: Index, min_points: int) -> float:
    """Where the curve is farthest below the straight line between its ends."""
    curve = k_distance_curve(index, max(min_points, 2))
    shares, distances = (curve - curve[0]).T
    return float(curve[(shares * distances[-1] - distances * shares[-1]).argmax(), 1])


def _spacing(index: MatrixIndex) -> float:
    """The usual distance between distinct points, for data that is mostly copies."""
    gaps = index.matrix.min(axis=1, where=index.matrix > 0, initial=np.inf)
    return float(np.median(gaps)) if np.isfinite(gaps).all() else 1.0


def _factors(knee: float, least: float, columns: int) -> Floats:
    """The multiples of the knee to try, where `least` is the start of the curve.

    They go from 1 to 2.8. In many columns all distances can be nearly equal, and a few percent
    decide whether clusters merge. Then the steps are smaller, and begin a little below the knee.
    """
    spread = np.log(knee / least) if least else 1
    width = min(max(spread, _FEW_COLUMNS / columns), 1)
    return np.asarray(2 ** (width * np.linspace(0.8 * (width - 1), 1.5, 13)))


def _most_stable_factors(
    index: MatrixIndex, min_points: int, rows: int, columns: int
) -> tuple[float, float]:
    """`index` has some or all of the `rows`."""
    knee = _knee(index, min_points) or _spacing(index)
    factors = _factors(knee, k_distance_curve(index, max(min_points, 2))[0, 1], columns)
    # A gap in a sample may be filled by the other points, so it must last twice as long.
    worth = _WORTH_OF_ONE_CLUSTER * (2 if rows > len(index.places) else 1)

    def large_clusters(factor: float) -> int:
        sizes = Outcome(index, factor * knee, min_points).sizes
        return int(np.count_nonzero(sizes >= _LARGE * len(index.places)))

    ranges = [(count, list(same)) for count, same in groupby(factors.tolist(), large_clusters)]
    count, best = max(ranges, key=lambda each: len(each[1]) * (each[0] > 1 or worth))
    # Its ends are near a change, which rounding or the rest of the points could cross.
    margin = (len(best) + 1) // 4
    return best[margin], best[-1 - margin] if count > 1 else np.inf
