import subprocess
import sys

import pytest
from driver import LEFT
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from mlsteps.app.shell.preferences import own_folder
from mlsteps.core.engine.scene import END
from mlsteps.core.lessons import file

Answer = QMessageBox.StandardButton


@pytest.fixture
def ui(drive):
    """With a lesson of two scenes, on the first."""
    ui = drive(example="six-points")
    ui.key("Ctrl+L")
    ui.pick("example", "Three blobs")
    ui.click("step", 2)
    ui.click("add_scene")
    click_scene(ui, 0)
    return ui


def click_scene(ui, position):
    scenes = ui.find("scenes")
    place = scenes.visualItemRect(scenes.item(position)).center()
    QTest.mouseClick(scenes.viewport(), LEFT, pos=place)
    ui.settle()


def titles(ui):
    return [entry.title for entry in ui.window.session.lesson.entries]


def where(ui):
    return ui.window.lessons.position, ui.frame.index


def test_the_clicker_goes_on_into_the_next_scene_and_back(ui):
    for _ in range(6):  # In one burst, with no wait between the presses.
        ui.window.player.press("step")
    ui.settle()
    assert where(ui) == (1, 2)
    ui.key("PgUp")
    assert where(ui) == (0, 5)
    assert ui.find("step").text() == "Step: next scene"


def test_scenes_are_renamed_reordered_removed_and_brought_back(ui):
    ui.key("F2")
    QTest.keyClicks(ui.find("scenes").findChild(QLineEdit), "By hand. B")
    ui.key("Return")
    ui.key("Alt+Down")
    assert titles(ui) == ["Three blobs", "By hand. B"]
    ui.click("remove")
    assert titles(ui) == ["Three blobs"]
    ui.click("undo_lesson")
    assert titles(ui) == ["Three blobs", "By hand. B"]


def test_typing_notes_does_not_step_but_the_clicker_does(ui):
    notes = ui.find("notes_text")
    notes.setFocus()
    QTest.keyClicks(notes, "ask. b y")
    ui.key("PgDown")
    assert (ui.window.session.lesson.entries[0].notes, ui.frame.index) == ("ask. b y", 1)


def test_a_saved_lesson_opens_in_another_window(ui, drive, tmp_path):
    ui.drag((0, 2), (1, 4))
    ui.click("update")
    ui.window.lessons.save_to(path := tmp_path / "week 3.mlsteps")
    ui.settle()
    assert not ui.window.isWindowModified()
    other = drive()
    other.open(path)
    assert other.frame.report() == ui.frame.report()
    assert other.window.windowTitle().startswith("week 3")


@pytest.mark.parametrize(("answer", "saved"), [(Answer.Yes, (1, 4)), (Answer.No, (0, 2))])
def test_saving_a_stage_that_differs_from_its_scene_asks(ui, monkeypatch, tmp_path, answer, saved):
    ui.drag((0, 2), (1, 4))
    monkeypatch.setattr(QMessageBox, "question", lambda *_: answer)
    ui.window.lessons.path = path = tmp_path / "a.mlsteps"
    ui.find("lesson_title").setFocus()
    QTest.keyClicks(ui.find("lesson_title"), "Week 3")
    ui.key("Ctrl+S")
    lesson = file.load(path)
    assert lesson.entries[0].stage.scene.settings.centroids[0] == pytest.approx(saved, abs=0.02)
    assert lesson.title == "Week 3"


def test_back_stays_in_a_scene_that_was_restarted(ui):
    click_scene(ui, 1)
    for key in ("Home", "PgDown", "PgUp"):
        ui.key(key)
    assert where(ui) == (1, 0)


def test_a_detour_keeps_the_lessons_place_and_an_update_can_be_taken_back(ui):
    before = ui.window.session.lesson
    ui.pick("example", "An empty cluster")
    ui.click("update")
    assert ui.window.session.lesson.entries[0].stage.example == "empty-cluster"
    ui.click("undo_lesson")
    assert ui.window.session.lesson == before
    ui.key("End")
    ui.key("PgDown")
    assert where(ui) == (1, 2)


def test_a_glance_never_changes_the_lesson_but_an_update_does(ui, tmp_path):
    ui.window.lessons.save_to(tmp_path / "a.mlsteps")
    ui.settle()
    saved = ui.window.session.lesson
    for name in ("pane_arithmetic", "pane_settings", "fold_more", "step", "enlarge"):
        ui.click(name)
    for key in ("F5", "R", "E", "S"):
        ui.key(key)
    assert ui.frame.look.chart
    assert (ui.window.session.lesson, ui.window.isWindowModified()) == (saved, False)
    ui.key("Esc")
    ui.click("update")
    look = ui.window.session.lesson.entries[0].stage.scene.look
    assert (look.panes, look.chart) == (("arithmetic", "results", "settings"), ui.frame.look.chart)


def test_only_the_delete_key_removes_a_scene(ui, monkeypatch):
    def matches_as_on_x11(event, standard):
        return standard == QKeySequence.StandardKey.Delete and event.key() == Qt.Key.Key_D

    monkeypatch.setattr(QKeyEvent, "matches", matches_as_on_x11)
    ui.find("scenes").setFocus()
    ui.key("Ctrl+D")
    assert (len(titles(ui)), ui.window.theme.name) == (2, "dark")
    ui.find("scenes").setFocus()
    ui.key("Del")
    assert titles(ui) == ["Three blobs"]


