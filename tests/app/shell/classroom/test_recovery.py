"""Work that is in no lesson can be restored, whatever was on the screen at the end."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QMessageBox

from mlsteps.app.shell.preferences import own_folder
from mlsteps.core.data.table import table_of


@pytest.fixture(autouse=True)
def no_questions(monkeypatch):
    monkeypatch.setattr(QMessageBox, "question", lambda *said: pytest.fail(said[2]))


def choose(ui, words):
    """From File > Restore an earlier state."""
    next(each for each in ui.window.recovery.commands() if words in each.title).run()
    ui.settle()


def restarted(ui, drive):
    assert ui.window.close()
    later = drive("descent")
    choose(later, "not saved")
    return later


def set_first_cell(ui, value):
    draft = ui.window.own_data.draft
    draft.edit(lambda table: table.with_row(0, table.number_names[:1], [value]))


def first_cell(ui):
    table = ui.window.own_data.draft.table
    return table.column(table.number_names[0]).values[0]


def test_each_topic_comes_back_as_it_was_left(drive):
    ui = drive(example="six-points")
    set_first_cell(ui, 1.25)
    ui.settle()
    ui.window.session.switch("pca")
    ui.settle()
    set_first_cell(ui, 7.5)
    ui.settle()
    ui.key("Ctrl+1")
    shown = ui.frame.report()
    later = restarted(ui, drive)
    assert later.frame.report() == shown
    for topic, value in (("kmeans", 1.25), ("pca", 7.5)):
        later.window.session.switch(topic)
        later.settle()
        assert first_cell(later) == value


def test_an_edit_just_before_quitting_is_kept(drive):
    ui = drive(example="six-points")
    set_first_cell(ui, 1.25)
    assert first_cell(restarted(ui, drive)) == 1.25


def test_points_that_an_example_replaced_survive_many_later_starts(drive):
    ui = drive(data=[[0, 0], [1, 5], [9, 9], [4, 2]])
    ui.pick("example", "Three blobs")
    ui.window.close()
    for _ in range(6):
        other = drive()
        other.click("step")
        other.window.close()
    later = drive()
    choose(later, "not saved")
    choose(later, "as you left it")
    assert later.frame.scene.data.columns[0].values.tolist() == [0, 1, 9, 4]


def test_a_refused_table_comes_back(drive):
    ui = drive(example="six-points")
    ui.window.own_data.draft.take(table_of([[3.5, 4]]), "edited")
    ui.settle()
    reason = ui.window.own_data.draft.refusal
    assert reason
    ui.key("Ctrl+1")
    later = restarted(ui, drive)
    later.window.session.switch("kmeans")
    later.settle()
    assert (first_cell(later), later.window.own_data.draft.refusal) == (3.5, reason)


@pytest.mark.parametrize("leaving", ["next scene", "same scene", "other lesson", "quit"])
def test_a_changed_scene_of_a_saved_lesson_is_restorable(drive, tmp_path, leaving):
    ui = drive(example="six-points")
    ui.key("Ctrl+L")
    ui.pick("example", "Three blobs")
    ui.key("Ctrl+L")
    ui.window.lessons.save_to(path := tmp_path / "a.mlsteps")
    ui.settle()
    ui.open(path)
    ui.drag((0, 2), (1, 4))
    changed = ui.frame.scene.settings
    if leaving == "next scene":
        ui.key("End")
        ui.key("PgDown")
    elif leaving == "same scene":
        ui.window.lessons.go_to(0)
    elif leaving == "other lesson":
        ui.open(shutil.copy(path, tmp_path / "b.mlsteps"))
    ui.settle()
    later = restarted(ui, drive)
    if leaving != "quit":
        assert later.frame.scene.settings != changed
        choose(later, "as you left it")
    assert later.frame.scene.settings == changed
    assert len(later.window.session.lesson.entries) == 2


def test_a_state_of_version_0_2_is_restored(drive):
    sample = Path(__file__).parents[3] / "lessons" / "states" / "version-0.2.mlsteps"
    ui = drive("pca")
    (folder := own_folder() / "last states").mkdir(parents=True)
    shutil.copy(sample, folder / "1700000000000000000.mlsteps")
    choose(ui, "2023")
    assert [entry.notes for entry in ui.window.session.lesson.entries] == ["Ask first."]
    assert (ui.window.lessons.position, ui.frame.index, first_cell(ui)) == (0, 2, 1)


def test_data_that_has_not_changed_is_not_written_again(drive):
    ui = drive(data=np.random.RandomState(0).normal(size=(20_000, 3)))
    ui.key("Ctrl+L")

    def large_files():
        ui.settle()
        ui.window.recovery.keep()
        ui.settle()
        stats = [each.stat() for each in own_folder().rglob("*")]
        return {(each.st_ino, each.st_mtime_ns) for each in stats if each.st_size > 100_000}

    columns = large_files()
    ui.find("notes_text").setPlainText("A note")
    assert (len(columns), large_files()) == (3, columns)
    assert b"A note" in next(own_folder().rglob("lesson.json")).read_bytes()
    set_first_cell(ui, 7)
    assert len(large_files() - columns) == 1
