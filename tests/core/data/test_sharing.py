"""A table holds one copy of its numbers, which its features share and nobody can change."""

import numpy as np
import pandas as pd
import pytest

from mlsteps.core.data.features import features_of
from mlsteps.core.data.loading import load_table
from mlsteps.core.data.readers import blocks
from mlsteps.core.data.table import Table, table_of

NAMES = ["a", "b", "c", "d"]


def numbers(rows=4):
    return np.random.default_rng(0).normal(size=(rows, 4)).round(3)


@pytest.fixture(params=["array", "frame", "csv", "npy", "lesson"])
def table(request, tmp_path, monkeypatch):
    frame = pd.DataFrame(numbers(5000), columns=NAMES).assign(kind=["u", "v"] * 2500)
    if request.param == "csv":
        monkeypatch.setattr(blocks, "BLOCK", 1000)
        frame.to_csv(path := tmp_path / "table.csv", index=False)
        return load_table(path)
    if request.param == "npy":
        np.save(path := tmp_path / "table.npy", numbers(5000))
        return load_table(path)
    if request.param == "lesson":
        return Table.restored(load_table(frame).stored())
    return load_table(frame if request.param == "frame" else numbers(5000))


def test_features_are_the_tables_own_numbers(table):
    points = features_of(table).points
    assert (points == numbers(5000)).all()
    assert np.shares_memory(points, table.columns[0].values)
    assert points.flags.f_contiguous
    assert not points.flags.writeable


def test_standardizing_leaves_the_table_as_it_was(table):
    raw = numbers(5000)
    expected = (raw - raw.mean(axis=0)) / raw.std(axis=0, ddof=1)
    assert np.allclose(features_of(table, standardize=True).points, expected)
    assert (table.columns[0].values == raw[:, 0]).all()


@pytest.mark.parametrize("order", [[1, 2], [0, 2], [0, 2, 1, 3], [3, 2], [2, 2], [3], [2, 3, 0]])
def test_any_choice_of_columns_gives_those_columns(order):
    features = features_of(table_of(numbers(), NAMES), [NAMES[at] for at in order])
    assert (features.points == numbers()[:, order]).all()


def test_features_show_a_changed_column_among_shared_ones():
    expected = numbers()
    expected[2, 1] = 7
    changed = table_of(numbers(), NAMES).with_row(2, ["b"], [7])
    assert (features_of(changed).points == expected).all()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("wrap", [np.asarray, lambda each: pd.DataFrame(each, copy=False)])
def test_the_callers_later_changes_do_not_reach_the_table(order, wrap):
    own = numbers().copy(order)
    table = load_table(wrap(own))
    own[:] = 0
    assert (features_of(table).points == numbers()).all()


def test_a_label_that_no_row_lacks_makes_no_second_copy():
    table = table_of(numbers(), classes="uvuv")
    assert features_of(table, None, True, needing=["Class"]) is features_of(table, None, True)


def test_a_letter_beyond_ascii_is_read_at_the_end_of_a_large_file(tmp_path):
    text = "x,town\n" + "1.5,Bern\n" * 100_000 + "2.5,Zürich\n"
    (path := tmp_path / "towns.csv").write_text(text, "utf-8")
    assert load_table(path).column("town").classes.names == ("Bern", "Zürich")
