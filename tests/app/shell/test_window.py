import threading

import numpy as np
import pandas as pd
import pytest
from driver import LEFT
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from mlsteps.app import show
from mlsteps.app.plots.plane import Plane
from mlsteps.app.theme import DARK
from mlsteps.core import InputError
from mlsteps.core.numerics.progress import checkpoint


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("<b>x,a<b\n100,100\n101,100\n200,200\n201,200\n300,100\n")
    return path


def test_the_step_button_says_what_comes_next(drive):
    ui = drive()
    assert ui.find("step").text() == "Step: assign points"
    ui.click("step")
    assert ui.find("step").text() == "Step: move centroids"
    ui.key("End")
    assert not ui.find("step").isEnabled()


def test_every_press_counts_during_an_animation(drive):
    ui = drive()
    ui.window.player.animates = True
    for _ in range(5):
        QTest.mouseClick(ui.find("step"), LEFT)
    ui.settle()
    assert ui.frame.index == 5
    assert [handle.at.tolist() for handle in ui.planes[0].handles.handles] == (
        ui.frame.report()["centroids"]
    )


def test_a_long_run_takes_strides_and_shift_takes_single_steps(drive):
    points = np.linspace(0, 1, 2000)
    ui = drive(data=points, centroids=points[:8, None])
    ui.click("step", 8)
    assert ui.find("step").text() == "Step: 4 steps on"
    ui.key("Space")
    ui.key("Shift+Right")
    assert ui.frame.index == 13


def test_the_scrubber_knows_the_runs_length_and_goes_to_any_step(drive):
    ui = drive()
    scrubber = ui.find("scrubber")
    assert scrubber.maximum() == ui.frame.run.reach()
    QTest.mouseClick(scrubber, LEFT, pos=scrubber.rect().center())
    ui.settle()
    assert ui.frame.index == pytest.approx(scrubber.maximum() / 2, abs=0.5)


def test_play_runs_to_the_end_and_stops(drive, qtbot):
    ui = drive(example="six-points")
    ui.pick("speed", "16×")
    ui.click("play")
    qtbot.waitUntil(lambda: ui.frame.status == "done")
    assert ui.find("play").text() == "Play"


def test_the_view_holds_still_and_a_key_undoes_the_zoom(drive, qtbot):
    ui = drive()
    fitted = ui.planes[0].shown
    ui.step_to_end()
    assert ui.planes[0].shown == fitted
    assert fitted.scale[0] == pytest.approx(-fitted.scale[1])
    ui.wheel((1, 1), 3)
    qtbot.waitUntil(lambda: ui.frame.look.zoom is not None)
    ui.click("back")
    assert ui.planes[0].shown.scale[0] > 1.5 * fitted.scale[0]
    ui.key("F")
    assert ui.planes[0].shown == fitted


def test_a_change_of_example_or_setting_can_be_undone(drive):
    ui = drive()
    ui.click("step", 3)
    ui.pick("example", "Three blobs")
    ui.type_into("set_k", "5")
    assert len(ui.frame.step.centroids) == 5
    ui.key("Ctrl+Z")
    ui.key("Ctrl+Z")
    assert (ui.find("example").currentText(), ui.frame.index) == ("Two clouds, a poor start", 3)


def test_a_setting_that_fails_shows_a_banner_and_goes_back(drive):
    ui = drive()
    ui.click("fold_more")
    ui.pick("set_metric", "Pearson, 1 − r")
    assert "three columns" in ui.banner
    assert ui.find("set_metric").currentText() == "Euclidean"
    ui.click("dismiss")
    assert not ui.banner


def test_a_dropped_file_opens_with_its_names_as_typed(drive, table):
    ui = drive()
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(table))])
    copy = Qt.DropAction.CopyAction
    ui.window.dropEvent(QDropEvent(QPointF(), copy, dropped, LEFT, Qt.KeyboardModifier.NoModifier))
    ui.settle()
    assert ui.find("example").currentText() == "mine.csv"
    assert (ui.planes[0].axes.across.title, ui.planes[0].axes.up.title) == ("<b>x", "a<b")
    labels = [each for each in ui.window.findChildren(QLabel) if "<b>x" in each.text()]
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in labels)
    ui.step_to_end()
    assert sorted(ui.frame.step.sizes) == [1, 2, 2]


@pytest.mark.parametrize(
    "content",
    [None, b"", bytes(range(256)) * 8, b"name,city\nx,y\nz,w\n"],
    ids=["missing", "empty", "binary", "text"],
)
def test_a_useless_file_gets_a_sentence_and_the_stage_stays(drive, tmp_path, content):
    ui = drive()
    ui.click("step", 2)
    path, before = tmp_path / "bad.csv", ui.frame.report()
    if content is not None:
        path.write_bytes(content)
    ui.open(path)
    assert "bad.csv" in ui.banner
    assert ui.frame.report() == before


