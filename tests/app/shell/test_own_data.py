"""Opening files in the window, and changing how they are read."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from catalog import TABLE_TOPICS
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu
from table_files import content, roles, write_xlsx

from mlsteps.app.shell.preferences import recent_files
from mlsteps.app.theme import DARK
from mlsteps.core.data import loading
from mlsteps.core.engine import registry
from mlsteps.core.numerics.progress import checkpoint

FLOWERS = "width,height,kind\n1,2,a\n2,oops,a\n5,7,b\n6,9,b\n7,3,a\n"


@pytest.fixture
def save(tmp_path):
    def save_text(text, name="mine.csv"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save_text


def data(ui):
    return ui.frame.scene.data


def remarks(ui):
    return [each.text() for each in ui.find("remarks").findChildren(QLabel)]


def cell_center(cells, row, column):
    return cells.visualRect(cells.model().index(row, column)).center()


def click_cell(ui, row, column):
    cells = ui.find("cells")
    QTest.mouseClick(
        cells.viewport(), Qt.MouseButton.LeftButton, pos=cell_center(cells, row, column)
    )


def type_cell(ui, row, column, text):
    click_cell(ui, row, column)
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)
    ui.key("Return")


def give_role(ui, column, title):
    header = ui.find("cells").horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + header.sectionSize(column) - 12, 34)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == title)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    ui.settle()


def test_a_file_opens_onto_the_stage_with_its_summary_and_its_remarks(drive, save):
    ui = drive()
    ui.open(save(FLOWERS))
    assert (
        ui.find("summary").text()
        == "5 rows · 2 features · label: kind · 1 row left out · missing values in “height”"
    )
    assert "row 2 holds “oops”" in remarks(ui)[0]
    assert ui.planes[0].points.xy.tolist() == [[1, 2], [5, 7], [6, 9], [7, 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "does not exist"),
        ("", "is empty"),
        (bytes(range(256)), "binary"),
        ("a,b\nred,green\nblue,pink\n", "no column of numbers"),
        (b"PK\x03\x04" + bytes(50), "cut short"),
    ],
)
def test_a_bad_file_gets_one_sentence_and_the_stage_stays(drive, cli, save, tmp_path, text, cause):
    path = tmp_path / "mine.csv" if text is None else save(text)
    ui = drive()
    ui.click("step")
    before = ui.window.session.displayed.stage
    ui.open(path)
    assert cause in ui.banner and "mine.csv" in ui.banner
    assert replace(ui.window.session.displayed.stage, refused=None) == before
    assert cause in cli("run", "kmeans", path).refusal
    assert cause in cli("describe", path).refusal


def test_the_other_reading_is_one_click_away_and_can_be_undone(drive, save):
    ui = drive()
    ui.open(save('v,w\n"1,234",1\n"5,678",2\n"9,012",7\n'))
    assert remarks(ui) == ["In “v”, “1,234” is read as 1234."]
    ui.click("reread")
    assert ui.planes[0].points.xy[:, 0].tolist() == [1.234, 5.678, 9.012]
    ui.key("Ctrl+Z")
    assert ui.planes[0].points.xy[:, 0].tolist() == [1234, 5678, 9012]


def test_a_guessed_role_is_reversed_in_one_click(drive, save):
    ui = drive()
    ui.open(save("".join(f"{n % 3},{n * 1.5},{n % 7}.5\n" for n in range(30))))
    assert remarks(ui) == ["“Feature 1” is taken as the label."]
    ui.click("reread")
    assert len(ui.frame.story.columns) == 3


def test_the_table_shows_how_the_file_was_read_and_previews_each_change(drive, save):
    ui = drive()
    ui.open(save("Title\nx;é\n1,5;2\n3;4\n5;9\n"))
    ui.click("show_table")
    shown = [ui.find(f"read_{each}").currentText() for each in ("separator", "decimal", "header")]
    assert shown == ["Semicolon", "Comma: 1,5", "Line 2"]
    model = ui.find("cells").model()
    assert model.index(0, 0).data() == "1.5"
    ui.pick("read_header", "Line 3")
    assert (model.index(0, 0).data(), data(ui).rows) == ("3", 2)
    ui.pick("read_header", "Automatic")
    ui.pick("read_encoding", "cp1252")
    assert model.headerData(1, Qt.Orientation.Horizontal) == "Ã©"
    ui.pick("read_header", "Line 20")
    assert "Line 20" in ui.banner
    assert ui.find("read_header").currentText() == "Line 2"
    ui.key("Esc")
    assert ui.find("stage")


def test_a_sheet_can_be_chosen(drive, tmp_path):
    sheets = {"One": [["x"], [1], [2], [4]], "Two": [["Title"], ["u", "v"], [1, 2], [3, 5], [0, 1]]}
    ui = drive()
    ui.open(write_xlsx(tmp_path / "book.xlsx", sheets))
    ui.click("show_table")
    ui.pick("read_sheet", "Two")
    assert ui.frame.story.columns == ("u", "v")


def test_a_role_changes_the_run_and_keeps_the_settings(drive, save):
    ui = drive()
    ui.open(save("a,b,c,kind\n1,2,3,u\n2,1,0,u\n5,7,1,v\n6,9,2,v\n"))
    ui.type_into("set_k", "2")
    ui.click("show_table")
    give_role(ui, 2, "Label")
    assert roles(data(ui)) == ["feature", "feature", "label", "ignored"]
    assert (ui.frame.story.columns, ui.frame.scene.settings.k) == (("a", "b"), 2)
    give_role(ui, 3, "Feature")
    assert "holds text" in ui.banner


def test_cells_are_typed_added_and_deleted_and_the_file_is_never_written(drive, save):
    ui = drive()
    ui.open(path := save(FLOWERS))
    ui.click("show_table")
    type_cell(ui, 1, 1, "-2,5")
    type_cell(ui, 5, 0, "8.25")
    type_cell(ui, 0, 0, "p")
    assert "“p” is not one" in ui.banner
    click_cell(ui, 2, 0)
    ui.key("Del")
    assert content(data(ui))["width"] == [1, 2, 6, 7, 8.25]
    assert content(data(ui))["height"] == [2, -2.5, 9, 3, None]
    assert ui.find("example").currentText() == "mine.csv (edited)"
    ui.key("Ctrl+Z")
    assert data(ui).rows == 6
    assert path.read_text() == FLOWERS


def test_a_file_that_the_topic_refuses_can_still_be_read_another_way(drive, save):
    ui = drive()
    ui.open(save("a:b\n1:x\n3:y\n5:z\n"))
    assert "no column of numbers" in ui.banner
    ui.click("show_refused")
    assert ui.find("cells").model().index(0, 0).data().strip() == "1:x"
    ui.open(save("id\n1\n2\n4\n", "ids.csv"))
    ui.click("show_refused")
    give_role(ui, 0, "Feature")
    assert ui.frame.story.columns == ("id",)


def test_a_file_in_which_no_table_was_found_can_be_read_another_way(drive, save):
    ui = drive()
    ui.open(save("x,y\n1,5,2,5\n3,5,4,5\n6,5,7,5\n"))
    assert "names 2 columns" in ui.banner
    ui.click("show_refused")
    ui.pick("read_header", "None")
    assert (data(ui).rows, len(data(ui).columns)) == (3, 4)


@pytest.mark.parametrize("topic", TABLE_TOPICS)
def test_opened_data_is_at_hand_in_every_topic_for_tables(drive, save, topic):
    points = np.random.default_rng(0).normal(size=(40, 2)).round(3)
    ui = drive("kmeans")
    ui.open(save("x,y,kind\n" + "".join(f"{x},{y},{'ab'[int(x > 0)]}\n" for x, y in points)))
    opened = data(ui)
    ui.window.session.switch(topic)
    ui.settle()
    if data(ui) is not opened:
        ui.click("use_own")
    assert (data(ui), ui.frame.scene.topic) == (opened, topic)


def test_editing_an_example_leaves_the_opened_file_in_the_list(drive, save):
    ui = drive()
    ui.open(save(FLOWERS))
    ui.pick("example", ui.find("example").itemText(0))
    ui.click("show_table")
    type_cell(ui, 0, 0, "9")
    ui.pick("example", "mine.csv")
    assert data(ui).rows == 5


def test_reload_sees_the_new_file_and_keeps_the_settings(drive, save):
    ui = drive()
    ui.open(save(FLOWERS))
    ui.type_into("set_k", "2")
    save(FLOWERS + "9,9,b\n")
    ui.key("Ctrl+R")
    assert (data(ui).rows, ui.frame.scene.settings.k) == (6, 2)


def test_recent_files_are_remembered_by_the_next_window(drive, save):
    first, ui = save(FLOWERS, "a&b.csv"), drive()
    ui.open(first)
    ui.open(second := save(FLOWERS))
    assert recent_files() == [second, first]
    ui = drive()
    menu = next(m for m in ui.window.findChildren(QMenu) if m.title() == "Open &recent")
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    ui.settle()
    assert data(ui).name == "a&b.csv"


def test_cells_are_pasted_from_a_spreadsheet(drive):
    ui = drive()
    QApplication.clipboard().setText("x\ty\n1,5\t2\n3\t4\n5\t9\n")
    ui.key("Ctrl+V")
    assert ui.planes[0].points.xy.tolist() == [[1.5, 2], [3, 4], [5, 9]]
    QApplication.clipboard().clear()
    ui.key("Ctrl+V")
    assert "clipboard" in ui.banner


def test_a_folder_of_pictures_goes_to_a_topic_that_takes_it(drive, tmp_path):
    (folder := tmp_path / "faces").mkdir()
    for at, pixels in enumerate(np.random.default_rng(0).integers(256, size=(4, 8, 8), dtype="u1")):
        Image.fromarray(pixels).save(folder / f"{at}.png")
    ui = drive()
    ui.open(folder)
    assert registry.find(ui.frame.scene.topic).takes is registry.IMAGES


def test_names_are_never_read_as_html(drive, save):
    ui = drive()
    ui.open(save("<b>x,a<b,<i>k\n1,2,<u>\n3,<s>,<u>\n5,6,&amp;\n7,1,<u>\n"))
    assert "label: <i>k" in ui.find("summary").text()
    labels = [ui.find("summary"), *ui.find("remarks").findChildren(QLabel)]
    assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
    ui.click("show_table")
    tip = (
        ui.find("cells")
        .model()
        .headerData(0, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    )
    assert "&lt;b&gt;x" in tip


def test_a_slow_file_shows_progress_and_can_be_canceled(drive, save, monkeypatch, qtbot):
    stopped = threading.Event()

    def endless(_path):
        try:
            while not stopped.wait(0.01):
                checkpoint(0.4)
        finally:
            stopped.set()

    monkeypatch.setattr(loading, "read_bytes", endless)
    ui = drive()
    before = data(ui)
    ui.window.own_data.open(save(FLOWERS))
    qtbot.waitUntil(lambda: ui.find("hint").text() == "Reading mine.csv…")
    ui.click("cancel")
    assert stopped.wait(5)
    assert (data(ui), ui.banner) == (before, "")


def test_the_table_survives_a_change_of_theme_and_gives_way_to_step(drive):
    ui = drive()
    ui.key("Ctrl+T")
    ui.window.set_theme(DARK)
    ui.settle()
    assert ui.find("cells").model().rowCount() == data(ui).rows + 1
    ui.click("step")
    assert ui.find("stage") and ui.frame.index == 1


def test_a_file_that_lacks_the_label_that_a_topic_needs_can_be_given_one(drive, save):
    ui = drive("knn")
    ui.open(save("a,b,c\n1,2,0\n2,1,0\n5,7,1\n6,9,1\n"))
    assert "label" in ui.banner
    ui.click("show_refused")
    give_role(ui, 2, "Label")
    assert (ui.frame.story.columns, ui.banner) == (("a", "b"), "")
