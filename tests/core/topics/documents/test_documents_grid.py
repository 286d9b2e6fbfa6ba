"""The group-sparse grid of topics."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import cosine_similarity

from mlsteps.core import start
from mlsteps.core.topics.documents import grid
from mlsteps.core.topics.documents.algorithm import directions

PENALTY = 1.5
_random = np.random.RandomState(0)
X = directions(_random.rand(7, 9) * (_random.rand(7, 9) < 0.5))
TOPICS = directions(_random.rand(4, 9) ** 3)
WEIGHTS, ROOM = _random.rand(7, 4), _random.dirichlet(np.ones(4), 7)


def naive_cost(weights=WEIGHTS, topics=TOPICS, room=ROOM, rows=X):
    return (np.square(rows - weights @ topics).sum() + PENALTY * (weights**2 / room).sum()) / 2


def test_the_sparse_cost_is_the_plain_one():
    costs = grid.costs(csr_array(X), TOPICS, grid.Coding(WEIGHTS, ROOM), PENALTY)
    assert costs.sum() == pytest.approx(naive_cost())


def test_the_weights_gradient_passes_a_numerical_check():
    numerical = approx_fprime(WEIGHTS.ravel(), lambda flat: naive_cost(flat.reshape(7, 4)))
    gradient = grid.push(WEIGHTS, ROOM, TOPICS @ TOPICS.T, PENALTY) - X @ TOPICS.T
    np.testing.assert_allclose(gradient.ravel(), numerical, atol=1e-4)


def test_the_last_topic_is_the_best_one_given_the_others():
    """By a numerical gradient: on the sphere none is left, except where the topic is at 0."""
    topics = grid.improved(csr_array(X), TOPICS, WEIGHTS)
    last = topics[-1]
    gradient = approx_fprime(last, lambda own: naive_cost(topics=np.vstack([topics[:-1], own])))
    along_sphere = gradient - (gradient @ last) * last
    np.testing.assert_allclose(along_sphere[last > 0], 0, atol=1e-5)
    assert (along_sphere[last == 0] > -1e-5).all()
    assert naive_cost(topics=topics) < naive_cost()


def test_encoding_comes_near_the_least_cost_that_scipy_finds():
    groups = grid.groups(4, 0.6)
    weights, room = grid.encode(csr_array(X), TOPICS, groups, PENALTY)
    for at, row in enumerate(X):
        best = minimize(
            lambda v, row=row: naive_cost(v[:4], room=v[4:] / v[4:].sum() @ groups, rows=row),
            np.full(8, 0.25),
            bounds=[(1e-9, None)] * 8,
        )
        assert naive_cost(weights[at], room=room[at], rows=row) == pytest.approx(best.fun, abs=2e-3)


@pytest.mark.parametrize("seed", range(4))
def test_neighbors_are_more_alike_than_distant_cells_and_documents_use_few(seed):
    found = start("documents", example="grid", seed=seed).frame().report()
    cells, cosines = np.array(found["cells"]), cosine_similarity(found["components"])
    apart = np.linalg.norm(cells[:, None] - cells, axis=2)
    near, far = cosines[apart == 1].mean(), cosines[apart >= 2].mean()
    assert (found["neighbor_cosine"], found["distant_cosine"]) == pytest.approx((near, far), 1e-4)
    assert near > 5 * far
    assert cosines[apart > 0].max() < 0.8
    used = np.count_nonzero(found["weights"], axis=1)
    assert used.min() >= 1
    assert used.mean() == pytest.approx(found["topics_per_document"])
    assert used.mean() < 2.5
    assert found["status"] == "done"


def test_the_cost_falls_once_the_groups_have_their_final_width():
    run = start("documents", example="grid")
    costs = [step.cost for step in run.frame().steps_so_far[grid.NARROWING :]]
    assert (np.diff(costs) < 0).all()


def test_a_query_finds_its_subject_even_with_no_word_shared():
    query = start("documents", example="grid", query="violin").frame().report()["query"]
    assert all(75 <= row < 100 for row in query["rows"])
    assert not all(query["shares_a_word"])


@pytest.mark.parametrize(("k", "shape"), [(1, [1, 1]), (8, [2, 4]), (12, [3, 4]), (7, [3, 3])])
def test_the_grid_is_about_square(k, shape):
    assert (grid.cells(k).max(axis=0) + 1).tolist() == shape


def test_the_limit_ends_a_run_and_says_so():
    frame = start("documents", example="grid", max_iterations=2).frame()
    assert (frame.status, frame.caption.title) == ("limit", "Iteration 2 · Limit reached")


def test_the_other_model_takes_its_own_usual_k():
    assert start("documents", example="eight-subjects", model="grid").story.k == 16
    assert start("documents", example="eight-subjects", model="grid", k=9).story.k == 9
