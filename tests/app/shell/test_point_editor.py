"""Drawing points by hand, with the mouse."""

import numpy as np
import pytest
from catalog import TABLE_TOPICS
from driver import nearest_color
from PySide6.QtTest import QTest
from table_files import content

from mlsteps.app.shell.data import draft
from mlsteps.core.data import editing
from mlsteps.core.data.generators import SHAPES, generated
from mlsteps.core.data.loading import load_table
from mlsteps.core.data.table import table_of

SQUARE = [[0, 0], [0, 4], [4, 0], [4, 4], [2, 2]]


@pytest.fixture
def ui(drive):
    driver = drive("kmeans", table_of(SQUARE, ["x", "y"], name="square"), k=2)
    driver.click("edit_points")
    return driver


def staged(ui):
    table = ui.frame.scene.data
    return np.column_stack([column.values for column in table.columns[:2]])


def test_a_click_adds_a_point_and_the_settings_stay(ui):
    plane = ui.find("drawing")
    ui.click_at((3, 1), plane)
    assert staged(ui) == pytest.approx(np.array([*SQUARE, [3, 1]]), abs=0.02)
    assert ui.color_at((3, 1), plane) != ui.color_at((3.3, 1.3), plane)
    assert ui.frame.scene.settings.k == 2
    ui.click("data_done")
    assert len(ui.planes[0].points.xy) == 6


def test_a_spray_is_one_gesture_to_undo_and_redo(ui):
    plane = ui.find("drawing")
    ui.click("tool_spray")
    ui.drag((1, 3), (3, 3), plane)
    added = staged(ui)[5:]
    assert len(added) >= 10 and (np.abs(added[:, 1] - 3) < 0.6).all()
    ui.key("Ctrl+Z")
    assert plane.points.xy.tolist() == staged(ui).tolist() == SQUARE
    ui.key("Ctrl+Y")
    assert len(plane.points.xy) == 5 + len(added)


def test_a_point_follows_the_pointer_and_the_view_holds_still(ui):
    plane = ui.find("drawing")
    area = plane.shown.area
    ui.click("tool_move")
    ui.press((2, 2), plane)
    ui.move((1, 3), plane)
    assert plane.points.xy[4] == pytest.approx((1, 3), abs=0.02)
    assert staged(ui).tolist() == SQUARE
    ui.release((1, 3), plane)
    assert staged(ui)[4] == pytest.approx((1, 3), abs=0.02)
    assert plane.shown.area == area


def test_escape_gives_up_a_stroke(ui):
    plane = ui.find("drawing")
    ui.click("tool_erase")
    ui.press((0, 0), plane)
    ui.move((4, 0), plane)
    assert len(plane.points.xy) == 3
    ui.key("Esc")
    ui.release((4, 0), plane)
    assert ui.find("drawing").points.xy.tolist() == staged(ui).tolist() == SQUARE


def test_a_fast_eraser_misses_nothing_on_its_way(ui):
    plane = ui.find("drawing")
    ui.click("tool_erase")
    ui.press((0, 0), plane)
    ui.release((4, 4), plane)
    assert staged(ui).tolist() == [[0, 4], [4, 0]]


def test_painting_gives_classes(ui):
    plane = ui.find("drawing")
    ui.click("tool_paint")
    ui.drag((0, 0), (0, 4), plane)
    ui.pick("draw_class", "New class: B")
    ui.click_at((4, 4), plane)
    ui.hover((2, 0), plane)
    assert content(ui.frame.scene.data)["Class"] == ["A", "A", None, "B", None]
    colors = [ui.color_at(place, plane) for place in ((0, 4), (4, 4))]
    assert [nearest_color(each, ui.window.theme.series) for each in colors] == [0, 1]


def test_an_empty_canvas_reaches_the_stage_point_by_point_and_undoes_the_same_way(ui):
    plane = ui.find("drawing")
    ui.click("empty_canvas")
    assert (len(plane.points.xy), ui.banner) == (0, "")
    for place in ((1, 1), (5, 8), (9, 2), (3, 3)):
        ui.click_at(place, plane)
    assert (len(staged(ui)), ui.frame.scene.settings.k) == (4, 2)
    counts = []
    for keys in ["Ctrl+Z"] * 5 + ["Ctrl+Y"] * 5:
        ui.key(keys)
        counts.append(len(plane.points.xy))
    assert counts == [3, 2, 1, 0, 5, 0, 1, 2, 3, 4]
    assert len(staged(ui)) == 4


