import math

import numpy as np
import pytest
from hovering import hovered_name
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import approx_fprime
from scipy.spatial.distance import pdist, squareform
from scipy.stats import entropy, spearmanr
from sklearn.decomposition import PCA
from sklearn.manifold import _t_sne, trustworthiness
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestNeighbors

from mlsteps.core import InputError, Run, start
from mlsteps.core.data.example_points import named
from mlsteps.core.engine import examples, marks
from mlsteps.core.text.blocks import Latex, ResultTable
from mlsteps.core.text.questions import PositionQuestion
from mlsteps.core.topics.tsne import algorithm
from mlsteps.core.topics.tsne.affinities import affinities
from mlsteps.core.topics.tsne.forces import Attraction, as_embedding, coordinates, forces_on, push
from mlsteps.core.topics.tsne.neighbors import nearest_neighbors
from mlsteps.core.topics.tsne.settings import Settings

#: scikit-learn 1.9's TSNE(random_state=0) on the digits.
PEER_TRUSTWORTHINESS = 0.9950


def cloud(rows, columns, seed=0):
    return np.random.RandomState(seed).normal(size=(rows, columns))


def joint(found):
    return (found.pairs + found.pairs.T).toarray()


def naive_divergence(p, xy):
    w = 1 / (1 + pdist(xy, "sqeuclidean"))
    return entropy(squareform(p), w)


def embedding(frame):
    return np.array(frame.values()["embedding"])


@pytest.fixture(scope="module")
def digits():
    return start("tsne", example="digits")


@given(st.integers(3, 60), st.sampled_from([1, 3, 20]), st.integers(0, 99))
def test_neighbors_are_those_of_scikit_learn(rows, columns, seed):
    points, count = cloud(rows, columns, seed), min(rows - 1, 7)
    distances, positions = NearestNeighbors(n_neighbors=count).fit(points).kneighbors()
    found = nearest_neighbors(points, count)
    assert (found.positions == positions).all()
    assert found.distances == approx(distances)


@pytest.mark.parametrize("columns", [2, 20])
def test_neighbors_survive_an_offset_an_outlier_and_equal_rows(columns):
    points = cloud(30, columns)
    expected = NearestNeighbors(n_neighbors=3).fit(points).kneighbors()[1]
    far = np.vstack([points + 1e9, np.full(columns, 1e15)])
    assert (nearest_neighbors(far, 3).positions[:30] == expected).all()
    copies = nearest_neighbors(np.repeat(points[:2], 15, axis=0), 5)
    assert not (copies.positions == np.arange(30)[:, None]).any()
    assert copies.distances == approx(0, abs=1e-6)


@given(st.floats(3, 30), st.integers(0, 99))
def test_affinities_have_the_perplexity_and_match_scikit_learn(perplexity, seed):
    points = cloud(40, 4, seed)
    found = affinities(nearest_neighbors(points, 39), perplexity)
    assert np.exp(entropy(found.conditional, axis=1)) == approx(perplexity, rel=1e-5)
    squares = squareform(pdist(points, "sqeuclidean"))
    expected = squareform(_t_sne._joint_probabilities(squares, perplexity, 0))
    assert joint(found) == approx(expected, abs=2e-6)


def test_a_width_worked_by_hand():
    """From 0, the points 1 and 2 get 0.8 and 0.2 if exp(3 / 2σ²) is 4."""
    perplexity = 0.8**-0.8 * 0.2**-0.2
    found = affinities(nearest_neighbors(np.array([[0.0], [1], [2]]), 2), perplexity)
    assert found.conditional[0] == approx([0.8, 0.2])
    assert found.sigmas[0] == approx((1.5 / np.log(4)) ** 0.5)


@pytest.mark.parametrize("neighbors", [5, 14])
def test_the_gradient_passes_a_numerical_check(neighbors):
    found, xy = affinities(nearest_neighbors(cloud(15, 4), neighbors), 3), cloud(15, 2, seed=1)
    attraction, p = Attraction(found), joint(found)
    found = forces_on(as_embedding(xy), attraction)
    gradients = algorithm.gradient(found)
    numerical = approx_fprime(xy.ravel(), lambda y: naive_divergence(p, y.reshape(-1, 2)), 1e-7)
    assert coordinates(gradients).ravel() == approx(numerical, abs=1e-6)
    assert attraction.divergence(found) == approx(naive_divergence(p, xy))


@pytest.mark.parametrize(
    ("spreads", "error"),
    [((1e-4, 1e-4), 0.01), ((1, 1), 0.01), ((15, 15), 0.04), ((15, 0.01), 0.1)],
)
def test_the_grid_is_close_to_measuring_every_pair(spreads, error):
    """A line that is thinner than a cell is the hardest case."""
    xy = cloud(900, 2) * spreads
    gaps = xy[:, None] - xy
    w = 1 / (1 + (gaps**2).sum(axis=2)) - np.eye(900)
    expected = (w[:, :, None] ** 2 * gaps).sum(axis=1)
    pushes, total = push(as_embedding(xy))
    assert total == approx(w.sum(), rel=error / 10)
    assert np.linalg.norm(coordinates(pushes) - expected) < error * np.linalg.norm(expected)


