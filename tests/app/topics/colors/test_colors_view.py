"""A picture's colors in the window."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

# Two reds above two blues. With two colors they become (220, 20, 0) and (0, 20, 220).
FOUR = np.array([[[200, 0, 0], [240, 40, 0]], [[0, 0, 200], [0, 40, 240]]], np.uint8)
FIRST = [[200, 0, 0], [0, 0, 200]]
PLACES = [(0.3, -0.5), (1.7, -0.5), (0.3, -1.5), (1.7, -1.5)]
RED, BLUE = [220, 20, 0], [0, 20, 220]
ORIGINAL = FOUR.reshape(4, 3).tolist()


@pytest.fixture
def ui(drive):
    ui = drive("colors", FOUR, centroids=FIRST)
    ui.click("step", 2)
    return ui


def drawn(ui, plane=None):
    return [list(ui.color_at(at, plane or ui.view.picture).getRgb()[:3]) for at in PLACES]


def swatch(ui, color):
    return ui.view.swatches.boxes()[color].center().toPoint()


def test_pixels_are_gray_until_they_are_assigned_and_then_follow_their_centroids(drive):
    ui = drive("colors", FOUR, centroids=FIRST)
    assert drawn(ui)[:2] == [ORIGINAL[0], [95] * 3]
    ui.click("step")
    assert drawn(ui)[1::2] == FIRST
    before = ui.frame
    ui.click("step")
    assert drawn(ui) == [ORIGINAL[0], RED, ORIGINAL[2], BLUE]
    assert ui.view.swatches.texts == ["50%", "50%"]
    figures = [ui.find(name).text() for name in ("bits", "ratio", "error")]
    assert figures == ["1 of 24", "1.85 : 1", "266.7"]
    ui.view.animate(before, 0.5)
    assert drawn(ui)[1] == [210, 10, 0]


def test_the_wipe_follows_a_drag_and_can_be_typed(ui):
    plane = ui.view.picture
    ui.press((1, -0.4), plane)
    ui.move((0.1, -0.4), plane)
    assert drawn(ui) == [RED, RED, BLUE, BLUE]
    ui.release((0.1, -0.4), plane)
    assert ui.frame.look.wipe == pytest.approx(0.05, abs=0.005)
    ui.click("fold_more")
    ui.type_into("set_wipe", "1")
    assert drawn(ui) == ORIGINAL


def test_both_pictures_zoom_and_pan_together(ui):
    ui.pick("set_compare", "Both in full")
    original, picture = ui.view.original, ui.view.picture
    assert (drawn(ui, original), drawn(ui)) == (ORIGINAL, [RED, RED, BLUE, BLUE])
    whole = picture.shown.area
    ui.wheel((1.5, -0.5), 6, original)
    ui.drag((1.5, -0.5), (1.4, -0.6), picture)
    assert picture.shown.area == pytest.approx(original.shown.area, abs=0.01)
    assert np.ptp(picture.shown.area[:2]) < np.ptp(whole[:2]) / 2
    assert list(ui.color_at((1.5, -0.5), original).getRgb()[:3]) == ORIGINAL[1]
    ui.view.fit()
    ui.settle()
    assert picture.shown.area == whole


def test_pointing_at_a_color_lights_up_its_pixels(ui):
    QTest.mouseMove(ui.view.swatches, swatch(ui, 1))
    ui.settle()
    assert drawn(ui)[2:] == [BLUE, BLUE]
    assert min(drawn(ui)[0]) > 200
    QApplication.sendEvent(ui.view.swatches, QEvent(QEvent.Type.Leave))
    assert drawn(ui)[0] == ORIGINAL[0]
    cloud = ui.view.cloud
    ui.hover(cloud.flatten(RED), cloud)
    assert drawn(ui)[:2] == [RED, RED]
    assert min(drawn(ui)[2]) > 200


def test_a_click_keeps_a_color_lit_and_shows_its_mean(ui):
    QTest.mouseClick(ui.view.swatches, Qt.MouseButton.LeftButton, pos=swatch(ui, 0))
    ui.settle()
    QApplication.sendEvent(ui.view.swatches, QEvent(QEvent.Type.Leave))
    assert drawn(ui)[0] == RED
    assert r"\frac{(440, 40, 0)}{2}" in ui.frame.arithmetic[0].source


def test_a_clicked_pixel_gets_its_distances(ui):
    ui.click("step")
    ui.click_at((0.4, -1.3), ui.view.picture)
    assert ui.frame.arithmetic[0].text == "The marked pixel has the color (0, 0, 200)."


def test_the_cloud_turns(ui):
    ui.window.resize(1500, 900)  # So that no centroid covers the pixel.
    ui.settle()
    cloud = ui.view.cloud
    before = cloud.flatten(ORIGINAL[1])
    ui.drag((0, 0.7), (0.5, 0.7), cloud)
    after = cloud.flatten(ORIGINAL[1])
    assert np.abs(after - before).max() > 0.1
    assert ui.color_at(after, cloud).green() < 100 < ui.color_at(after, cloud).red()


def test_a_dragged_centroid_recolors_the_picture_live_and_can_be_undone(ui):
    cloud = ui.view.cloud
    start = cloud.flatten(RED)
    ui.press(start, cloud)
    ui.move(start + np.array([0, 0.2]), cloud)
    assert ui.frame.live
    assert drawn(ui)[1][2] > 30  # Blue points up.
    ui.release(start + np.array([0, 0.2]), cloud)
    assert ui.caption.startswith("You set color 1")
    ui.key("Ctrl+Z")
    assert drawn(ui)[1] == RED


def test_a_color_can_be_typed(ui):
    ui.click("fold_palette")
    table = ui.find("palette")
    for text in ("99", "300"):
        table.setCurrentIndex(table.model().index(0, 3))
        table.edit(table.currentIndex())
        QTest.keyClicks(QApplication.focusWidget(), text)
        ui.key("Return")
        assert drawn(ui)[1] == [220, 20, 99]
    assert "0 to 255" in ui.banner


def test_a_large_file_opens_and_shows_what_is_transparent(drive, tmp_path):
    pixels = np.zeros((2000, 3000, 4), np.uint8)
    pixels[1000:] = (0, 90, 0, 255)
    Image.fromarray(pixels).save(tmp_path / "half.png", compress_level=1)
    ui = drive("colors", FOUR)
    ui.open(tmp_path / "half.png")
    ui.click("step")
    for x in (500, 2500):
        assert ui.color_at((x, -1500), ui.view.picture).getRgb()[:3] == (0, 90, 0)
        assert ui.color_at((x, -500), ui.view.picture).red() > 200


def test_the_command_line_saves_a_paletted_png_at_full_size(cli, tmp_path):
    Image.fromarray(FOUR).save(tmp_path / "in.png")
    outcome = cli(
        "export",
        "colors",
        tmp_path / "in.png",
        "--set",
        "k=2",
        "--result",
        "--output",
        tmp_path / "out.png",
    )
    assert outcome.code == 0
    with Image.open(tmp_path / "out.png") as result:
        assert result.mode == "P"
        assert np.asarray(result.convert("RGB")).tolist() == [[RED, RED], [BLUE, BLUE]]


@pytest.mark.parametrize("shape", [(1, 2000), (2000, 1)])
def test_a_picture_of_one_row_or_column_can_be_seen(drive, shape):
    ui = drive("colors", np.full((*shape, 3), (200, 0, 0), np.uint8))
    place = (shape[1] * 0.3, -shape[0] * 0.7)
    assert ui.color_at(place, ui.view.picture).name() == "#c80000"
