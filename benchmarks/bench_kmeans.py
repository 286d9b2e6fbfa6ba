"""k-means to convergence from the same start, from an array to labels."""

import numpy as np
from harness import Row, clouds, side_by_side
from sklearn.cluster import KMeans

from mlsteps.core import start

CASES = ((1_000_000, 2, 8, 2), (1_000_000, 3, 16, 2), (30_000, 8, 100, 1), (20_000, 64, 10, 1))


def compare(rows, columns, k, target):
    points = clouds(rows, columns, k)
    peer, results = KMeans(k, init=points[:k], n_init=1, max_iter=1000, tol=0), {}

    def ours():
        frame = start("kmeans", points, centroids=points[:k]).frame()
        results.update(frame.values())

    times = side_by_side(ours, lambda: peer.fit(points))
    assert np.isclose(results["inertia"], peer.inertia_, rtol=1e-9)
    assert (results["labels"] == peer.labels_).all()
    return Row(
        f"k-means to convergence; {rows:,} × {columns}, k = {k}", "scikit-learn", *times, target
    )


def rows():
    return (compare(*case) for case in CASES)
