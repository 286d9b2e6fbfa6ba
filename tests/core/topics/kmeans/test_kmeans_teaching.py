"""The arithmetic, the analyses, the geometry and the examples' promises."""

import numpy as np
import pytest
from matplotlib.path import Path
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.metrics.cluster import contingency_matrix

from mlsteps.core import Run, make_stage, start
from mlsteps.core.engine import marks
from mlsteps.core.engine.tables.plane import shown_plane
from mlsteps.core.numerics.voronoi import borders, voronoi_regions
from mlsteps.core.text.blocks import Latex, ResultTable
from mlsteps.core.topics.kmeans import analyses


def six_points(step, **look):
    return Run(make_stage("kmeans", example="six-points").scene.with_look(**look)).frame(step)


def formulas(frame):
    return " ".join(block.source for block in frame.arithmetic if isinstance(block, Latex))


def agreement(example, **settings):
    frame = start("kmeans", example=example, **settings).frame()
    return frame.story.agreement(frame.step).adjusted_rand_index


def test_the_worked_table_has_each_rows_distances():
    (table,) = (block for block in six_points(1).arithmetic if isinstance(block, ResultTable))
    assert table.rows[3] == ["D", approx(29**0.5), approx(8**0.5), 2, approx(8)]
    assert table.for_clipboard(4).splitlines()[1] == "A\t1.4142\t2.2361\t1\t2.0000"


def test_a_clicked_point_shows_its_distances_with_the_numbers_put_in():
    shown = formulas(six_points(1, row=3))
    assert r"\sqrt{(5 - 3)^2 + (4 - 2)^2} = 2.8284" in shown


def test_a_clicked_centroid_shows_its_mean():
    assert r"\frac{(22, 16)}{5} = (4.4, 3.2)" in formulas(six_points(1, centroid=1))


def test_the_pairwise_cost_is_the_sum_over_all_pairs():
    members = np.array([[2, 1], [2, 3], [5, 4], [6, 5], [7, 3]])
    pairs = cdist(members, members, "sqeuclidean").sum()
    assert rf"\frac{{0}}{{2}} + \frac{{{pairs:g}}}{{10}} = {pairs / 10:g}" in formulas(
        six_points(2)
    )


def test_agreement_with_true_classes_matches_scikit_learn():
    frame, truth = start("kmeans", example="iris").frame(), load_iris().target
    found, labels = frame.story.agreement(frame.step), frame.report()["labels"]
    assert (found.counts == contingency_matrix(truth, labels)).all()
    assert found.adjusted_rand_index == approx(adjusted_rand_score(truth, labels))


def test_the_elbow_and_silhouette_match_scikit_learn_and_can_be_replayed():
    found = analyses.costs_by_k(start("kmeans", example="iris").story.space)
    assert found.inertias[:3] == approx([681.3706, 152.347952, 78.851441], abs=1e-4)
    assert np.isnan(found.silhouettes[0])
    for at in (1, 4):
        settings = {"k": found.ks[at], "init": "best", "seed": 0}
        labels = start("kmeans", example="iris", **settings).frame().report()["labels"]
        assert found.silhouettes[at] == approx(silhouette_score(load_iris().data, labels))


def test_each_of_many_starts_is_the_run_with_that_seed():
    story = start("kmeans", example="bad-start").story
    costs = analyses.final_costs(story.space, story.settings, 20)
    replays = (start("kmeans", example="bad-start", init="random", seed=seed) for seed in range(20))
    assert costs.tolist() == [run.frame().step.inertia for run in replays]
    assert costs.max() > 2 * costs.min()


@pytest.mark.parametrize("k", [1, 2, 3, 30])
def test_every_place_lies_in_the_region_of_its_nearest_site(k):
    random = np.random.RandomState(k)
    sites, places = random.uniform(-2, 12, (k, 2)), random.uniform(0, 10, (300, 2))
    regions = voronoi_regions(sites, np.array([[0.0, 0], [10, 10]]))
    for j, region in enumerate(regions):
        inside = Path(region).contains_points(places) if len(region) else np.zeros(300, bool)
        assert (inside == (cdist(places, sites).argmin(axis=1) == j)).all()


def test_a_border_is_listed_once():
    regions = voronoi_regions(np.array([[2.0, 5], [6, 5]]), np.array([[0.0, 0], [10, 10]]))
    upright = [line for line in borders(regions) if np.allclose(line[:, 0], 4)]
    assert upright == approx(np.array([[[4, 0], [4, 10]]]))


def test_many_columns_are_shown_on_their_principal_components():
    shown = shown_plane(start("kmeans", example="iris").story.features)
    assert np.abs(shown.xy) == approx(np.abs(PCA(2).fit_transform(load_iris().data)))
    assert "92%" in shown.titles[0]
    point = load_iris().data[0]
    moved = shown.moved(point, (1, 2))
    assert shown.project(moved) == approx([1, 2])
    assert np.linalg.norm(moved - point) == approx(np.linalg.norm(shown.xy[0] - (1, 2)))


