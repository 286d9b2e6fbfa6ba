"""The eigensolver, against the singular value decomposition and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from mlsteps.core.numerics.centering import Centered
from mlsteps.core.numerics.components import leading_components, principal_components


def centered(rows, columns, seed=0, scales=1.0):
    points = np.random.default_rng(seed).normal(size=(rows, columns)) * scales
    return points - points.mean(axis=0)


@pytest.mark.parametrize("shape", [(50, 2), (40, 7), (7, 7), (6, 30), (2, 3), (30, 1)])
def test_tall_and_wide_data_agree_with_scikit_learn(shape):
    points = centered(*shape)
    found, peer = principal_components(points), PCA(svd_solver="full").fit(points)
    varying = min(shape[0] - 1, shape[1])
    assert_allclose(found.variances, peer.explained_variance_, atol=1e-12)
    assert_allclose(found.ratios, peer.explained_variance_ratio_, atol=1e-12)
    assert_allclose(found.directions[:varying], peer.components_[:varying], atol=1e-9)


@pytest.mark.parametrize("shape", [(40, 9), (9, 40), (1, 4), (5, 5)])
@pytest.mark.parametrize("rank", [0, 1, 3])
def test_flat_data_gets_orthonormal_directions_and_variances_of_exactly_zero(shape, rank):
    points = centered(shape[0], rank) @ np.random.default_rng(1).normal(size=(rank, shape[1]))
    found = principal_components(points)
    assert_allclose(found.directions @ found.directions.T, np.eye(min(shape)), atol=1e-10)
    assert_allclose(points @ found.directions.T @ found.directions, points, atol=1e-10)
    assert (found.variances[rank:] == 0).all()


@pytest.mark.parametrize("rows", [4, 200])
def test_small_variances_keep_their_digits_beside_huge_ones(rows):
    turn = np.linalg.qr(centered(9, 5, seed=2)).Q[:5]
    points = centered(rows, 5, scales=[1e7, 1, 1e-2, 1, 10]) @ turn
    expected = np.linalg.svd(points, compute_uv=False) ** 2 / (rows - 1)
    assert_allclose(principal_components(points).variances[: rows - 1], expected[: rows - 1], 1e-5)


@pytest.mark.parametrize("scale", [1e-170, 1e140])
def test_extreme_units_change_neither_directions_nor_ratios(scale):
    found = principal_components(np.array([[-1.0, -2], [0, 0], [1, 2]]) * scale)
    assert_allclose(found.directions[0], np.array([1, 2]) / 5**0.5)
    assert found.ratios.tolist() == [1, 0]


def test_equal_variances_give_the_columns_own_axes_in_any_row_order():
    angles = np.arange(12) * np.pi / 6 + 0.3
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    for seed in range(5):
        shuffled = np.random.default_rng(seed).permutation(ring)
        assert_allclose(principal_components(shuffled).directions, np.eye(2), atol=1e-9)


def test_one_row_still_has_two_leading_components():
    directions, shares = leading_components(np.zeros((1, 3)), 2)
    assert_allclose(directions @ directions.T, np.eye(2), atol=1e-12)
    assert shares.tolist() == [0, 0]


@pytest.mark.parametrize("shape", [(70_001, 3), (2001, 300)])
def test_many_rows_far_from_0_are_summed_in_blocks_to_the_same_result(shape):
    points = (centered(*shape, scales=np.arange(1, shape[1] + 1)) * 64).round() / 64
    found = principal_components(Centered(points + 2**30))
    assert_allclose(found.variances, PCA(svd_solver="full").fit(points).explained_variance_, 1e-9)


@pytest.mark.parametrize("kind", [np.float32, np.int16])
@pytest.mark.parametrize("columns", [3, 30])
def test_narrow_numbers_are_worked_in_double_precision(kind, columns):
    half = np.random.default_rng(0).integers(-30_000, 30_000, (5, columns))
    points = np.vstack([half, -half])
    expected = PCA(svd_solver="full").fit(points).explained_variance_
    found = principal_components(points.astype(kind)).variances
    assert_allclose(found, expected, rtol=1e-12, atol=1e-9)
