"""A pair of columns uses every row that has both."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlsteps.core import start
from mlsteps.core.data.table import table_of

GAP = np.nan


def report(points, **settings):
    return start("correlation", table_of(points), **settings).frame().report()


def test_a_gap_in_a_third_column_leaves_the_pair_alone(cli, tmp_path):
    path = tmp_path / "gap.csv"
    path.write_text("a,b,c\n1,2,5\n2,1,3\n3,0,4\n8,9,\n9,9,\n")
    found = cli("run", "correlation", path, "--json").json
    assert found["r"] == pytest.approx(np.corrcoef([1, 2, 3, 8, 9], [2, 1, 0, 9, 9])[0, 1])
    assert_allclose(found["correlation"][0], (1, 0.933, -0.5), atol=5e-4)
    assert (found["rows"], found["pair_rows"][0]) == (5, [5, 5, 3])
    printed = cli("run", "correlation", path, "--set", "y=c")
    assert "“c” has empty cells" in printed.out + printed.err
    assert "3 of 5 for “a” and “c”" in printed.out + printed.err


@pytest.mark.parametrize("seed", range(8))
def test_random_gaps_agree_with_pandas(seed):
    random = np.random.default_rng(seed)
    points = random.integers(1, 4, (12, 7)) * 10.0 ** random.integers(-3, 9, 7)
    points[2:, 2:][random.random((10, 5)) < 0.6] = GAP
    found, peer = report(points), pd.DataFrame(points)
    sizes = np.outer(peer.max(), peer.max())
    assert_allclose(np.array(found["correlation"], dtype=float), peer.corr(), atol=1e-9)
    assert_allclose(found["covariance"] / sizes, peer.cov() / sizes, atol=1e-12)


def test_a_far_value_in_a_row_that_the_pair_lacks_costs_no_digits():
    found = report([(1, 1, 1), (2, 2, 3), (3, 4, 2), (1e12, 3, GAP)], ddof=0)
    assert found["correlation"][0][2] == pytest.approx(0.5, abs=1e-12)
    assert found["covariance"][2][0] == pytest.approx(1 / 3, abs=1e-12)


def test_columns_that_share_no_row_have_no_r_and_spoil_no_other():
    found = report([(1, 1, GAP), (2, 3, GAP), (3, GAP, 5), (4, GAP, 4)])
    assert found["correlation"] == [[1, 1, -1], [1, 1, None], [-1, None, 1]]
