import threading

import numpy as np
import pandas as pd
import shiboken6
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QPushButton

from mlsteps.app.plots.plane import Plane
from mlsteps.app.shell.frame_widget import Context
from mlsteps.app.shell.table_view import TableView
from mlsteps.app.shell.view import View
from mlsteps.app.shell.widgets import unbroken
from mlsteps.app.theme import LIGHT
from mlsteps.core import make_stage
from mlsteps.core.engine.marks.colors import COLORS, marker
from mlsteps.core.text import ResultTable


class Recording(View):
    def __init__(self, context):
        super().__init__(context)
        self.heard, self.plane = [], Plane(context.theme, "plot")
        self.plane.setParent(self)
        self.plane.moved.connect(lambda: self.heard.append("moved"))

    def draw(self, frame):
        self.plane.show_area([(0, 0), (1, 1)])
        self.plane.show_area([(0, 0), (5, 5)])
        self.resize(300, 200)
        self.heard.append("drawn")

    def resizeEvent(self, event):
        self.heard.append("resized")


def test_a_view_hears_of_moves_and_resizes_once_it_is_drawn(drive):
    ui = drive()
    view = Recording(Context(LIGHT, ui.window.work))
    view.setParent(ui.window)
    view.show()
    assert "resized" not in view.heard
    view.heard.clear()
    view.show_frame(ui.frame)
    assert view.heard == ["drawn", "moved", "resized"]


def test_each_of_many_classes_is_drawn_as_its_legend_shows_it(drive):
    table = pd.DataFrame(np.random.RandomState(0).normal(size=(900, 2)))
    table["kind"] = [f"class {n % 300:03}" for n in range(900)]
    ui = drive(data=make_stage("kmeans", table).scene.data.with_roles({"kind": "label"}))
    ui.window.session.edit(0, lambda scene: scene.with_look(color_by="classes"))
    ui.settle()
    points = ui.planes[0].points
    drawn = [points.markers[code] for code in points.codes[:300]]
    assert drawn == [marker(index % COLORS) for index in range(300)]


def test_three_scenes_keep_their_whole_titles_on_a_small_projector(drive):
    ui = drive("mixture", example="three-covariances", size=(1024, 768))
    ui.key("End")
    titles = [cell.findChild(QPushButton).text() for cell in ui.window.page.stage.cells]
    assert titles == ["Spherical", "Diagonal", "Full"]


def test_a_coordinate_near_zero_reads_like_the_others_in_its_column(drive):
    ui = drive(centroids=[[0.003, 0], [7, -2]])
    assert [ui.find("centroids").text(row, 1) for row in (0, 1)] == ["0.00", "7.00"]


def test_an_analysis_ends_with_the_part_that_asked_for_it(drive):
    ui, release = drive(), threading.Event()
    view = Recording(Context(LIGHT, ui.window.work))
    view.analysis("").get(release.wait)
    assert ui.window.work.jobs
    shiboken6.delete(view)
    release.set()
    assert not ui.window.work.jobs


def test_a_line_does_not_break_within_a_number_or_after_its_name():
    kept = unbroken("It falls to J = −1.7 × 10⁻²², as a = b.")
    assert kept.replace("\N{NO-BREAK SPACE}", "~") == "It falls to J~=~−1.7~×~10⁻²², as a = b."


def test_a_column_is_as_wide_as_its_widest_number_though_all_have_as_many_digits(drive, qtbot):
    drive()  # It loads the window's font, whose digits differ in width.
    view = TableView(LIGHT, "table")
    qtbot.addWidget(view)
    view.setFixedWidth(40)
    view.show_table(ResultTable("", ["x"], [[1.111111], [0.0]]), 6)
    assert view.columnWidth(0) >= QFontMetrics(LIGHT.font(14)).horizontalAdvance("0.000000") + 12
