import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.metrics import adjusted_rand_score

from mlsteps.core import Frame, start
from mlsteps.core.data.example_points import named
from mlsteps.core.text.blocks import Latex, ResultTable
from mlsteps.core.text.errors import InputError
from mlsteps.core.topics.density.algorithm import dbscan
from mlsteps.core.topics.density.given import MatrixIndex
from mlsteps.core.topics.density.neighbors import PointIndex

SEVEN = [0, 1, 2, 10, 11, 12, 30]
SEEDS = st.integers(0, 10_000)


def labels(points, **settings):
    return start("density", points, **settings).frame().report()["labels"]


def score(run):
    return adjusted_rand_score(run.story.features.classes.codes, run.frame().report()["labels"])


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1, 1e9), (1e-12, 0), (0.1, 0.7), (1e148, 0)])
def test_seven_points_with_a_point_counting_itself_and_the_rim_inside(scale, shift):
    points = np.multiply(SEVEN, scale) + shift
    assert labels(points, radius=scale, min_points=3) == [0, 0, 0, 1, 1, 1, -1]


def test_clusters_grow_step_by_step_and_noise_is_known_last():
    run, _ = start("density", SEVEN, radius=1, min_points=3), None
    assert [run.frame(step).report()["labels"] for step in run.key_steps()] == [
        None,
        [_] * 7,
        [_, 0, _, _, _, _, _],
        [0, 0, 0, _, _, _, _],
        [0, 0, 0, _, 1, _, _],
        [0, 0, 0, 1, 1, 1, _],
        [0, 0, 0, 1, 1, 1, -1],
    ]
    assert run.frame(1).caption.text.startswith("2 of the 7 points are core")
    assert "2 clusters. 1 point is in no cluster" in run.frame().caption.text
    results = run.frame().columns()
    assert list(results["kind"]) == ["border", "core", "border"] * 2 + ["noise"]
    assert list(results["cluster"]) == [1, 1, 1, 2, 2, 2, None]


@given(SEEDS, st.integers(1, 200), st.integers(1, 4), st.integers(1, 8), st.booleans())
def test_labels_and_core_points_agree_with_scikit_learn(seed, rows, columns, least, has_copies):
    random = np.random.RandomState(seed)
    points, radius = random.normal(size=(rows, columns)), random.uniform(0.02, 0.4) * columns
    points = (points * 3).round() / 3 if has_copies else points
    report = start("density", points, radius=radius, min_points=least).frame().report()
    peer = DBSCAN(radius, min_samples=least).fit(points)
    assert report["labels"] == peer.labels_.tolist()
    assert np.flatnonzero(report["core"]).tolist() == peer.core_sample_indices_.tolist()


@given(SEEDS, st.integers(1, 5), st.integers(1, 6))
def test_every_kind_of_neighborhood_gives_the_naive_waves(seed, columns, least):
    random = np.random.RandomState(seed)
    points, radius = random.normal(size=(70, columns)), random.uniform(0.05, 0.35) * columns
    is_near = cdist(points, points) <= radius
    is_core = is_near.sum(axis=1) >= least
    expected, waves = np.full(70, -1), np.zeros(70, int)
    while (free := is_core & (expected < 0)).any():
        cluster, wave, new = expected.max() + 1, 0, np.arange(70) == free.argmax()
        while new.any():
            expected[new], waves[new], wave = cluster, wave, wave + 1
            new = is_near[new & is_core].any(axis=0) & (expected < 0)
    crowded = PointIndex(points)
    crowded._is_crowded = lambda reach: True
    for index in (PointIndex(points), crowded, MatrixIndex(cdist(points, points))):
        growth = dbscan(index, radius, least)
        assert (growth.labels.tolist(), growth.waves.tolist()) == (
            expected.tolist(),
            waves.tolist(),
        )


def test_dense_data_agrees_with_scikit_learn():
    points = make_blobs(
        6000, centers=[[0, 0], [4, 0], [9, 9]], cluster_std=[0.3, 0.2, 2], random_state=0
    )[0]
    assert labels(points, radius=0.4) == DBSCAN(0.4).fit_predict(points).tolist()


@pytest.mark.parametrize("distinct", [3, 30_000])
def test_memory_stays_linear_when_every_point_is_every_others_neighbor(distinct):
    points = np.resize(np.random.RandomState(0).normal(size=(distinct, 2)), (30_000, 2))
    labels(SEVEN)  # Imports do not count.
    tracemalloc.start()
    sizes = start("density", points, radius=100).story.outcome.sizes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sizes.tolist() == [30_000]
    assert peak < 30_000 * 500


def test_many_clusters_end_within_a_few_presses():
    run = start("density", np.repeat(np.arange(3000.0) * 10, 2), radius=1, min_points=2)
    assert len(run.key_steps()) < 20
    assert run.frame().report()["sizes"] == [2] * 3000


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scale", [1e-6, 1000])
def test_the_default_radius_finds_the_clusters_in_any_units(seed, scale):
    for points, classes in (
        make_moons(300, noise=0.06, random_state=seed),
        make_circles(500, noise=0.05, factor=0.5, random_state=seed),
        make_blobs(300, 8, centers=4, random_state=seed),
    ):
        assert adjusted_rand_score(classes, labels(points * scale)) > 0.95


