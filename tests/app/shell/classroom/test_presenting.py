import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton
from screens import on_screens

from mlsteps.app.theme import DARK, LIGHT, contrast


def visible_names(ui):
    return {
        each.objectName()
        for each in ui.window.findChildren(object)
        if getattr(each, "isVisible", bool)()
    }


def test_present_shows_only_the_stage_the_caption_and_a_transport(drive):
    ui = drive()
    ui.click("step", 2)
    ui.key("F5")
    assert ui.window.isFullScreen()
    assert {"stage", "caption", "step"} <= visible_names(ui)
    assert not {"sidebar", "tab_clustering", "example"} & visible_names(ui)
    ui.drag(ui.frame.step.centroids[0], (0, 4))
    dragged = ui.frame.report()
    ui.key("Esc")
    assert not ui.window.isFullScreen()
    assert (ui.frame.report(), dragged["step"]) == (dragged, 3)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_text_is_sized_for_the_back_row(size, tmp_path):
    code = """
        ui = Driver(example="iris", size=(900, 600))
        ui.click("set_matrix")
        ui.key("F5")
        ticks = ui.planes[0].theme.font(12).pixelSize()
        print(ui.find("caption").font().pixelSize(), ticks, *ui.window.size().toTuple())
    """
    caption, ticks, *shown = map(int, on_screens([size], code, tmp_path).split())
    assert tuple(shown) == size
    assert caption >= size[1] / 28
    assert ticks >= size[1] / 45


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_contrast_is_at_least_seven_to_one(theme):
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)  # WCAG's own example.
    theme = theme.for_the_back_row(768)
    for behind in (theme.background, theme.panel, theme.accent_wash):
        assert min(contrast(text, behind) for text in (theme.ink, theme.muted, theme.accent)) >= 7
    assert contrast("#ffffff", theme.accent_fill) >= 7
    for color in map(theme.color, range(20)):
        assert contrast(theme.text_color(color), theme.background) >= 7
        assert contrast(*theme.disk_colors(color)) >= 7


def test_single_keys_bring_up_panes_and_a_lesson_remembers_them(drive):
    ui = drive()
    ui.key("F5")
    ui.key("A")
    assert "arithmetic" in visible_names(ui)
    assert not {"centroids", "set_k"} & visible_names(ui)
    for key in "ARS":
        ui.key(key)
    assert {"centroids", "set_k"} <= visible_names(ui)
    assert "arithmetic" not in visible_names(ui)
    ui.key("Ctrl+L")
    assert ui.window.session.lesson.entries[0].stage.scene.look.panes == ("results", "settings")


@pytest.mark.parametrize("name", ["set_init", "example", "scrubber", "centroids", "back"])
def test_clicker_keys_work_wherever_the_focus_is(drive, name):
    ui = drive()
    ui.click("step")
    ui.find(name).setFocus()
    for key in ("PgDown", "Right", "Space", "PgDown", "PgUp", "Left"):
        ui.key(key)
    assert (ui.frame.index, ui.frame.scene.settings.init) == (3, "manual")


def test_typing_a_value_keeps_its_keys_but_not_page_down(drive):
    ui = drive()
    ui.find("set_k").setFocus()
    for key in ("Right", "Space", ".", "PgDown"):
        ui.key(key)
    assert (ui.frame.index, ui.frame.scene.settings.k) == (1, 2)
    assert "blank" not in visible_names(ui)


@pytest.mark.parametrize("key", ["B", "."])
def test_a_key_blanks_the_screen_and_the_next_press_counts(drive, key):
    ui = drive()
    ui.key("F5")
    ui.key(key)
    picture = ui.window.grab().toImage()
    assert picture.scaled(1, 1).pixelColor(0, 0) == picture.pixelColor(5, 5) == QColor("black")
    ui.key("PgDown")
    assert (ui.frame.index, "blank" in visible_names(ui)) == (1, False)