def test_opening_data_stops_play(drive, table):
    ui = drive()
    ui.click("play")
    ui.open(table)
    assert not ui.window.player.is_playing
    assert (ui.frame.index, len(ui.planes[0].points.xy)) == (0, 5)


def test_opening_data_ends_a_drag(drive, table):
    ui = drive()
    ui.press((0, 0))
    ui.move((1, 1))
    ui.open(table)
    opened = ui.frame.report()
    ui.move((150, 150))
    ui.release((150, 150))
    assert ui.frame.report() == opened
    assert ui.planes[0].handles.held is None


def test_slow_work_shows_progress_and_can_be_canceled(drive, qtbot):
    ui, stopped = drive(), threading.Event()

    def slow(scene):
        try:
            while not stopped.wait(0.01):
                checkpoint(0.5)
        finally:
            stopped.set()

    ui.view.send(slow)
    qtbot.waitUntil(lambda: ui.find("hint").text() == "Computing…")
    ui.click("cancel")
    assert stopped.wait(5)
    ui.click("step")
    assert ui.frame.index == 1


def test_the_dark_theme_keeps_the_scene(drive):
    ui = drive(example="iris")
    ui.click("step", 2)
    ui.key("Ctrl+D")
    assert ui.color_at((-1.5, -1.3)).name() == DARK.background
    ui.click("step")
    assert ui.frame.index == 3


def test_scenes_side_by_side_step_together_and_a_gesture_takes_the_focus(drive):
    ui = drive(example="choosing-k")
    ui.click("step")
    assert [frame.index for frame in ui.window.session.displayed.frames] == [1, 1, 1]
    ui.click_at(ui.planes[2].handles.handles[0].at, ui.planes[2])
    assert ui.find("set_k").value() == 7


def test_show_opens_a_data_frame_and_returns_the_window(drive):
    window = show("kmeans", pd.DataFrame({"a": [1, 2, 9], "b": [1, 1, 5]}), k=2, block=False)
    try:
        assert window.isVisible()
        assert window.session.displayed.frame.report()["columns"] == ["a", "b"]
    finally:
        window.close()
    with pytest.raises(InputError, match="no setting"):
        show("kmeans", colour="red", block=False)


def test_a_click_on_step_takes_the_value_that_is_being_typed(drive):
    ui = drive()
    field = ui.find("set_k")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "3")
    ui.click("step")
    ui.key("Space")
    assert (len(ui.frame.step.centroids), ui.frame.index) == (3, 2)


def test_choosing_the_starts_k_again_drops_a_centroid_that_was_added_later(drive):
    ui = drive()
    ui.click("step", 2)
    ui.double_click_at((8, 4))
    ui.type_into("set_k", "2")
    assert len(ui.frame.step.centroids) == 2


def test_a_new_page_ends_a_drag(drive):
    ui = drive()
    ui.press((0, 0))
    ui.move((2, 2))
    ui.key("F5")
    assert not ui.frame.live
    assert ui.frame.report()["centroids"][0] == [0, 0]


def test_keep_data_takes_the_points_to_the_next_topic(drive):
    ui = drive(example="three-blobs")
    data = ui.frame.scene.data
    ui.click("keep_data")
    ui.click("topic_density")
    assert (ui.frame.scene.topic, ui.frame.scene.data) == ("density", data)
    ui.click("topic_colors")
    assert ui.frame.scene.data is not data


def test_enter_in_a_table_with_no_current_row_selects_nothing(drive):
    ui = drive()
    ui.find("centroids").setFocus()
    ui.find("centroids").selectionModel().clear()
    ui.key("Return")
    assert (ui.banner, ui.frame.look.centroid) == ("", None)


def test_an_error_of_numpys_in_an_event_handler_is_told_and_ends_nothing(drive, monkeypatch):
    class Faulty(Plane):
        def resizeEvent(self, event):
            np.zeros(2)[5]

    ui, told = drive(), []
    monkeypatch.setattr("sys.excepthook", lambda _kind, error, _traceback: told.append(error))
    ui.window.page.cover(Faulty(ui.window.theme, "Faulty"))
    ui.click("step")
    assert (type(told[0]), ui.frame.index) == (IndexError, 1)


@pytest.mark.parametrize("keys", ["Ctrl+P", "Ctrl+3"])
def test_the_focus_stays_on_the_stage_when_its_plot_is_replaced(drive, keys):
    ui = drive()
    ui.click_at((8, 6))
    ui.key(keys)
    assert ui.window.focusWidget() is ui.find("stage")
