from collections import Counter

import numpy as np
import pytest
from pytest import approx

from mlsteps.core import InputError, start

POINTS = np.random.RandomState(0).uniform(10, 20, (60, 2))


def first_centroids(points=POINTS, **settings):
    return np.array(start("kmeans", points, **settings).frame(0).report()["centroids"])


def test_own_data_starts_with_three_seeded_points_of_the_data():
    centroids = first_centroids()
    assert len({tuple(each) for each in centroids} & {tuple(each) for each in POINTS}) == 3


@pytest.mark.parametrize("init", ["best", "random", "partition", "uniform", "k-means++"])
def test_a_start_depends_on_its_seed_alone(init):
    one, again, other = (first_centroids(init=init, seed=seed) for seed in (1, 1, 2))
    assert (one == again).all()
    assert (one != other).any()
    assert ((one >= 10) & (one <= 20)).all()


def test_random_points_are_distinct_however_many_copies_there_are():
    points = [[0, 0]] * 500 + [[1, 0], [2, 0]]
    assert sorted(first_centroids(points, init="random")[:, 0]) == [0, 1, 2]


def test_an_even_partition_has_the_mean_of_all_points():
    assert first_centroids(init="partition").mean(axis=0) == approx(POINTS.mean(axis=0))


def test_plus_plus_picks_in_proportion_to_squared_distance():
    picks = (first_centroids([0, 1, 3], k=2, init="k-means++", seed=seed) for seed in range(900))
    seconds = Counter(second for (first,), (second,) in picks if first == 0)
    assert seconds[3] / seconds.total() == approx(9 / 10, abs=0.05)


def test_shown_picks_are_steps_with_chances_and_lead_to_the_same_run():
    run = start("kmeans", [0, 1, 3, 7], k=3, init="k-means++", show_picks=True)
    assert [len(run.frame(step).step.centroids) for step in range(4)] == [1, 2, 3, 3]
    squares = (np.array([0, 1, 3, 7]) - run.frame(0).step.centroids[0, 0]) ** 2
    assert run.story.chances(run.frame(0).step) == approx(squares / squares.sum())
    plain = start("kmeans", [0, 1, 3, 7], k=3, init="k-means++")
    assert run.frame().report()["centroids"] == plain.frame().report()["centroids"]


def test_changing_k_keeps_the_centroids_that_were_placed():
    assert start("kmeans", k=3).frame(0).report()["centroids"][:2] == [[0, 0], [7, -2]]
    assert start("kmeans", k=1).frame(0).report()["centroids"] == [[0, 0]]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"centroids": [[1, 2, 3]]}, "2 coordinates"),
        ({"centroids": [[1, 2], [3, 4]], "k": 1}, "k is 1"),
        ({"k": 101}, "1 to 100"),
        ({"k": 2.5}, "whole number"),
        ({"columns": ["nope"]}, "no column “nope”"),
        ({"init": "worst"}, "k-means++"),
    ],
)
def test_a_start_that_cannot_work_is_refused_with_its_cause(settings, cause):
    with pytest.raises(InputError) as refusal:
        first_centroids(**settings)
    assert cause in str(refusal.value)
