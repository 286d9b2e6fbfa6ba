"""What holds for every topic in the window."""

import numpy as np
import pytest
from catalog import TABLE_TOPICS, TOPICS
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QScrollBar, QWidget

from mlsteps.core.data.table import table_of
from mlsteps.core.engine import examples


def pictures(ui):
    """Of the views alone: without the caption, and without the titles of the scenes."""
    return [cell.view.grab().toImage() for cell in ui.window.page.stage.cells]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_example_is_drawn_and_fits_a_small_projector(drive, topic):
    ui = drive(topic, size=(1024, 768))
    for example in examples.examples_of(topic):
        ui.pick("example", example.title)
        ui.key("Home")
        first = pictures(ui)
        if ui.find("step").isEnabled():
            ui.click("step", times=3)
            ran = [frame.index > 0 for frame in ui.window.session.displayed.frames]
            assert [a != b for a, b in zip(first, pictures(ui), strict=True)] == ran, example.name
        assert ui.caption == ui.window.session.displayed.caption.text
        assert (ui.window.width(), ui.window.height()) == (1024, 768)
        assert not ui.banner


@pytest.mark.parametrize("topic", TABLE_TOPICS)
def test_every_plot_of_a_table_shows_its_rows_and_a_click_finds_one(drive, topic):
    points = np.random.RandomState(1).uniform(0, 10, size=(24, 2))
    points[3, 0] = np.nan
    ui = drive(topic, table_of(points, classes=np.arange(24) % 2))
    ui.click("step")
    view = ui.view.data if topic == "regression" else ui.view
    plane, drawn = view.plots[0].plane, view.plots[0].layers.points[0]
    assert drawn.rows.tolist() == [row for row in range(24) if row != 3]
    uncovered = [
        at
        for at, xy in enumerate(drawn.xy)
        if not plane.handles.handle_at(plane.shown.to_pixels(xy))
    ]
    colors = [ui.color_at(drawn.xy[at], plane) for at in uncovered]
    plane.points.setVisible(False)
    changed = [
        ui.color_at(drawn.xy[at], plane) != color
        for at, color in zip(uncovered, colors, strict=True)
    ]
    assert sum(changed) > 0.7 * len(changed)  # Lines and labels cover a few.
    ui.click_at(drawn.xy[uncovered[-1]], plane)
    assert ui.frame.look.row == drawn.rows[uncovered[-1]]


@pytest.mark.parametrize("topic", TOPICS)
def test_back_restores_the_picture_exactly(drive, topic):
    ui = drive(topic)
    ui.click("step")
    picture = ui.find("stage").grab().toImage()
    ui.window.player.animates = True
    ui.window.session.press("step")
    ui.click("back")
    assert ui.find("stage").grab().toImage() == picture


@pytest.mark.parametrize("topic", TOPICS)
def test_every_control_has_a_name_and_can_be_reached_by_keyboard(drive, topic):
    ui = drive(topic)
    ui.click("step")
    ui.click("pane_arithmetic")
    for widget in ui.window.page.findChildren(QWidget):
        is_control = isinstance(widget, QAbstractButton | QAbstractSlider | QComboBox)
        if is_control and widget.isVisible() and not isinstance(widget, QScrollBar):
            assert widget.accessibleName(), widget
            assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus, widget
    assert all(plane.accessibleName() for plane in ui.planes)
