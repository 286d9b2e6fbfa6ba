"""Regression in the window, with real mouse and key events."""

import numpy as np
import pytest
from driver import LEFT, PLAIN, nearest_color
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

FOUR = np.array([(1, 2), (2, 3), (3, 5), (4, 6)], dtype=float)
SMALL = (1100, 760)


def line_of(ui):
    (x0, y0), (x1, y1) = (handle.at for handle in ui.view.data.main_plane().handles.handles)
    slope = (y1 - y0) / (x1 - x0)
    return y0 - slope * x0, slope


def point_of(ui):
    return tuple(ui.view.map.handles.handles[0].at)


@pytest.fixture
def raw(drive):
    return drive("regression", FOUR, size=SMALL, standardize=False, rate=0.05, start=(3, 0))


def test_dragging_a_handle_turns_the_line_and_moves_its_point_on_the_cost(raw):
    data = raw.view.data.main_plane()
    (x0, _), (x1, _) = (handle.at for handle in data.handles.handles)
    raw.press((x1, 3), data)
    raw.move((x1, 5), data)
    slope = 2 / (x1 - x0)
    assert point_of(raw) == pytest.approx((3 - slope * x0, slope), abs=0.03)
    assert raw.view.map.paths.paths[0].points[-1] == pytest.approx((0.5, 1.4), abs=1e-6)
    raw.release((x1, 5), data)
    assert line_of(raw) == pytest.approx(point_of(raw))
    raw.key("Ctrl+Z")
    assert point_of(raw) == (3, 0)


def test_dragging_the_line_itself_shifts_it(raw):
    raw.drag((2.6, 3), (2.6, 4), raw.view.data.main_plane())
    assert point_of(raw) == pytest.approx((4, 0), abs=0.03)


def test_dragging_the_point_on_the_cost_moves_the_line(raw):
    raw.drag((3, 0), (1.5, 1), raw.view.map)
    assert line_of(raw) == pytest.approx((1.5, 1), abs=0.06)
    theme, (intercept, slope) = raw.window.theme, line_of(raw)
    color = raw.color_at((2.5, intercept + 2.5 * slope), raw.view.data.main_plane())
    assert nearest_color(color, [theme.color(1), theme.background]) == 0


def test_standardized_the_point_is_the_height_at_the_mean_and_the_slope(drive):
    ui = drive("regression", FOUR, size=SMALL)
    ui.drag((0, 0), (5, 2), ui.view.map)
    assert line_of(ui) == pytest.approx((5 - 2 * 2.5, 2), abs=0.15)
    ui.key("End")
    assert point_of(ui) == pytest.approx((4, 1.4))
    assert "least squares" in ui.view.map.over.texts
    assert "least squares" in ui.view.data.main_plane().over.texts


def test_a_coefficient_can_be_typed(raw):
    table = raw.find("coefficients")
    table.edit(table.model().index(1, 1))
    QTest.keyClicks(QApplication.focusWidget(), "1,25")
    raw.key("Return")
    assert line_of(raw) == pytest.approx((3, 1.25))


def test_a_click_shows_a_rows_residual(raw):
    raw.click_at((3, 5), raw.view.data.main_plane())
    assert "ŷ − y = −2" in raw.view.data.main_plane().over.texts
    assert any("point 3" in getattr(block, "text", "") for block in raw.frame.arithmetic)


def test_turning_standardizing_off_shows_the_thin_valley(drive):
    ui = drive("regression", size=SMALL, max_steps=100)

    def diagonals():
        left, _right, bottom, top = ui.view.height_grid.area
        return ui.view.height_grid.at(np.array([left, left]), np.array([bottom, top]))

    first, second = diagonals()
    assert first == pytest.approx(second)
    ui.click("set_standardize")
    first, second = diagonals()
    assert first > 10 * second
    assert ui.view.map.axes.across.title == "intercept"


def test_a_rate_can_be_typed_and_handed_back(drive):
    ui = drive("regression", size=SMALL)
    ui.type_into("set_rate_gd", "1")
    ui.key("End")
    assert "too large" in ui.caption
    ui.click("automatic_rate")
    ui.key("End")
    assert "least-squares answer" in ui.caption


def test_several_features_show_predicted_against_actual_and_a_chosen_slice(drive):
    x = np.random.RandomState(0).normal(size=(15, 3))
    ui = drive("regression", np.column_stack([x, x @ (1, 5, -3) + 2]), size=SMALL)
    ui.key("End")
    actual, predicted = ui.view.data.main_plane().points.xy.T
    assert predicted == pytest.approx(actual, abs=1e-6)
    assert point_of(ui) == pytest.approx((5, -3))
    ui.click("fold_view")
    ui.pick("set_across", "intercept")
    ui.pick("set_up", "Feature 1")
    assert point_of(ui) == pytest.approx((actual.mean(), 1))
    ui.pick("set_target", "Feature 1")
    assert ui.view.data.main_plane().axes.across.title == "actual Feature 1"


@pytest.mark.parametrize(
    "points",
    [FOUR[:1], np.ones((5, 2)), FOUR * 1e-12, FOUR * 1e150, FOUR + 1e9, FOUR[:, [0, 0, 1]]],
)
def test_awkward_data_is_drawn_to_its_end(drive, points):
    ui = drive("regression", points, size=SMALL)
    ui.key("End")
    assert "least-squares answer" in ui.caption
    assert len(ui.view.data.main_plane().points.xy) == len(points)


def test_labels_on_a_small_presented_map_do_not_overlap_and_long_titles_stay(drive):
    ui = drive("regression", size=(1024, 768))
    ui.click("step", 2)
    ui.key("F5")
    ui.window.grab()
    plot = ui.view.map
    numbers = [box for box in plot.levels.taken if box not in plot.levels.obstacles()]
    assert numbers
    assert not any(box.intersects(other) for box in numbers for other in plot.over.taken)
    assert "intercept at the mean" in [
        " ".join(each.split()) for each in ui.view.surface.surface_layer.texts
    ]


def test_the_slider_keeps_the_scaling_and_a_typed_rate_turns_it_off(drive):
    ui = drive("regression", FOUR, size=SMALL)
    slider = ui.find("rate_gd").findChild(QSlider)
    QTest.mouseClick(slider, LEFT, PLAIN, slider.rect().center())
    ui.settle()
    assert ui.frame.scene.settings.rate is not None
    assert ui.frame.story.scaling == "standardized"
    ui.key("Ctrl+Z")
    ui.type_into("set_rate_gd", "0.01")
    assert ui.frame.story.scaling == "raw"
