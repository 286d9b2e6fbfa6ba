"""DBSCAN from an array to labels, and redrawing its steps."""

from harness import Row, clouds, side_by_side
from point_gestures import point_redraw_rows
from sklearn.cluster import DBSCAN

from mlsteps.core import start

ROWS, RADII = 100_000, (0.02, 0.06, 0.3)


def compare(radius):
    points, peer, results = clouds(ROWS, 2, 5), DBSCAN(radius), {}

    def ours():
        frame = start("density", points, radius=radius).frame()
        results.update(frame.values())

    times = side_by_side(ours, lambda: peer.fit(points))
    assert (results["labels"] == peer.labels_).all()
    return Row(f"DBSCAN; {ROWS:,} × 2, radius {radius}", "scikit-learn", *times, 2)


def rows():
    yield from map(compare, RADII)
    for size in (200, 1_000_000):
        yield from point_redraw_rows("DBSCAN", "density", clouds(size, 2, 5), 12)
