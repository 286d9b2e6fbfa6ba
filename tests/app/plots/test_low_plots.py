"""A plot with little height, as beside other scenes on a small projector."""

import numpy as np
import pytest
from PySide6.QtGui import QFontMetricsF

from mlsteps.app.plots.plane import Plane
from mlsteps.app.theme import LIGHT
from mlsteps.core.engine.marks.axis import Axis
from mlsteps.core.engine.marks.colors import marker


@pytest.fixture
def plane(qtbot):
    qtbot.addWidget(made := Plane(LIGHT, "A plot", equal=False))
    made.set_axes(Axis(), Axis())
    made.show_area([(0, -0.845), (8, -0.775)], padding=0)
    made.show()
    return made


@pytest.mark.parametrize("height", range(55, 130, 10))
def test_ticks_do_not_overlap(plane, height):
    plane.resize(300, height)
    values = [value for value, _text in plane.axes._y_ticks(plane.shown)]
    gaps = np.diff(values) * -plane.shown.scale[1]
    assert gaps.min() >= QFontMetricsF(LIGHT.font(14)).ascent()


def test_a_legend_that_would_be_cut_off_is_left_out(plane):
    plane.legend.show_entries([(marker(0), "row"), (marker(1), "rebuilt")])
    for height, count in ((70, 0), (120, 1)):
        plane.resize(300, height)
        assert len(plane.legend.boxes()) == count
