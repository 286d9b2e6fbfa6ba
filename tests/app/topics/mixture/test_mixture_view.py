import math

import numpy as np
from driver import nearest_color
from pytest import approx
from table_cells import type_into_cell

from mlsteps.app.theme import LIGHT, mix

BLUE, ORANGE, BLEND, GRAY = range(4)
COLORS = [LIGHT.color(0), LIGHT.color(1), mix(LIGHT.color(0), LIGHT.color(1), 0.5), LIGHT.faint]
POINTS = [[0, 0], [1, 4], [5, 0], [9, 4], [10, 0]]


def two(drive):
    return drive("mixture", POINTS, means=[[2, 2], [8, 2]], spread=2)


def drawn(ui):
    return [nearest_color(ui.color_at(point), COLORS) for point in POINTS]


def means(ui):
    return np.array(ui.frame.report()["means"])


def test_the_e_step_blends_the_colors_and_the_m_step_moves_the_means(drive):
    ui = two(drive)
    assert drawn(ui) == [GRAY] * 5
    two_deviations_away = (2 + 4 * math.cos(0.3), 2 + 4 * math.sin(0.3))
    assert nearest_color(ui.color_at(two_deviations_away), [COLORS[BLUE], LIGHT.background]) == 0
    ui.click("step")
    assert drawn(ui) == [BLUE, BLUE, BLEND, ORANGE, ORANGE]
    assert [each.at.tolist() for each in ui.planes[0].handles.handles] == [[2, 2], [8, 2]]
    ui.click("step")
    shares = 1 / (1 + np.exp(1.5 * (np.array(POINTS)[:, 0] - 5)))
    assert ui.planes[0].handles.handles[0].at == approx(np.average(POINTS, 0, shares))
    assert ui.find("log_likelihood").text() in ui.caption


def test_a_dragged_mean_recolors_live_and_can_be_undone(drive):
    ui = two(drive)
    ui.press((2, 2))
    ui.move((4.5, 1))
    assert drawn(ui)[:3] == [BLUE] * 3
    ui.release((4.5, 1))
    assert means(ui)[0] == approx([4.5, 1], abs=0.02)
    ui.key("Ctrl+Z")
    assert means(ui)[0].tolist() == [2, 2]
    ui.click("step")
    ui.drag((8, 2), (7, 3))
    assert ui.caption.startswith("You moved Gaussian 2 to")
    assert (ui.frame.index, *means(ui)[1]) == approx((2, 7, 3), abs=0.02)


def test_means_can_be_typed_added_and_removed(drive):
    ui = two(drive)
    type_into_cell(ui, "gaussians", 1, 2, "7,25")
    assert means(ui).tolist() == [[2, 2], [7.25, 2]]
    ui.double_click_at((5, 3.5))
    assert means(ui)[2] == approx([5, 3.5], abs=0.02)
    ui.click_at((2, 2))
    ui.key("Delete")
    assert [each.at[0] for each in ui.planes[0].handles.handles] == approx([7.25, 5], abs=0.02)


def test_a_clicked_point_shows_its_responsibilities_as_bars(drive):
    ui = two(drive)
    ui.click("step")
    ui.click_at((1, 4))
    plane, bars = ui.planes[0], ui.layers().bars
    assert [bar.share for bar in bars.bars.bars] == approx(
        [1 / (1 + math.exp(-6)), 1 / (1 + math.exp(6))]
    )
    box = bars.box(bars.bars)
    on_first_bar = plane.shown.to_data((box.center().x(), box.top() + 39))
    assert ui.color_at(on_first_bar).name() == LIGHT.color(0)
    ui.click_at((5, 3.5))
    assert not bars.bars


def test_the_threshold_outlines_the_points_in_several_clusters(drive):
    ui = drive("mixture", POINTS, means=[[2, 2], [8, 2]], spread=4)
    ui.click("step")
    ui.click("set_overlap")
    points = ui.planes[0].points

    def outlined():
        return [points.markers[code].emphasized for code in points.codes]

    assert outlined() == [False, False, True, False, False]
    ui.type_into("set_threshold", "0.15")  # The second shares are 0.133, 0.182 and 0.5.
    assert outlined() == [False, True, True, True, False]
    assert ui.planes[0].legend.entries[0][1].endswith(": 3")


def test_a_collapse_is_labeled_and_very_many_points_are_colored(drive):
    ui = drive("mixture", example="collapse")
    ui.step_to_end()
    assert "collapsed" in ui.planes[0].over.texts
    ui = drive("mixture", np.repeat(POINTS, 1000, axis=0), means=[[2, 2], [8, 2]], spread=2)
    ui.click("step")
    assert ui.planes[0].points.is_dense
    assert drawn(ui) == [BLUE, BLUE, BLEND, ORANGE, ORANGE]
