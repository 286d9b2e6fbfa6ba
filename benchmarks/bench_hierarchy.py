"""The whole tree, from an array to the merges' heights, and redrawing its steps."""

import numpy as np
from harness import Row, clouds, side_by_side
from point_gestures import point_redraw_rows
from scipy.cluster.hierarchy import linkage

from mlsteps.core import start

CASES = (("single", 20_000, 4), ("ward", 20_000, 4), ("complete", 5000, 1), ("average", 5000, 1))


def compare(method, rows, target, decimals=None):
    """Rounded points have equal distances, whose merges must be found one at a time."""
    points, results = clouds(rows, 2, 5), {}
    points = points.round(decimals) if decimals else points

    def ours():
        frame = start("hierarchy", points, linkage=method).frame()
        results["ours"] = frame.values()["heights"]

    def theirs():
        results["theirs"] = linkage(points, method)[:, 2]

    times = side_by_side(ours, theirs, repeats=1 if rows > 5000 else 3)
    assert np.allclose(results["ours"], results["theirs"])
    rounding = f", to {decimals} decimals" if decimals else ""
    return Row(f"{method.title()} linkage; {rows:,} × 2{rounding}", "SciPy", *times, target)


def rows():
    yield from (compare(*case) for case in CASES)
    yield from (compare(*case, decimals=4) for case in CASES[1:])
    for size in (12, 200, 20_000):
        yield from point_redraw_rows("Hierarchy", "hierarchy", clouds(size, 2, 5), 15, k=5)
