"""The automatic radius finds the true clusters in data of any size."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.metrics import adjusted_rand_score

from mlsteps.core import start


def four_blobs(rows, columns, gap, seed=0):
    classes = np.arange(rows) % 4
    noise = np.random.RandomState(seed).normal(size=(rows, columns))
    return np.eye(columns)[classes] * gap / 2**0.5 + noise, classes


def blobs_in_noise(rows):
    points, classes = make_blobs(rows * 9 // 10, centers=[[0, 0], [10, 0], [5, 9]], random_state=0)
    noise = np.random.RandomState(0).uniform(-8, 18, (rows // 10, 2))
    return np.vstack([points, noise]), np.append(classes, [-1] * len(noise))


KINDS = {
    "moons": lambda rows: make_moons(rows, noise=0.06, random_state=0),
    "rings": lambda rows: make_circles(rows, noise=0.03, factor=0.4, random_state=0),
    "blobs in noise": blobs_in_noise,
    "blobs in 3 columns": lambda rows: make_blobs(rows, centers=np.eye(3) * 9, random_state=0),
}


@pytest.mark.parametrize("rows", [100, 300, 310, 1200, 12_000, 100_000])
@pytest.mark.parametrize("kind", KINDS)
def test_shapes_and_noise(kind, rows):
    points, classes = KINDS[kind](rows)
    assert adjusted_rand_score(classes, start("density", points).story.outcome.labels) > 0.9


@pytest.mark.parametrize(
    ("rows", "columns", "gap"),
    [
        (100, 120, 17),
        (300, 120, 17),
        (304, 120, 17),
        (1200, 120, 17),
        (4000, 120, 17),
        (5000, 20, 11),
    ],
)
def test_four_blobs_in_many_columns(rows, columns, gap):
    points, classes = four_blobs(rows, columns, gap)
    outcome = start("density", points).story.outcome
    assert len(outcome.sizes) == 4
    assert adjusted_rand_score(classes, outcome.labels) > 0.97


@pytest.mark.parametrize("seed", range(3))
def test_barely_separated_blobs_in_many_columns_stay_apart(seed):
    points, classes = four_blobs(1200, 120, 12, seed)
    outcome = start("density", points).story.outcome
    assert len(outcome.sizes) == 4
    assert adjusted_rand_score(classes, outcome.labels) > 0.8


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("rows", [600, 9000])
def test_evenly_spread_points_are_one_cluster(rows, seed):
    points = np.random.RandomState(seed).rand(rows, 2)
    assert len(start("density", points).story.outcome.sizes) == 1


def test_large_data_has_few_tiny_clusters():
    points, _classes = KINDS["blobs in 3 columns"](100_000)
    assert len(start("density", points).story.outcome.sizes) < 10