def test_the_digits_are_as_trustworthy_as_scikit_learns(digits):
    frame = digits.frame()
    found = trustworthiness(frame.story.features.points, embedding(frame))
    assert found == approx(PEER_TRUSTWORTHINESS, abs=0.01)
    assert frame.status == "done"


def test_the_reported_loss_is_the_true_divergence_also_under_exaggeration(digits):
    for frame in (digits.frame(30), digits.frame()):
        expected = naive_divergence(joint(frame.story.affinities), embedding(frame))
        assert frame.report()["loss"] == approx(expected, abs=0.002)


def test_the_map_starts_as_pcas_and_keeps_far_more_neighbors(digits):
    points, report = digits.story.features.points, digits.frame().report()
    scores = PCA(2).fit_transform(points)
    assert np.corrcoef(pdist(scores[:200]), pdist(embedding(digits.frame(0))[:200]))[0, 1] > 0.999
    nearest = [NearestNeighbors(n_neighbors=10).fit(x).kneighbors()[1] for x in (points, scores)]
    expected = np.mean([len({*a} & {*b}) / 10 for a, b in zip(*nearest, strict=True)])
    assert report["pca_neighbors_kept"] == approx(expected, abs=0.02)
    assert report["neighbors_kept"] > 4 * expected


def test_captions_name_the_phase_and_what_sizes_and_gaps_do_not_mean(digits):
    keys = {digits.steps[at].iteration: digits.frame(at).caption for at in digits.key_steps()}
    assert len(keys) <= 20
    assert "Early exaggeration" in keys[250].text
    assert all(("exaggeration" in each.text) == (0 < at <= 250) for at, each in keys.items())
    assert "size does not show" in keys[400].text
    assert "not cluster sizes or gaps" in keys[600].text


def test_every_question_on_the_digits_has_the_answer_that_the_next_key_step_shows(digits):
    kinds = set()
    for at in digits.key_steps()[:-1]:
        question = digits.frame(at).question
        assert question.reveals == digits.next_key(at)
        assert question.is_right(question.answer)
        kinds.add(type(question).__name__)
        if digits.steps[at].iteration == 250:
            assert question.options[question.answer] == "grow"
    assert kinds == {"NumberQuestion", "ChoiceQuestion", "PositionQuestion"}


@pytest.mark.parametrize("scale", [1e-170, 0.1, 1e149])
def test_a_faithful_map_keeps_all_neighbors_even_where_they_tie(scale):
    ratings = np.random.RandomState(0).randint(1, 4, size=(150, 2)) * scale
    assert start("tsne", ratings).frame(0).report()["pca_neighbors_kept"] == 1


@pytest.mark.parametrize("settings", [{}, {"perplexity": 29}, {"seed": 1}, {"init": "random"}])
def test_the_point_that_is_asked_about_lies_far_from_its_class_and_goes_there(settings):
    run = start("tsne", example="digits", **settings)
    codes, outliers = run.story.features.classes.codes, []
    for at in run.key_steps(until=18)[:-1]:  # Up to iteration 50.
        if isinstance(question := run.frame(at).question, PositionQuestion):
            xy = run.story.map_at(run.steps[at]).xy
            own = codes[np.linalg.norm(xy - question.about, axis=1).argmin()]
            home = tuple(xy[codes == own].mean(axis=0))
            outliers.append(math.dist(question.about, home))
            assert question.is_right(home)
            assert not question.is_right(question.about)
    assert min(outliers) > 0.5  # The map is 2 wide.


def test_the_swiss_roll_is_laid_out_from_one_end_to_the_other():
    frame = start("tsne", example="swiss-roll").frame()
    along = PCA(1).fit_transform(embedding(frame))[:, 0]
    assert abs(spearmanr(along, frame.story.features.classes.codes).statistic) > 0.9


def test_at_perplexity_30_unequal_blobs_come_out_alike():
    frame = Run(examples.find("tsne", "three-perplexities").stage.scenes[1]).frame()
    codes = frame.story.features.classes.codes

    def size_ratio(points):
        sizes = [points[codes == code].std(axis=0).mean() for code in range(3)]
        return max(sizes) / min(sizes)

    assert size_ratio(frame.story.features.points) > 7
    assert size_ratio(embedding(frame)) < 1.5


@pytest.mark.parametrize("scale", [1e-170, 1, 1e149])
def test_a_dozen_rows_of_any_size_part_under_the_default_settings(scale):
    groups = np.arange(12) % 2
    frame = start("tsne", (cloud(12, 3) + 12 * groups[:, None]) * scale).frame()
    assert frame.story.settings.perplexity == 3
    assert silhouette_score(embedding(frame), groups) > 0.7