def test_too_few_points_are_explained_and_the_stage_keeps_the_last_that_worked(ui):
    plane = ui.find("drawing")
    ui.type_into("set_k", "4")
    ui.click("tool_erase")
    ui.click_at((0, 0), plane)
    ui.click_at((0, 4), plane)
    assert (len(plane.points.xy), len(staged(ui)), ui.banner) == (3, 4, "")
    reason = ui.find("data_status").text()
    ui.click("data_done")
    assert ui.banner == reason and "4" in reason


def test_homework_is_typed_as_printed(ui):
    ui.type_into("typed_points", "(2,3), (5,4), (9,5; 6)")
    assert (
        ui.find("drawing").points.xy.tolist() == staged(ui).tolist() == [[2, 3], [5, 4], [9.5, 6]]
    )
    ui.type_into("typed_points", "(2,3), (5")
    assert "is not a point" in ui.banner and len(staged(ui)) == 3


def test_typed_points_keep_k_and_the_start(ui):
    ui.type_into("set_k", "4")
    ui.pick("set_init", "Random partition")
    ui.type_into("typed_points", "(2,3), (5,4), (9,6), (4,7), (8,1), (7,2)")
    settings = ui.frame.scene.settings
    assert (len(staged(ui)), settings.k, settings.init) == (6, 4, "partition")


def test_a_matrix_has_no_points_to_draw(ui):
    ui.window.own_data.draft.take(load_table([[0, 2, 6], [2, 0, 5], [6, 5, 0]]), "new")
    ui.settle()
    assert not ui.find("drawing").isEnabled()
    assert "needs coordinates" in ui.find("data_status").text()


def test_a_generator_takes_a_size_noise_and_a_seed(ui):
    ui.pick("generator", "Rings")
    ui.type_into("generator_size", "60")
    ui.type_into("generator_noise", "0")
    first = staged(ui)
    assert sorted(np.hypot(*first.T).round(9)) == [0.6] * 20 + [2] * 40
    ui.type_into("generator_seed", "7")
    assert (staged(ui) != first).all()
    ui.type_into("generator_noise", "lots")
    assert "“lots”" in ui.banner


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [1, 101])
def test_every_generator_gives_its_size_and_repeats_with_its_seed(shape, size):
    table = generated(shape, size, 0.1, 3)
    assert table.rows == size
    assert content(table) == content(generated(shape, size, 0.1, 3))


def test_in_a_wide_table_new_points_get_the_mean_of_the_other_features(drive):
    ui = drive("kmeans", table_of([[0, 0, 0], [4, 1, 4], [0, 5, 4]], ["a", "b", "c"]))
    ui.click("edit_points")
    ui.pick("edit_y", "c")
    ui.click_at((3, 1), ui.find("drawing"))
    new = [column.values[-1] for column in ui.frame.scene.data.columns]
    assert new == pytest.approx([3, 2, 1], abs=0.03)


@pytest.mark.parametrize("topic", TABLE_TOPICS)
def test_every_topic_for_tables_runs_on_sprayed_points(drive, topic):
    ui = drive(topic)
    ui.click("edit_points")
    ui.click("empty_canvas")
    ui.click("tool_spray")
    plane = ui.find("drawing")
    ui.drag((1, 1), (4, 3), plane)
    ui.pick("draw_class", next(t for t in _classes(ui) if t.startswith("New class")))
    ui.drag((6, 8), (9, 6), plane)
    assert ui.frame.scene.data.rows == len(plane.points.xy) >= 20
    QTest.keyClicks(plane, " ")
    ui.settle()
    assert ui.find("stage") and ui.frame.index > 0


def _classes(ui):
    box = ui.find("draw_class")
    return [box.itemText(position) for position in range(box.count())]


def test_quick_edits_of_a_large_table_are_made_in_the_background_and_in_order(ui, monkeypatch):
    monkeypatch.setattr(draft, "_LARGE", 0)
    working = ui.window.own_data.draft
    working.edit(lambda table: editing.with_points(table, "xy", np.array([[3.0, 1.0]]), None))
    assert working.table.rows == 5
    working.edit(lambda table: editing.without_rows(table, np.array([0])))
    working.edit(lambda table: editing.without_rows(table, np.array([0])))  # Meant the same row.
    ui.settle()
    assert staged(ui).tolist() == ui.find("drawing").points.xy.tolist() == [*SQUARE[1:], [3, 1]]
