"""The default start on a user's own data, against scikit-learn's best of ten."""

import numpy as np
import pytest
from pytest import approx
from sklearn import datasets
from sklearn.cluster import KMeans

from mlsteps.core import start
from mlsteps.core.topics.kmeans.analyses import costs_by_k


def final_cost(data, **settings):
    return start("kmeans", data, **settings).frame().step.inertia


def test_the_mall_customers_reach_the_known_optimum_from_every_seed(outside_data):
    path = outside_data / "real" / "Mall_Customers.csv"
    columns = ["Annual Income (k$)", "Spending Score (1-100)"]
    costs = [final_cost(path, columns=columns, k=5, seed=seed) for seed in range(12)]
    assert costs == approx([44_448.46] * 12, abs=0.01)
    found = costs_by_k(start("kmeans", path, columns=["Age", *columns]).story.space)
    assert found.ks[np.nanargmax(found.silhouettes)] == 6


@pytest.mark.parametrize(
    ("points", "k"),
    [
        (datasets.load_wine().data, 5),
        (datasets.load_digits().data, 10),
        (datasets.make_blobs(600, centers=15, cluster_std=0.4, random_state=0)[0], 15),
        (datasets.make_blobs(40_000, 3, centers=12, cluster_std=0.5, random_state=1)[0], 12),
    ],
    ids=["wine", "digits", "blobs", "sampled blobs"],
)
def test_the_default_is_as_good_as_ten_starts_of_scikit_learn(points, k):
    theirs = KMeans(k, n_init=10, random_state=0).fit(points).inertia_
    assert final_cost(points, k=k) <= theirs * 1.001


def test_the_sample_does_not_miss_a_small_far_cluster():
    points = np.random.RandomState(0).normal(size=(200_000, 2))
    points[:100_000] += 8
    points[:3] += 5000
    assert sorted(start("kmeans", points).frame().step.sizes) == [3, 99_997, 100_000]


def test_the_best_start_is_on_points_and_is_stepped_as_usual():
    points = datasets.load_iris().data
    run = start("kmeans", points)
    first = run.frame(0).report()
    assert first["settings"]["init"] == "best"
    assert all(centroid in points.tolist() for centroid in first["centroids"])
    by_hand = start("kmeans", points, centroids=first["centroids"])
    assert (run.reach(), run.frame().step.inertia) == (by_hand.reach(), approx(78.851441))
