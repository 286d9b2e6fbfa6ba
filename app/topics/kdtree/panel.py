"""The panel of the kd-tree: the nearest points, the work saved, and where trees stop paying."""

from dataclasses import replace

import numpy as np

from mlsteps.core import Scene
from mlsteps.core.engine.scene import Change
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import count
from mlsteps.core.topics.kdtree.dimensions import DIMENSIONS, POINTS, visits_by_dimension
from mlsteps.core.topics.kdtree.edits import keeping_edits, scene_after, typed_action
from mlsteps.core.topics.kdtree.story import KDTreeFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.inputs import LineEdit
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.widgets import OneLine, column, heading, holding, label


class KDTreePanel(Panel[KDTreeFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme, px = self.theme, self.theme.px
        self._typed_title, self._typed = heading(""), LineEdit()
        self._typed.setObjectName("typed_point")
        self._typed.entered.connect(self._type)
        self._editing = holding(column(self._typed_title, self._typed, spacing=px(4)))

        self._visited = Figures(theme, visited=_("Points visited"))
        self._skipped = OneLine("muted")
        self.neighbors = TableView(theme, _("Nearest"), most_rows=5)
        self.neighbors.row_clicked.connect(self._select)
        counts = column(self._visited, self._skipped, spacing=px(2))
        nearest = column(heading(_("Nearest")), self.neighbors, spacing=px(4))
        self.add_section(column(self._editing, counts, nearest, spacing=px(16)))

        self._analysis = self.analysis(_("Searching in each dimension…"))
        self.chart = Chart(theme, _("Points visited against dimension"), height=190)
        self._verdict = label(role="muted", wrap=True)
        self.add_fold("dimensions", _("Higher dimensions"), self.chart, self._verdict)

    def send(self, change: Change, finished: bool = True) -> None:
        seen = self.settled
        super().send(lambda scene: keeping_edits(seen, scene, change), finished)

    def draw(self, frame: KDTreeFrame) -> None:
        story, step, mode = frame.story, frame.step, frame.look.mode
        self._editing.setVisible(mode != "search")
        title = _("Insert at") if mode == "insert" else _("Delete the point nearest to")
        self._typed_title.setText(title.upper())
        self._typed.setAccessibleName(title)
        self._typed.setPlaceholderText(", ".join(story.columns))
        size = count((step.task.after if step.task.name == "build" else step.tree).size)
        if step.task.name == "search":
            text = _("{visited} of {size}").format(visited=count(step.visited), size=size)
            saved = _("{skipped} skipped  ·  brute force: {size}")
        else:
            text, saved = "–", _("Brute force visits all {size}.")
        self._visited.show_figures(text)
        self._skipped.setText(saved.format(skipped=count(step.skipped), size=size))
        # A row waits for each neighbor, so that the panel holds still.
        found = story.neighbor_table(step)
        blanks = [[None] * len(found.header)] * (step.task.k - len(found.rows))
        self.neighbors.show_table(replace(found, rows=[*found.rows, *blanks]), story.decimals)
        if not frame.live:
            self._draw_dimensions(frame)

    def _draw_dimensions(self, frame: KDTreeFrame) -> None:
        if not self.is_open("dimensions"):
            self._analysis.stop()
            return
        settings, plane, muted = frame.story.settings, self.chart.plane, self.theme.muted
        by_cell = settings.prune == "cell"
        visits = self._analysis.get(visits_by_dimension, frame.step.task.k, settings.rule, by_cell)
        plane.over.clear()
        plane.set_axes(Axis(_("dimension"), whole=True), Axis(_("points visited")))
        plane.show_area([(1, 0), (DIMENSIONS[-1], 1.1 * POINTS)], padding=0.05)
        plane.over.line([(1, POINTS), (DIMENSIONS[-1], POINTS)], muted, 1, "dashed")
        plane.over.label((1, POINTS), _("brute force"), muted, sides=[(1, -1)], gap=2, size=12)
        if visits is None:
            self._verdict.setText(_("Working…") if self._analysis.is_running else "")
            return
        self.chart.curve(DIMENSIONS, visits)
        dimension = len(frame.story.columns)
        if dimension <= DIMENSIONS[-1]:
            self.chart.mark(dimension, float(np.interp(dimension, DIMENSIONS, visits)))
        text = _(
            "Among {points} uniform points, a search visits {few} in the plane, "
            "but more than half of them in {dimension} dimensions."
        )
        most = DIMENSIONS[int(np.argmax(visits > POINTS / 2))]
        self._verdict.setText(
            text.format(points=count(POINTS), few=round(visits[1]), dimension=most)
        )

    def _select(self, position: int) -> None:
        if position < len(best := self.frame.step.best):
            self.set_look(row=self.frame.story.row_of(best[position].number))

    def _type(self, text: str) -> None:
        seen = self.settled

        def change(scene: Scene) -> Scene:
            return scene_after(seen, scene, typed_action(seen, text))

        if text.strip():
            self._typed.clear()
            super().send(change)