def test_no_key_has_two_commands_and_no_field_takes_one_that_is_not_for_editing(ui):
    actions = ui.window.commands.actions
    keys = [(key, name) for name, action in actions.items() for key in action.shortcuts()]
    assert len({key.toString() for key, _name in keys}) == len(keys)
    taken = set()
    for field in ("scenes", "notes_text", "lesson_title", "set_k", "centroids"):
        for key, name in keys:
            if "Ctrl" in key.toString():
                event = QKeyEvent(
                    QEvent.Type.ShortcutOverride, key[0].key(), key[0].keyboardModifiers()
                )
                event.ignore()
                QApplication.sendEvent(ui.find(field), event)
                taken |= {name} if event.isAccepted() else set()
    assert taken == {"undo", "redo", "paste", "copy_rows"}


def test_a_damaged_lesson_leaves_the_open_one(ui, tmp_path):
    (path := tmp_path / "cut.mlsteps").write_bytes(b"PK\x03\x04")
    ui.open(path)
    assert "damaged" in ui.banner
    assert len(titles(ui)) == 2


def test_closing_with_unsaved_changes_asks_first(ui, monkeypatch, tmp_path):
    monkeypatch.setattr(QMessageBox, "question", lambda *_: Answer.Cancel)
    assert not ui.window.close()
    ui.window.lessons.path = tmp_path / "absent folder" / "a.mlsteps"
    monkeypatch.setattr(QMessageBox, "question", lambda *_: Answer.Save)
    assert not ui.window.close()
    assert "cannot be written" in ui.banner
    ui.window.lessons.path = tmp_path / "a.mlsteps"
    assert ui.window.close()
    assert len(file.load(tmp_path / "a.mlsteps").entries) == 2


def test_the_last_state_is_restored_after_a_restart(ui, drive, monkeypatch):
    ui.click("step", 3)
    before = ui.frame.report()
    monkeypatch.setattr(QMessageBox, "question", lambda *_: Answer.Discard)
    ui.window.close()
    later = drive()
    assert not later.banner
    (earlier,) = later.window.recovery.commands()
    assert earlier.title.endswith("Six points, by hand, not saved")
    earlier.run()
    later.settle()
    assert (later.frame.report(), where(later), len(titles(later))) == (before, (0, 3), 2)


def test_after_a_crash_the_banner_offers_the_last_state(drive):
    code = f"""
import os
from PySide6.QtCore import QSettings as S
S.setPath(S.Format.IniFormat, S.Scope.UserScope, {str(own_folder().parent)!r})
from mlsteps.app import show
window = show("kmeans", [1, 2, 9], k=2, block=False)
window.lessons.add()
window.recovery.keep()
window.work.jobs[-1].future.result()
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    drive().close()  # An offer that gets no answer is made again.
    ui = drive()
    ui.pick("example", "Three blobs")
    assert "did not close properly" in ui.banner
    ui.click("accept")
    assert not drive().banner
    assert (len(ui.planes[0].points.xy), titles(ui)) == (3, ["Array"])
    assert ui.window.lessons.is_modified


def test_a_name_goes_into_the_scene_at_once_and_is_undone_alone(ui):
    ui.window.session.edit(0, lambda scene: scene.with_cluster_name(0, "Left"))
    ui.settle()
    ui.key("Ctrl+Z")
    assert (ui.frame.cluster_names, len(titles(ui))) == ((), 2)
    ui.key("Ctrl+Shift+Z")
    click_scene(ui, 1)
    click_scene(ui, 0)
    assert ui.frame.cluster_names == ("Left", "")


def test_undo_never_shows_a_scene_under_the_title_of_another(ui):
    ui.window.lessons.adopt(ui.window.lessons.lesson)
    ui.settle()
    click_scene(ui, 1)
    ui.key("Ctrl+Z")
    assert (ui.window.lessons.position, ui.window.session.settled.stage.example) == (
        0,
        "six-points",
    )


def test_a_scene_opens_with_no_rows_selected(ui):
    ui.window.session.edit(0, lambda scene: scene.selecting([1]))
    ui.settle()
    ui.click("update")
    click_scene(ui, 1)
    click_scene(ui, 0)
    assert ui.frame.scene.selected is None


def test_a_name_follows_its_rows_through_a_change_of_the_run(drive):
    def names_after(**settings):
        ui.window.session.edit(0, lambda scene: scene.with_settings(**settings).at(END))
        ui.settle()
        return ui.frame.cluster_names

    ui = drive(data=[[0, 0], [0, 1], [9, 0], [9, 1]], k=2, centroids=[[0, 0], [9, 0]])
    ui.window.session.edit(0, lambda scene: scene.with_cluster_name(0, "Left"))
    ui.settle()
    assert names_after(centroids=[[8, 0], [1, 0]]) == ("", "Left")
    told = []
    ui.window.session.told.connect(told.append)
    assert names_after(centroids=[[4.5, 0], [4.5, 1]]) == ()
    assert "lost its name" in told[0]


def test_saving_stops_if_the_stage_that_is_to_be_added_does_not_fit(ui, monkeypatch, tmp_path):
    monkeypatch.setattr(file, "MOST_ENTRIES", 2)
    monkeypatch.setattr(QMessageBox, "question", lambda *_: Answer.Yes)
    ui.pick("example", "Three blobs")
    ui.window.lessons.save_to(path := tmp_path / "a.mlsteps")
    ui.settle()
    assert "at most 2 scenes and slides" in ui.banner and not path.exists()
