"""What holds for every topic in the window."""

import pytest
from catalog import TOPICS
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QScrollBar, QWidget

from mlsteps.core.engine import examples


@pytest.mark.parametrize("topic", TOPICS)
def test_every_example_is_drawn_and_fits_a_small_projector(drive, topic):
    ui = drive(topic, size=(1024, 768))
    for example in examples.examples_of(topic):
        ui.pick("example", example.title)
        first = ui.window.grab().toImage()
        if ui.find("step").isEnabled():
            ui.click("step")
            assert ui.window.grab().toImage() != first
        assert ui.caption == ui.window.session.displayed.caption.text
        assert (ui.window.width(), ui.window.height()) == (1024, 768)
        assert not ui.banner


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
    ui.click("fold_arithmetic")
    for widget in ui.window.page.findChildren(QWidget):
        is_control = isinstance(widget, QAbstractButton | QAbstractSlider | QComboBox)
        if is_control and widget.isVisible() and not isinstance(widget, QScrollBar):
            assert widget.accessibleName(), widget
            assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus, widget
    assert all(plane.accessibleName() for plane in ui.planes)
