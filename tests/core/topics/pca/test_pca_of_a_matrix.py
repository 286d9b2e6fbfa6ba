"""PCA of a table that is a covariance or correlation matrix."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA

from mlsteps.core import InputError, start
from mlsteps.core.data import Column, Table, table_of
from mlsteps.core.engine.settings import declarations
from mlsteps.core.topics.pca.settings import Settings

CORRELATIONS = [(1, 0.8, 0.3), (0.8, 1, 0.2), (0.3, 0.2, 1)]


def matrix_table(matrix):
    names = [f"v{number}" for number in range(1, len(matrix) + 1)]
    ids = Column("name", np.array(names, dtype=object), "id")
    return Table("matrix", (ids, *table_of(matrix, names).columns), kind="covariance")


def report(matrix, **settings):
    return start("pca", matrix_table(matrix), **settings).frame().report()


def test_a_correlation_matrix_has_eigenvalues_and_no_scores():
    frame = start("pca", matrix_table(CORRELATIONS)).frame()
    found = frame.report()
    assert_allclose(found["variances"], (1.934216, 0.872642, 0.193142), atol=1e-6)
    assert (found["scores"], found["mean"], found["reconstruction"]) == (None, None, None)
    assert (found["status"], found["error"]) == ("done", pytest.approx(0.193142, abs=1e-6))
    assert (frame.summary, frame.columns()) == ("3 × 3 correlation matrix", {})


@pytest.mark.parametrize("standardize", [False, True])
def test_the_matrix_of_some_points_has_their_components(standardize):
    points = load_wine().data
    peer = PCA().fit(points / points.std(axis=0, ddof=1) if standardize else points)
    found = report(np.cov(points.T), standardize=standardize)
    assert_allclose(found["variances"], peer.explained_variance_, rtol=1e-7)
    assert_allclose(found["variance_ratios"], peer.explained_variance_ratio_, rtol=1e-7)
    assert_allclose(found["components"], peer.components_, atol=1e-7)


def test_the_divisor_is_offered_only_for_points():
    applies = declarations(Settings)["ddof"].when
    assert not applies(start("pca", matrix_table(CORRELATIONS)).frame())
    assert applies(start("pca", table_of(CORRELATIONS)).frame())


def test_some_columns_are_those_rows_too():
    assert_allclose(report(CORRELATIONS, columns=["v3", "v1"])["variances"], (1.3, 0.7))


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        ([(1, 2), (2, 1)], "not positive semidefinite.*−1"),
        ([(1, 0.9, -0.9), (0.9, 1, 0.9), (-0.9, 0.9, 1)], "not positive semidefinite.*−0.8"),
        ([(1e9, 0, 0), (0, 1, 2), (0, 2, 1)], "not positive semidefinite"),
        ([(1, 0), (0, -1e-4)], "not positive semidefinite"),
        ([(1, 0.01), (0.01, 0)], "not positive semidefinite"),
        ([(1, 0.5), (0.4, 1)], "“v1” and “v2”"),
        ([(1, np.nan), (np.nan, 1)], "“v1” and “v2”"),
        ([(0, 0), (0, 0)], "all zeros"),
    ],
)
def test_a_matrix_that_no_points_have_is_refused(matrix, words):
    with pytest.raises(InputError, match=words):
        report(matrix)


def test_an_eigenvalue_that_rounding_made_negative_is_zero():
    rounded = [(1, 0, 0.71), (0, 1, 0.71), (0.71, 0.71, 1)]  # Of x, y and x + y.
    frame = start("pca", matrix_table(rounded)).frame()
    assert frame.report()["variances"] == [pytest.approx(1 + 0.71 * 2**0.5), pytest.approx(1), 0]
    assert "Rounding" in frame.caption.notes[0].text


def test_two_columns_are_worked_by_hand_and_asked_about():
    run = start("pca", matrix_table([(10, 6), (6, 6.5)]))
    assert r"\lambda^2 - 16.5 \lambda + 29 = 0" in run.frame(1).arithmetic[0].source
    assert run.frame(0).question.is_right((4, 3))
    assert run.frame(1).question.is_right(12.1)
    assert [run.frame(step).line for step in range(run.reach() + 1)] == [2, 3, 3, 5]
