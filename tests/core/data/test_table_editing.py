"""Edits share what they can with earlier versions of the table, and never change those."""

import numpy as np
from table_files import content

from mlsteps.core.data import editing
from mlsteps.core.data.table import table_of


def add(table, x, label=None):
    return editing.with_points(table, ("x", "y"), np.array([[x, 0.0]]), label)


def test_added_rows_share_the_earlier_cells_but_branches_stay_apart():
    first = add(table_of([[1, 1]], ["x", "y"]), 2)
    second, after_undo = add(first, 3), add(first, 4)
    assert np.shares_memory(first.column("x").values, second.column("x").values)
    found = [content(each)["x"] for each in (first, second, after_undo)]
    assert found == [[1, 2], [1, 2, 3], [1, 2, 4]]


def test_classes_stay_sorted_and_vanish_with_their_last_row():
    table = add(add(table_of([[1, 1], [2, 2]], ["x", "y"], ["b", "c"]), 3, "a"), 4)
    assert content(table)["Class"] == ["b", "c", "a", None]
    table = editing.painted(table, np.array([True, False, False, False]), "d")
    table = editing.without_rows(table, np.array([False, True, False, False]))
    assert content(table)["Class"] == ["d", "a", None]
    assert table.label.classes.names == ("a", "d")
    assert table.label.classes.codes.tolist() == [1, 0, -1]
