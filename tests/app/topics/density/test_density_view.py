import numpy as np
from driver import nearest_color
from pytest import approx
from table_cells import click_cell

from mlsteps.app.theme import LIGHT

BLUE, ORANGE, GRAY = range(3)
COLORS = [LIGHT.color(0), LIGHT.color(1), LIGHT.faint]
POINTS = [[0, 0], [1, 0], [2, 0], [5, 2], [6, 2], [7, 2], [3, 4]]


def seven(drive):
    return drive("density", POINTS, radius=1.2, min_points=3)


def drawn(ui):
    """All but the first point, which has the circle's center on it."""
    return [nearest_color(ui.color_at(point), COLORS) for point in POINTS[1:]]


def shapes(ui):
    points = ui.planes[0].points
    return [points.markers[code].shape for code in points.codes]


def radius(ui):
    return float(ui.find("set_radius").text())


def test_clusters_grow_and_shapes_tell_core_border_and_noise(drive):
    ui = seven(drive)
    assert "2 points within ε = 1.2" in ui.planes[0].over.texts
    ui.click("step", 2)
    assert drawn(ui) == [BLUE] + [GRAY] * 5
    ui.step_to_end()
    assert drawn(ui) == [BLUE] * 2 + [ORANGE] * 3 + [GRAY]
    assert shapes(ui) == ["t1", "o", "t1"] * 2 + ["x"]
    legend = [text for _marker, text in ui.planes[0].legend.entries]
    assert legend == ["core: 2", "border: 4", "noise: 1"]


def test_dragging_the_circle_shows_the_result_live_and_can_be_undone(drive):
    ui = seven(drive)
    ui.press((0, 1.2))
    ui.move((0, 3))
    assert ui.frame.live
    assert drawn(ui) == [BLUE] * 2 + [ORANGE] * 4
    ui.move((0, 3.8))
    assert drawn(ui) == [BLUE] * 6
    ui.release((0, 3.8))
    assert radius(ui) == approx(3.8, abs=0.03)
    ui.key("Ctrl+Z")
    assert radius(ui) == 1.2
    ui.drag(ui.planes[0].handles.handles[0].at, (0.5, 0))
    assert radius(ui) == approx(0.5, abs=0.02)
    assert shapes(ui) == ["x"] * 7


def test_the_chart_sets_the_radius_and_the_data_can_suggest_one(drive):
    ui = seven(drive)
    chart = ui.charts[0]
    ui.drag((0.06, 1.2), (0.06, 2.5), chart)
    assert radius(ui) == approx(2.5, abs=0.1)
    assert ui.frame.status == "done"
    ui.click_at((0.6, 1.6), chart)
    assert radius(ui) == approx(1.6, abs=0.1)
    ui.click("suggest")
    assert ui.frame.scene.settings.radius is None
    assert drawn(ui)[:5] == [BLUE] * 2 + [ORANGE] * 3


def test_typed_settings_keep_a_finished_run_finished(drive):
    ui = seven(drive)
    ui.step_to_end()
    ui.type_into("set_min_points", "2")
    assert shapes(ui) == ["o"] * 6 + ["x"]
    ui.type_into("set_radius", "4,5")
    assert (ui.frame.status, drawn(ui)) == ("done", [BLUE] * 6)


def test_a_click_on_a_point_or_a_cluster_moves_the_circle(drive):
    ui = seven(drive)
    ui.click_at((3, 4))
    assert "1 point within ε = 1.2" in ui.planes[0].over.texts
    assert nearest_color(ui.color_at((3, 2.8)), [LIGHT.accent, LIGHT.background]) == 0
    ui.step_to_end()
    click_cell(ui, "clusters", 1)
    assert np.hypot(*(ui.planes[0].handles.handles[0].at - (6, 2))) == approx(1.2)
