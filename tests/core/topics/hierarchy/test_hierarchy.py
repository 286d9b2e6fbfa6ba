import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from mlsteps.core import Frame, InputError, Run, start
from mlsteps.core.data.example_points import named
from mlsteps.core.engine import examples
from mlsteps.core.text.blocks import ResultTable
from mlsteps.core.text.numbers import count
from mlsteps.core.topics.hierarchy.centroids import Centroids

LINKAGES = ["single", "complete", "average", "ward"]
FOUR = [0, 1, 3, 7]
SEEDS = st.integers(0, 10_000)


def groups(labels):
    return {frozenset(np.flatnonzero(np.equal(labels, each))) for each in set(labels)}


def naive_distance(a, b, method):
    if method == "ward":
        scatter = [np.square(each - each.mean(axis=0)).sum() for each in (np.vstack([a, b]), a, b)]
        return np.sqrt(max(2 * (scatter[0] - scatter[1] - scatter[2]), 0))
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](cdist(a, b))


@pytest.mark.parametrize(
    ("method", "heights"),
    [
        ("single", [1, 2, 4]),
        ("complete", [1, 3, 7]),
        ("average", [1, 2.5, 5.66666667]),
        ("ward", [1, 2.88675135, 6.94022094]),
    ],
)
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1, 1e9), (1e-140, 0), (1e150, 0)])
def test_the_heights_of_four_points(method, heights, scale, shift):
    run = start("hierarchy", np.multiply(FOUR, scale) + shift, linkage=method, k=2)
    assert np.divide(run.frame().report()["heights"], scale) == approx(heights, abs=1e-8)
    assert run.frame().report()["labels"] == [0, 0, 0, 1]
    assert [len(run.frame(step).report()["heights"]) for step in range(4)] == [0, 1, 2, 3]


@given(SEEDS, st.sampled_from(LINKAGES), st.integers(2, 150), st.integers(1, 6))
def test_the_tree_and_its_cut_agree_with_scipy(seed, method, rows, columns):
    points, k = np.random.RandomState(seed).normal(size=(rows, columns)), seed % min(rows, 9) + 1
    report = start("hierarchy", points, linkage=method, k=k).frame().report()
    expected = linkage(points, method)
    assert report["heights"] == approx(expected[:, 2])
    assert np.sort(report["merges"]).tolist() == np.sort(expected[:, :2]).tolist()
    assert groups(report["labels"]) == groups(fcluster(expected, k, "maxclust"))
    assert set(report["labels"]) == set(range(k))


@given(SEEDS, st.sampled_from(LINKAGES))
def test_among_ties_and_copies_every_merge_is_of_a_nearest_pair(seed, method):
    points = np.random.RandomState(seed).randint(4, size=(9, 2)).astype(float)
    report = start("hierarchy", points, linkage=method).frame().report()
    clusters = {row: points[[row]] for row in range(9)}
    for node, ((a, b), height) in enumerate(
        zip(report["merges"], report["heights"], strict=True), 9
    ):
        least = min(naive_distance(*pair, method) for pair in combinations(clusters.values(), 2))
        assert (height, naive_distance(clusters[a], clusters[b], method)) == approx((least, least))
        clusters[node] = np.vstack([clusters.pop(a), clusters.pop(b)])


@pytest.mark.parametrize("method", LINKAGES[1:])
@pytest.mark.parametrize("columns", [1, 3, 12])
def test_large_data_gives_the_tree_of_scipy(method, columns):
    points = np.random.RandomState(columns).standard_t(3, size=(1200, columns))
    report, expected = (
        start("hierarchy", points, linkage=method).frame().report(),
        linkage(points, method),
    )
    assert report["heights"] == approx(expected[:, 2])
    assert np.sort(report["merges"]).tolist() == np.sort(expected[:, :2]).tolist()


@pytest.mark.parametrize("method", ["complete", "average"])
def test_among_very_many_ties_every_merge_is_of_a_nearest_pair(method):
    points = np.random.RandomState(0).randint(18, size=(260, 2)) / 10
    report, gaps = (
        start("hierarchy", points, linkage=method).frame().report(),
        cdist(points, points),
    )
    members = {row: [row] for row in range(260)}
    between = np.full((519, 519), np.inf)
    between[:260, :260] = gaps + np.diag([np.inf] * 260)
    for node, (a, b) in enumerate(report["merges"], 260):
        assert (report["heights"][node - 260], between[a, b]) == approx((between.min(),) * 2)
        merged = members.pop(a) + members.pop(b)
        between[[a, b]] = between[:, [a, b]] = np.inf
        to_points = (np.max if method == "complete" else np.mean)(gaps[merged], axis=0)
        for other, rows in members.items():
            gap = to_points[rows].max() if method == "complete" else to_points[rows].mean()
            between[node, other] = between[other, node] = gap
        members[node] = merged