def test_the_question_mark_shows_the_keys(drive):
    ui = drive()
    ui.key("?")
    assert "Blank the screen" in [each.text() for each in ui.find("keys").findChildren(QLabel)]
    ui.key("Esc")
    assert "keys" not in visible_names(ui)


def test_the_whole_interface_scales(drive):
    ui = drive()
    usual = ui.find("step").height()
    for _ in range(3):
        ui.key("Ctrl++")
    assert ui.find("step").height() == pytest.approx(1.5 * usual, abs=3)
    assert ui.window.size().toTuple() == (1440, 900)
    ui.key("Ctrl+0")
    assert ui.find("step").height() == usual


def test_with_two_screens_the_laptop_shows_the_notes_and_unplugging_loses_nothing(tmp_path):
    code = """
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QApplication, QLabel
        ui = Driver(size=(1280, 780))
        ui.key("F5")
        projector = ui.window.presenter.projector
        assert (projector.isFullScreen(), projector.size().toTuple()) == (True, (1024, 768))
        ui.key("PgDown")
        assert projector.findChild(QLabel, "caption").text() == ui.caption
        ui.find("notes_text"), ui.find("set_k")
        for _ in range(300):
            if not ui.find("next_step").text():
                QTest.qWait(50)
        assert "Iteration 1 · Move" in ui.find("next_step").text()
        QApplication.instance().screenRemoved.emit(QApplication.screens()[1])
        ui.settle()
        ui.key("PgDown")
        assert (ui.window.presenter.is_presenting, ui.frame.index) == (False, 2)
        ui.close()
    """
    on_screens([(1280, 800), (1024, 768)], code, tmp_path)


def test_buttons_and_the_pointer_show_only_after_the_mouse_moves(drive, monkeypatch, qtbot):
    monkeypatch.setattr("mlsteps.app.shell.present.auto_hide.REST_MS", 300)
    ui = drive(example="six-points")
    for key in ("F5", "E", "R", "PgDown"):
        ui.key(key)
    handle, place = ui.window.windowHandle(), ui.find("stage").geometry()

    def drawn():
        buttons = [each for each in ui.window.findChildren(QPushButton) if each.isVisible()]
        centers = {each: each.mapTo(ui.window, each.rect().center()) for each in buttons}
        return {each.objectName() for each, at in centers.items() if ui.window.childAt(at) is each}

    assert not {"step", "play", "copy", "enlarge"} & drawn()
    assert handle.cursor().shape() == Qt.CursorShape.BlankCursor
    QTest.mouseMove(handle, QPoint(211, 97))
    assert {"step", "play"} <= drawn()
    assert handle.cursor().shape() != Qt.CursorShape.BlankCursor
    assert ui.find("stage").geometry() == place
    qtbot.waitUntil(lambda: "step" not in drawn())
    ui.key("Esc")
    assert handle.cursor().shape() != Qt.CursorShape.BlankCursor


def test_present_starts_with_the_explanation_if_its_tab_is_open(drive):
    ui = drive()
    ui.click("pane_arithmetic")
    ui.key("F5")
    assert "pseudocode" in visible_names(ui)
    ui.key("E")
    assert "pseudocode" not in visible_names(ui)


@pytest.mark.parametrize("size", [(1366, 768), (1600, 900)])
def test_the_first_window_fits_the_screen_with_its_frame_and_a_task_bar(size, tmp_path):
    code = """
        from mlsteps.app import show
        from PySide6.QtWidgets import QApplication, QWidget
        window = show("kmeans", block=False)
        QApplication.processEvents()
        step = window.findChild(QWidget, "step")
        print(*window.size().toTuple(), step.mapTo(window, step.rect().bottomLeft()).y())
        window.close()
    """
    width, height, bottom_of_step = map(int, on_screens([size], code, tmp_path).split())
    assert bottom_of_step < height <= size[1] - 40 - 48
    assert width <= size[0] - 16