def test_a_map_without_clusters_does_not_collapse_under_exaggeration():
    points = cloud(40, 2)
    frame = start("tsne", points, perplexity=25, early_iterations=700).frame()
    assert trustworthiness(points, embedding(frame)) > 0.95


def test_a_run_that_ends_under_exaggeration_says_so():
    frame = start("tsne", cloud(20, 3), iterations=12).frame()
    assert (frame.status, frame.step.iteration) == ("limit", 12)
    assert "during early exaggeration" in frame.caption.text


def test_the_longest_run_keeps_few_maps():
    settings = Settings(iterations=3000)
    assert sum(algorithm.is_step(iteration, settings) for iteration in range(3001)) < 220


def test_the_worked_tables_agree_with_the_textbook():
    run = start("tsne", example="eight-points")
    frame = run.frame(12)
    p, xy = joint(frame.story.affinities), embedding(frame)
    q = squareform(1 / (1 + pdist(xy, "sqeuclidean")))
    of_row, of_all = (block for block in frame.arithmetic if isinstance(block, ResultTable))
    assert [row[2] for row in of_row.rows] == approx(p[0, 1:])
    assert [row[4] for row in of_row.rows] == approx(q[0, 1:] / q.sum())
    formulas = " ".join(block.source for block in frame.arithmetic if isinstance(block, Latex))
    assert "2^{1.585} = 3" in formulas
    assert f"{{16}} = {p[0, 1]:.4f}" in formulas

    table = np.array([[0, *row[1:]] for row in of_all.rows])
    numerical = approx_fprime(xy.ravel(), lambda y: naive_divergence(p, y.reshape(-1, 2)), 1e-7)
    assert table[:, 4:6].ravel() == approx(numerical, abs=1e-6)
    assert table[:, 6].sum() == approx(naive_divergence(p, xy))


@pytest.mark.parametrize(
    ("points", "settings", "words"),
    [
        (cloud(2, 2), {}, "at least 3 points, not 2"),
        (np.ones((9, 2)), {}, "all are the same"),
        (cloud(10, 2), {"perplexity": 30}, "With 10 points the perplexity is at most 9, not 30"),
        (cloud(20_000, 2), {"perplexity": 101}, "at most 100"),
        (cloud(20_001, 2), {}, "t-SNE takes at most 20\u202f000 rows"),
    ],
)
def test_what_cannot_be_mapped_is_refused(points, settings, words):
    with pytest.raises(InputError, match=words):
        start("tsne", points, **settings)


def test_a_sample_is_stated_and_the_other_rows_are_null():
    frame = start("tsne", cloud(20_001, 2), sample=100).frame(1)
    assert "sample of 100 of the 20\u202f001 rows" in frame.caption.notes[0].text
    assert sum(row is not None for row in frame.report()["embedding"]) == 100


def test_the_command_line_maps_a_file_with_a_gap(cli, tmp_path):
    (file := tmp_path / "own.csv").write_text("a,b\n0,0\n1,\n0,1\n9,9\n9,8\n")
    report = cli("run", "tsne", file, "--set", "iterations=300", "--json").json
    assert report["embedding"][1] is None
    assert np.shape(report["embedding"][2:]) == (3, 2)
    assert (report["status"], report["iteration"]) == ("done", 300)


@pytest.mark.parametrize("columns", [3, 20])
def test_tight_groups_far_apart_and_equal_rows_have_their_true_distances(columns):
    points = cloud(60, columns)
    points[:, 0] += np.repeat([0, 1e10, 3e10], 20)
    for data in (points, np.repeat(cloud(30, columns), 2, axis=0)):
        expected = np.sort(squareform(pdist(data)), axis=1)[:, 1:6]
        assert nearest_neighbors(data, 5).distances == approx(expected, rel=1e-5, abs=0)


def test_pca_keeps_every_neighbor_of_one_column():
    assert start("tsne", cloud(60, 1)).frame(0).report()["pca_neighbors_kept"] == 1


def test_points_in_one_place_share_a_rank():
    story = start("tsne", [(0, 0)] * 3 + [(1, 0)] * 2 + [(5, 5)]).story
    assert story.pca.ranks_from(1).tolist() == [1, 0, 1, 3, 3, 5]


def test_the_arithmetic_works_a_named_point_and_the_map_marks_it():
    table = named({"ant": [0], "bee": [1], "cat": [5], "dog": [7]}, ["x"])
    run = start("tsne", table, iterations=4, early_iterations=2)
    assert [run.frame(step).line for step in range(5)] == [1, 3, 3, 5, 5]
    assert (
        run.frame(1)
        .arithmetic[0]
        .text.startswith("Point i is “ant”, and j is its nearest neighbor “bee”")
    )
    plot = Run(run.scene.with_look(panes=("arithmetic",), compare=False)).frame(1).picture.layout
    (ring,) = (mark for mark in plot.marks if isinstance(mark, marks.Dots))
    assert ring.points == approx(run.story.map_at(run.steps[1]).xy[0])
    assert hovered_name(run.frame(1), plot, 2) == "cat"
