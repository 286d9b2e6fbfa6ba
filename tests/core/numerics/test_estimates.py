"""Estimates in single precision only rule pairs out, so no result may depend on their rounding."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist

from mlsteps.core import start
from mlsteps.core.numerics import estimates
from mlsteps.core.topics.hierarchy.closest_pairs import closest_pairs
from mlsteps.core.topics.hierarchy.spaces import Coordinates, WideCoordinates
from mlsteps.core.topics.kmeans.nearest import NearestSearch

KINDS = {
    "uniform": lambda random, shape: random.uniform(size=shape),
    "heavy tails": lambda random, shape: random.standard_cauchy(shape) ** 3,
    "far from 0": lambda random, shape: random.normal(size=shape) + 1e9,
    "tight clusters": lambda random, shape: (
        random.normal(size=shape) * 1e-6 + random.randint(3, size=(shape[0], 1))
    ),
}


@pytest.fixture(params=[(kind, columns) for kind in KINDS for columns in (1, 4, 300)], ids=str)
def points(request):
    kind, columns = request.param
    return KINDS[kind](np.random.RandomState(columns), (200, columns))


def test_the_product_is_below_the_square_by_at_most_twice_the_error(points):
    points = (points - estimates.middle_of(points)) / np.ptp(points)
    terms = np.empty((len(points), points.shape[1] + 2), np.float32)
    estimates.write_terms(points, terms)
    below = cdist(points, points, "sqeuclidean") - terms @ estimates.weights_of(terms).T
    lengths = np.square(points).sum(axis=1)
    error = estimates.error(points.shape[1]) * (lengths + lengths[:, None]) + estimates.UNDERFLOW
    assert (below > 0).all()
    assert (below <= 2 * error).all()


def test_each_point_finds_its_nearest_centroid_and_no_margin_is_too_wide(points):
    centroids = points[:7] + (points[7:14] - points[:7]) / 3
    found, gaps = NearestSearch(points).find(centroids), cdist(points, centroids)
    best, second = np.sort(gaps)[:, :2].T
    assert (gaps[np.arange(len(points)), found.labels] <= best * (1 + 1e-12)).all()
    assert (found.margins <= (second - best) / np.ptp(points, axis=0).max()).all()


@pytest.mark.parametrize("method", ["single", "ward"])
def test_the_heights_are_those_of_scipy(points, method):
    heights = start("hierarchy", points, linkage=method).frame().values()["heights"]
    assert heights == pytest.approx(linkage(points, method)[:, 2], rel=1e-6, abs=0)


@pytest.mark.parametrize("method", ["single", "ward"])
@pytest.mark.parametrize("values", [2, 5])
def test_estimates_change_no_tie_and_no_digit_of_a_tree(method, values):
    points = np.random.RandomState(0).randint(values, size=(300, 6)) / 10
    directly = closest_pairs(Coordinates(points), method)
    assert closest_pairs(WideCoordinates(points), method) == directly


@pytest.mark.parametrize("columns", [3, 300])
def test_close_calls_of_every_size_go_to_the_nearer_centroid(columns):
    random = np.random.RandomState(0)
    points, centroids = random.normal(size=(400, columns)), np.zeros((2, columns))
    points[:, 0] = random.choice([-1, 1], 400) * np.logspace(-1, -9, 400)
    centroids[:, 0] = -1, 1
    assert (NearestSearch(points).find(centroids).labels == (points[:, 0] > 0)).all()