@pytest.mark.parametrize("method", ["complete", "average"])
@pytest.mark.parametrize("columns", [2, 4, 12])
def test_ties_are_decided_as_scipy_decides_them(method, columns):
    points = np.random.RandomState(0).randint(1, 6, size=(400, columns)).astype(float)
    report = start("hierarchy", points, linkage=method).frame().report()
    assert np.sort(report["merges"]).tolist() == np.sort(linkage(points, method)[:, :2]).tolist()


@pytest.mark.parametrize(("columns", "sizes"), [(5, [127, 111, 112, 50]), (20, [156, 102, 75, 67])])
def test_ward_decides_ties_as_the_first_release_did(columns, sizes):
    points = np.random.RandomState(0).randint(3, size=(400, columns)).astype(float)
    assert start("hierarchy", points, k=4).frame().report()["sizes"] == sizes


def test_the_way_from_the_start_of_large_data_can_be_drawn_with_a_clicked_point():
    run = start("hierarchy", np.random.RandomState(0).normal(size=(4000, 2)))
    scene = run.frame(1).scene.with_look(row=3)
    assert run.story.lacks_tree(run.frame(0).step)
    assert Frame(scene, run, before=run.frame(0), progress=0).picture.hint


def test_the_start_of_large_data_is_shown_before_any_merge_is_found(monkeypatch):
    monkeypatch.delattr("mlsteps.core.topics.hierarchy.cluster_tree.agglomerate")
    run = start("hierarchy", np.random.RandomState(0).normal(size=(20_000, 3)))
    frame = Frame(run.frame(0).scene.with_look(folds=("arithmetic", "classes"), row=3), run)
    frame.prepare()
    assert "20\u202f000 points" in frame.caption.text
    assert frame.caption.button == "Step: 10\u202f000 merges"
    assert len(run.key_steps()) == 23


@pytest.mark.parametrize("method", LINKAGES)
def test_the_matrix_shrinks_and_its_smallest_entry_is_the_next_merge(method):
    run = start("hierarchy", linkage=method)
    heights = linkage(run.story.features.points, method)[:, 2]
    for step in range(5):
        (table,) = (each for each in run.frame(step).arithmetic if isinstance(each, ResultTable))
        values = np.array([row[1:] for row in table.rows])
        assert values.shape == (6 - step, 6 - step)
        assert values[values > 0].min() == approx(heights[step])


@pytest.mark.parametrize("method", ["single", "complete"])
def test_the_pair_that_is_drawn_is_as_far_apart_as_the_merge_is_high(method):
    points = np.random.RandomState(0).normal(size=(80, 3))
    tree = start("hierarchy", points, linkage=method).story.tree
    pairs = [tree.deciding_pair(a, b) for a, b in tree.children.tolist()]
    gaps = [np.linalg.norm(points[i] - points[j]) for i, j in pairs]
    assert gaps == approx(linkage(points, method)[:, 2])


def test_a_cut_sets_k_and_k_sets_the_cut():
    def settings(scene):
        found = Run(scene).frame().report()["settings"]
        return found["k"], found["cut"]

    scene = start("hierarchy", FOUR, linkage="single").scene
    assert settings(scene) == (2, 3)
    assert settings(scene.with_settings(cut=1)) == (3, 1)
    assert settings(scene.with_settings(k=2).with_settings(cut=0.5)) == (4, 0.5)
    assert settings(scene.with_settings(cut=0.5).with_settings(k=3)) == (3, 1.5)
    assert settings(scene.with_settings(cut=9)) == (1, 9)


def test_large_data_takes_many_merges_early_and_single_ones_late():
    run = start("hierarchy", np.random.RandomState(0).normal(size=(1000, 2)))
    merged = [run.frame(step).step.merged for step in run.key_steps()]
    assert merged == [0, 500, 750, 875, 938, 969, 985, *range(988, 1000)]
    assert run.frame(0).caption.button == "Step: 500 merges"


@pytest.mark.parametrize("method", ["single", "ward"])
def test_single_and_ward_linkage_need_no_matrix(method):
    points = np.random.RandomState(0).normal(size=(1500, 2))
    start("hierarchy", points[:300], linkage=method)  # Imports do not count.
    tracemalloc.start()
    start("hierarchy", points, linkage=method).frame().report()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1500**2 * 8 / 4


@pytest.mark.parametrize(
    ("method", "limit"), [("single", 20000), ("ward", 20000), ("complete", 5000), ("average", 5000)]
)
def test_past_the_row_limit_a_sample_is_offered(method, limit):
    said = f"at most {count(limit)} rows, not {count(limit + 1)}"
    with pytest.raises(InputError, match=said) as refusal:
        start("hierarchy", np.arange(limit + 1.0), linkage=method)
    assert refusal.value.offer.settings == {"sample": limit}


def test_a_sample_is_stated_and_the_other_rows_have_no_label():
    frame = start("hierarchy", np.arange(30_000.0) ** 2, sample=50, seed=3).frame()
    assert "50 of the 30\u202f000 rows, with seed 3" in frame.caption.notes[0].text
    assert frame.report()["labels"].count(None) == 29_950


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"k": 5, "sample": 4}, "k is 5, but the number of points is only 4"),
        ({"cut": 0}, "150 clusters"),
    ],
)
def test_a_cut_that_cannot_be_made_gets_a_sentence(settings, message):
    with pytest.raises(InputError, match=message):
        start("hierarchy", np.arange(150.0) ** 2, **settings)