def test_the_default_radius_parts_clusters_in_very_many_columns():
    random, classes = np.random.RandomState(0), np.repeat([0, 1, 2], 15)
    points = random.normal(size=(3, 2000))[classes] + random.normal(size=(45, 2000))
    assert labels(points) == classes.tolist()


def test_the_k_distance_curve_is_the_radius_that_each_point_needs():
    curve = start("density", SEVEN, min_points=3).story.curve()
    assert curve[:, 1].tolist() == [1, 1, 2, 2, 2, 2, 19]
    assert curve[:, 0] == approx(np.arange(1, 8) / 7)


def test_other_units_drop_the_radius():
    scene = start("density", SEVEN, radius=4).scene
    assert scene.with_settings(standardize=True).settings.radius is None
    assert scene.with_settings(min_points=2).settings.radius == 4


def test_with_no_core_point_the_caption_names_the_way_out():
    frame = start("density", [0, np.nan, 5], radius=1).frame()
    assert frame.report()["labels"] == [-1, None, -1]
    assert "Try a larger ε" in frame.caption.text


def test_the_arithmetic_counts_the_neighbors_of_the_clicked_point():
    run = start("density", SEVEN, radius=1, min_points=3)
    blocks = Frame(run.frame().scene.with_look(row=2), run).arithmetic
    assert [each.source for each in blocks if isinstance(each, Latex)] == [
        r"N(x_{3}) = \{y : d(x_{3}, y) \le 1\}",
        r"|N(x_{3})| = 2 < \text{MinPts} = 3",
        r"d(x_{3}, x_{2}) = \sqrt{(2 - 1)^2} = 1 \le \varepsilon",
        r"d(x_{3}, x_{1}) = 2 > \varepsilon",
    ]
    assert blocks[2].text.startswith("Point 3 is not a core point, but its neighbor 2 is.")
    kinds, distances = (each for each in blocks if isinstance(each, ResultTable))
    assert kinds.rows[1:3] == [["2", 3, "core", 1], ["3", 2, "border", 1]]
    assert distances.rows[0][1:] == SEVEN


def test_the_questions_have_the_runs_answers():
    run = start("density", SEVEN, radius=1, min_points=3)
    scene = run.frame().scene.with_look(row=6)
    questions = (Frame(scene.at(step), run).question for step in range(6))
    core, clusters, wave, fate, _wave, noise = questions
    assert (core.about[0], core.options[core.answer]) == (1, "a core point")
    assert (clusters.answer, clusters.reveals, wave.answer, noise.answer) == (2, 6, 2, 1)
    assert (fate.about[0], fate.options[fate.answer]) == (12, "a border point")


def test_no_question_turns_on_the_neighbors_that_the_stage_counts():
    run = start("density", SEVEN, radius=1, min_points=3)
    scene = run.frame().scene.with_look(row=1)
    core, begun = (Frame(scene.at(step), run).question for step in (0, 2))
    assert core.about[0] == 11
    assert "will join" not in begun.prompt


def test_a_wide_table_with_too_many_rows_is_refused_and_a_sample_is_stated():
    points = np.random.default_rng(0).normal(size=(5001, 101))
    with pytest.raises(InputError, match="101 columns takes at most 5000 rows") as refusal:
        start("density", points)
    assert refusal.value.offer.settings == {"sample": 5000}
    frame = start("density", points, sample=60, radius=12.5).frame()
    found = frame.report()["labels"]
    rows = [row for row, label in enumerate(found) if label is not None]
    assert [found[row] for row in rows] == DBSCAN(12.5).fit_predict(points[rows]).tolist()
    assert "60 of the 5001 rows" in frame.caption.notes[0].text


def test_the_examples_show_what_they_promise():
    for name, clusters in (("moons", 2), ("rings", 2), ("smiley", 4)):
        run = start("density", example=name)
        assert len(run.frame().report()["sizes"]) == clusters
        assert score(run) > 0.93
    assert len(start("density", example="rings", radius=0.2).frame().report()["sizes"]) > 2
    assert len(start("density", example="rings", radius=1.3).frame().report()["sizes"]) == 1
    for radius in np.geomspace(0.05, 3, 25):
        found = np.array(labels(None, example="different-densities", radius=radius))
        tight, other, wide = (np.bincount(each + 1) for each in np.split(found, [80, 160]))
        has_wide_cloud = wide[1:].max(initial=0) > 0.8 * 70
        assert not has_wide_cloud or tight.argmax() == other.argmax()


def test_the_arithmetic_and_the_pseudocode_follow_the_growing_cluster():
    run = start("density", named({"a": [0], "b": [1], "c": [2], "d": [9]}, ["x"]), radius=1)
    scene = run.scene.with_look(folds=("arithmetic",))
    frames = [Frame(scene.at(step), run) for step in run.key_steps()]
    assert [frame.line for frame in frames] == [0, 1, 3, 5, 6]
    assert frames[2].caption.text.startswith("b is a core point")
    assert frames[2].arithmetic[1].source == r"|N(\text{b})| = 3 \ge \text{MinPts} = 3"
    assert "not a core point" in frames[1].arithmetic[2].text
    assert "border point" in frames[3].arithmetic[2].text
