"""Undo and redo in the point editor and the table editor, also of tables that a topic refuses."""

import threading

import pytest
from PySide6.QtTest import QTest

from mlsteps.core.data import editing
from mlsteps.core.data.table import table_of

SQUARE = [[0, 0], [0, 4], [4, 0], [4, 4], [2, 2]]


@pytest.fixture
def ui(drive):
    """With k = 4, so that k-means refuses fewer than four points."""
    driver = drive("kmeans", table_of(SQUARE, ["x", "y"], name="square"), k=4)
    driver.click("edit_points")
    driver.click("tool_erase")
    return driver


def erase(ui, *places):
    for place in places:
        ui.click_at(place, ui.find("drawing"))


def rows(ui):
    """In the editor, and on the stage."""
    return len(ui.find("drawing").points.xy), ui.frame.scene.data.rows


def test_deleted_rows_come_back_one_by_one_though_the_topic_refused_some(ui):
    ui.click("to_table")
    cells, seen = ui.find("cells"), []
    for _row in range(3):
        cells.selectRow(0)
        ui.key("Del")
    for name in ["data_undo"] * 3 + ["data_redo"] * 3:
        ui.click(name)
        is_explained = "4" in ui.find("data_status").text()
        seen.append((cells.table.rows, ui.frame.scene.data.rows, is_explained))
    undone = [(3, 4, True), (4, 4, False), (5, 5, False)]
    assert seen == [*undone, (4, 4, False), (3, 4, True), (2, 4, True)]
    assert not ui.find("data_redo").isEnabled()


def test_undo_keeps_the_editor_open_after_a_step(ui):
    erase(ui, (0, 0), (0, 4))
    ui.click("step")
    ui.key("Ctrl+Shift+E")
    assert rows(ui) == (3, 4)
    ui.key("Ctrl+Z")
    assert rows(ui) == (4, 4)


def test_a_setting_that_suits_the_refused_points_puts_them_on_the_stage(ui):
    erase(ui, (0, 0), (0, 4))
    ui.type_into("set_k", "3")
    assert rows(ui) == (3, 3) and "4" not in ui.find("data_status").text()
    ui.click("data_undo")
    assert (rows(ui), ui.frame.scene.settings.k) == ((3, 4), 4)
    ui.click("data_redo")
    assert (rows(ui), ui.frame.scene.settings.k) == ((3, 3), 3)


def test_a_setting_leaves_the_data_alone_once_the_editor_is_closed(ui):
    erase(ui, (0, 0), (0, 4))
    ui.click("data_done")
    ui.type_into("set_k", "3")
    assert ui.frame.scene.data.rows == 4


def test_a_scene_of_the_lesson_opens_without_the_refused_points(ui):
    erase(ui, (0, 0), (0, 4))
    ui.key("Ctrl+L")
    ui.window.lessons.go_to(0)
    ui.settle()
    assert rows(ui) == (4, 4)


@pytest.fixture
def release():
    """Slow work waits for it."""
    event = threading.Event()
    yield event
    event.set()


def erase_slowly(ui, release, monkeypatch):
    """Erase a point, and return while the session still computes the stage for it."""
    session = ui.window.session
    show = session.playback.show

    def show_slowly(*arguments, **options):
        release.wait(10)
        return show(*arguments, **options)

    monkeypatch.setattr(session.playback, "show", show_slowly)
    ui.window.own_data.draft.edit(lambda table: editing.without_rows(table, [0]))
    while not session.is_busy:
        QTest.qWait(5)


def test_undo_takes_back_only_the_edit_that_is_still_computed(ui, release, monkeypatch):
    ui.type_into("set_k", "2")
    erase(ui, (0, 0))
    erase_slowly(ui, release, monkeypatch)
    ui.find("data_undo").click()
    release.set()
    ui.settle()
    assert rows(ui) == (4, 4)


def test_a_canceled_edit_leaves_the_editor_too(ui, release, monkeypatch):
    erase_slowly(ui, release, monkeypatch)
    ui.window.session.give_up()
    release.set()
    ui.settle()
    assert rows(ui) == (5, 5)


def test_undo_takes_back_only_the_table_that_is_still_made(ui, release):
    erase(ui, (0, 0))
    ui.window.own_data.draft.make(lambda: release.wait(10) and editing.empty_canvas(), "new")
    ui.find("data_undo").click()
    release.set()
    ui.settle()
    assert rows(ui) == (4, 4)