def test_the_same_column_on_both_axes_is_a_line():
    features = start("kmeans", example="iris").story.features
    assert shown_plane(features, "petal width", "petal width").is_line


def test_dominant_units_are_pointed_out_with_an_offer():
    notes = start("kmeans", example="penguins").frame(0).caption.notes
    assert notes[0].text == "Distances use all 4 dimensions."
    assert "body mass" in notes[1].text
    assert notes[1].settings == {"standardize": True}
    assert len(start("kmeans", example="iris").frame(0).caption.notes) == 1


def test_the_examples_show_what_they_promise():
    assert agreement("two-clouds") > 0.8
    assert agreement("three-blobs") > 0.95
    assert agreement("bad-start") < 0.6
    assert agreement("unequal-sizes") < 0.7
    assert agreement("rings-and-moons") < 0.2
    assert agreement("unscaled-columns") < 0.1 < 0.95 < agreement("unscaled-columns", standardize=1)
    assert agreement("penguins") < 0.4 < 0.7 < agreement("penguins", standardize=True)
    assert start("kmeans", example="empty-cluster").frame().step.sizes[2] == 0
    ends = [Run(scene).frame() for scene in make_stage("kmeans", example="choosing-k").scenes]
    assert ends[1].story.agreement(ends[1].step).adjusted_rand_index > 0.97
    assert ends[0].step.inertia > ends[1].step.inertia > ends[2].step.inertia


def test_a_centroid_that_moves_is_never_guessed_right_by_staying():
    run = start("kmeans", [0, 1, 2, 100], centroids=[[4], [100]])
    where = run.frame(1).question
    assert where.is_right((1, 0))
    assert not where.is_right(where.about)
    run = start("kmeans", [0, 1, 2, 100], centroids=[[1.25], [101]])
    which = run.frame(1).question
    assert which.options[which.answer] == "centroid 2"
    assert "centroid 2 moves by 1. The next longest move is 0.25" in which.reason


def test_the_questions_have_the_next_steps_answers():
    taking = six_points(2).question
    assert (taking.about, taking.options[taking.answer]) == ((2, 3), "cluster 1")
    moving = six_points(1).question
    assert (moving.prompt, moving.answer) == ("Where will centroid 2 move?", (4.4, 3.2))


def drawn(frame, kind):
    (plot,) = frame.picture.layout.parts
    return [each for each in plot.marks if isinstance(each, kind)]


def test_one_point_is_worked_and_marked_without_a_click():
    frame = six_points(3)  # Only B and C change cluster.
    assert r"d(\text{C}, \mu_{1}) = \sqrt{(2 - 1)^2 + (3 - 1)^2} = 2.2361" in formulas(frame)
    assert [2, 3] in [np.ravel(each.points).tolist() for each in drawn(frame, marks.Dots)]
    closed = six_points(3, folds=())
    assert [2, 3] not in [np.ravel(each.points).tolist() for each in drawn(closed, marks.Dots)]


@pytest.mark.parametrize("look", [{}, {"row": 2}])
def test_the_move_step_shows_means_and_no_new_distances(look):
    frame = six_points(2, **look)
    assert r"\frac{(2, 1) + (2, 3) + (5, 4) + (6, 5) + (7, 3)}{5}" in formulas(frame)
    assert "d(" not in formulas(frame)
    (table,) = (block for block in frame.arithmetic if isinstance(block, ResultTable))
    assert table.rows[2] == ["C", 2, approx(2.4**2 + 0.2**2)]


def test_only_a_run_that_can_be_beaten_is_called_a_local_minimum():
    corners = [[0, 0], [0, 1], [10, 0], [10, 1]]
    stuck = start("kmeans", corners, centroids=[[5, 0], [5, 1]]).frame().caption
    assert "J = 100 is only a local minimum" in stuck.text
    assert "reaches J = 1." in stuck.text
    assert "local" not in str(start("kmeans", corners, k=2).frame().caption).lower()
    assert "Local minimum" in start("kmeans", example="bad-start").frame().caption.title


def test_a_random_partition_is_shown_and_the_centroids_are_its_means():
    run = start("kmeans", example="random-partition")
    (points,) = drawn(run.frame(0), marks.Points)
    groups = np.array([points.markers[code].color for code in points.codes])
    means = [points.xy[groups == j].mean(axis=0) for j in range(3)]
    assert np.bincount(groups).tolist() == [20, 20, 20]
    assert run.frame(0).step.centroids == approx(np.array(means))
    assert run.frame(1).caption.title == "Iteration 1 · Assign"


def test_the_probability_of_a_pick_is_asked_and_concealed():
    frame = start("kmeans", [0, 1, 3], k=2, init="k-means++", show_picks=True).frame(0)
    squares = (np.array([0, 1, 3]) - frame.step.centroids[0, 0]) ** 2
    assert frame.question.answer == approx(100 * squares.max() / squares.sum())
    assert frame.question.conceals
    assert {each.depth for each in drawn(frame, marks.Label)} == {"under"}
