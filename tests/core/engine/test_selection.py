"""The selection belongs to the rows of one table."""

from dataclasses import replace

import numpy as np

from mlsteps.core import make_stage
from mlsteps.core.data import editing
from mlsteps.core.data.table import table_of
from mlsteps.core.engine import compare
from mlsteps.core.engine.restaging import restaged
from mlsteps.core.engine.selection import mask_over

POINTS = np.arange(30.0).reshape(10, 3) ** 2


def selected_stage():
    stage = make_stage("kmeans", table_of(POINTS))
    return stage.with_scene(0, stage.scene.selecting([7, 2], "source"))


def test_rows_and_masks_select_alike_and_no_rows_is_no_selection():
    scene = selected_stage().scene
    assert (scene.selected.rows.tolist(), scene.selected.source) == ([2, 7], "source")
    assert scene.selecting(np.arange(10) % 5 == 2).selected.rows.tolist() == [2, 7]
    assert [scene.selecting(each).selected for each in (None, [], [False] * 10)] == [None] * 3
    assert scene.selected.positions_among(np.array([7, 0, 12, 2])).tolist() == [0, 3]


def test_it_survives_steps_settings_roles_and_moved_points():
    stage = selected_stage()
    scene, table = stage.scene, stage.scene.data
    moved = editing.moved(table, 0, table.number_names, [1, 2, 3])
    other_roles = restaged(stage, table.with_roles({"Feature 1": "ignored"}), "read again").scene
    for each in (scene.at(2), scene.with_settings(k=2), scene.with_data(moved), other_roles):
        assert each.selected.rows.tolist() == [2, 7]


def test_other_rows_are_never_selected():
    scene = selected_stage().scene
    as_many, fewer = table_of(POINTS + 1), editing.without_rows(scene.data, np.array([0]))
    for each in (scene.with_data(as_many), replace(scene, data=as_many), scene.with_data(fewer)):
        assert each.selected is None


def test_scenes_on_one_table_share_it():
    stage = compare.pinned(selected_stage())
    stage = stage.with_scene(1, stage.scenes[1].selecting([4]))
    assert [scene.selected.rows.tolist() for scene in stage.scenes] == [[4], [4]]


def test_chosen_points_become_a_mask_over_the_rows_in_any_order():
    table, is_chosen = table_of(POINTS[:4]), np.array([True, False, True, True])
    for rows, chosen in (
        ([0, 1, 2, 3], [0, 2, 3]),
        ([1, 0, 2, 3], [1, 2, 3]),
        ([3, 2, 9, 0], [0, 3]),
    ):
        mask = mask_over(table, np.array(rows), is_chosen)
        assert len(mask) == 4 and np.flatnonzero(mask).tolist() == chosen
