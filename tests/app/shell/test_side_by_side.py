"""Several scenes on the stage, Your turn beside the panel, and snapping."""

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QTableView

from mlsteps.core.data.table import table_of

SCREEN = (1366, 768)


def test_four_scenes_stand_two_by_two_and_the_caption_and_panel_name_one(drive):
    ui = drive("correlation", example="anscombe", size=SCREEN)
    cells = ui.window.page.stage.cells
    assert len({cell.x() for cell in cells}) == len({cell.y() for cell in cells}) == 2
    title = ui.frame.scene.title
    assert ui.find("caption_title").text().startswith(title)
    assert ui.find("scene_name").text() == title


def test_scenes_of_the_same_data_share_their_axes(drive):
    ui = drive(example="six-points", size=SCREEN)
    ui.key("Ctrl+P")
    ui.view.set_settings(centroids=[[-20, 0], [5, 30]])
    ui.settle()
    first, second = (plane.shown.corners for plane in ui.planes)
    np.testing.assert_allclose(first, second, atol=0.3)
    assert first[0, 0] < -20


def test_a_question_hides_the_results_and_leaves_the_stage_as_it_is(drive):
    ui = drive(example="six-points", size=SCREEN)
    area = ui.planes[0].shown.corners

    def tables():
        return [each for each in ui.panel.findChildren(QTableView) if each.isVisible()]

    assert tables()
    ui.key("Y")
    assert not tables()
    np.testing.assert_array_equal(ui.planes[0].shown.corners, area)
    ui.click("step")
    assert tables()


def test_a_drag_snaps_to_round_values_unless_shift_is_held(drive):
    ui = drive(example="six-points", size=SCREEN)
    ui.drag((3, 2), (4.03, 3.03))
    assert ui.frame.step.centroids[1].tolist() == [4, 3]
    ui.press((4, 3))
    at, left = ui.pixel((5.03, 2.03)), Qt.MouseButton.LeftButton
    shift = Qt.KeyboardModifier.ShiftModifier
    release = QMouseEvent(QEvent.Type.MouseButtonRelease, at, at, left, left, shift)
    QApplication.sendEvent(ui.planes[0].viewport(), release)
    ui.settle()
    np.testing.assert_allclose(ui.frame.step.centroids[1], (5.03, 2.03), atol=0.01)


def test_a_table_of_three_features_fits_without_scrolling_sideways(drive):
    names = ["Age", "Annual Income (k$)", "Spending Score (1-100)"]
    points = np.random.RandomState(0).uniform(10, 2000, (200, 3))
    ui = drive("kmeans", table_of(points, names), size=(1024, 768))
    ui.click("step")
    table = ui.find("centroids")
    assert sum(map(table.columnWidth, range(5))) <= table.width()