def test_merges_name_rows_of_the_file_where_some_are_left_out():
    report = start("hierarchy", [np.nan, 0, 1, 5], k=2).frame().report()
    assert (report["merges"], report["labels"]) == ([[1, 2], [4, 3]], [None, 0, 0, 1])


@pytest.mark.parametrize(
    ("method", "working"),
    [
        ("single", r"\min(3, 2) = 2"),
        ("complete", r"\max(3, 2) = 3"),
        ("average", r"\frac{3 + 2}{2 \cdot 1} = \frac{5}{2} = 2.5"),
        ("ward", r"\sqrt{\frac{2 \cdot 2 \cdot 1}{2 + 1}} \cdot 2.5 = 2.8868"),
    ],
)
def test_words_and_arithmetic_use_the_id_column_as_text(method, working):
    table = named({"<b>a": [0], "b": [1], "c": [3], "d": [7]}, ["x"])
    run = start("hierarchy", table, linkage=method, k=1)
    assert run.frame(2).caption.text.startswith("{<b>a, b} and c are the closest clusters")
    for frame in (run.frame(2), Frame(run.frame(1).scene.with_look(row=2), run)):
        names, formula = frame.arithmetic[:2]
        assert names.text == "Cluster U is {<b>a, b}, and cluster V is c."
        assert formula.source.endswith(f"= {working}")
    assert run.frame(0).arithmetic[0].source == r"d(x_{1}, \text{b}) = \sqrt{(0 - 1)^2} = 1"


def test_the_table_of_merges_has_names_or_else_sizes_with_their_unit():
    def latest(run):
        return run.frame().panel.sections[1][1].table.rows[0][:2]

    assert latest(start("hierarchy")) == ["{A, B, C}", "{D, E, F}"]
    assert latest(start("hierarchy", example="iris")) == ["50 points", "100 points"]


def test_the_pair_of_the_arithmetic_is_marked_while_that_is_open():
    run = start("hierarchy")
    for step, pair in ((0, (0, 1)), (5, (8, 9))):
        assert run.story.explained_pair(run.frame(step)) is None
        scene = run.frame(step).scene.with_look(panes=("arithmetic",))
        assert run.story.explained_pair(Frame(scene, run)) == pair
    assert [run.frame(step).line for step in range(6)] == [0, 3, 3, 3, 3, 4]


def test_the_questions_are_about_the_next_merge():
    run = start("hierarchy", FOUR, linkage="single")
    scene = run.frame().scene.with_look(distances=False)
    second, last = (Frame(scene.at(step), run).question for step in (1, 2))
    assert (second.about[0], second.options[second.answer]) == (3, "{1, 2}")
    assert last.answer == 4


@pytest.mark.parametrize(("linkage", "far"), [("single", 2), ("complete", 3), ("average", 2.5)])
def test_beside_the_matrix_the_question_is_about_a_distance_that_it_lacks(linkage, far):
    run = start("hierarchy", FOUR, linkage=linkage)
    question = run.frame(0).question
    assert question.prompt == "{1} and {2} merge next. How far is the new cluster from {3}?"
    assert question.answer == far
    assert "are 2 and 3" in question.reason
    assert run.frame(2).question is None


def test_the_examples_show_what_they_promise():
    def score(run):
        return adjusted_rand_score(run.story.features.classes.codes, run.frame().report()["labels"])

    single, ward = map(Run, examples.find("hierarchy", "chaining").stage.scenes)
    assert score(single) < 0.05
    assert score(ward) > 0.8
    assert score(start("hierarchy", example="nested-groups", k=9)) == 1
    assert start("hierarchy", example="nested-groups").frame().report()["sizes"] == [42] * 3
    assert score(start("hierarchy", example="moons")) == 1
    assert score(start("hierarchy", example="moons", linkage="ward")) < 0.7
    cities = start("hierarchy", example="cities").frame().report()["labels"]
    assert groups(cities) == groups([0, 0, 1, 1, 1, 2, 2, 2])
    iris = start("hierarchy", example="iris", k=2).frame().report()["labels"]
    assert groups(iris) == groups([0] * 50 + [1] * 100)


@pytest.mark.parametrize(("columns", "decimals"), [(1, 9), (2, 2), (2, 4), (3, 1), (5, 0), (8, 1)])
def test_merging_obvious_pairs_first_changes_no_cluster_and_no_digit(
    columns, decimals, monkeypatch
):
    points = (np.random.RandomState(columns).standard_t(3, (700, columns)) * 10).round(decimals)

    def clusters():
        tree = start("hierarchy", points).story.tree
        return {tuple(tree.members(node)): level for node, level in enumerate(tree.levels)}

    found = clusters()
    monkeypatch.setattr(Centroids, "merge_obvious_pairs", lambda self: ())
    assert clusters() == found
