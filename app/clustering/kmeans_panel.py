"""The panel of k-means: the centroids, the cost, the true classes and two analyses."""

import numpy as np

from mlsteps.core import Scene
from mlsteps.core.clustering.kmeans import Start
from mlsteps.core.clustering.kmeans_edits import MoveCentroid, scene_after
from mlsteps.core.clustering.kmeans_story import KMeansFrame
from mlsteps.core.language import _
from mlsteps.core.notation import parse_number, significant

from ..plots.chart import Chart
from ..plots.markers import badge
from ..shell.panel import Panel
from ..shell.part import Context
from ..shell.sheet_view import SheetView
from ..shell.widgets import Steady, heading, label
from .kmeans_analyses import ChoosingK, ManyStarts
from .true_classes import TrueClasses

_FEWEST_STEPS = 8  # The chart leaves room for this many, so that it does not jump at first.


class KMeansPanel(Panel[KMeansFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.centroids = SheetView(theme, _("Centroids"))
        self.centroids.setObjectName("centroids")
        self.centroids.badges = lambda index: badge(theme, index)
        self.centroids.typed.connect(self._type)
        self.centroids.row_clicked.connect(lambda row: self.set_look(centroid=row, row=None))
        self.add_section(heading(_("Centroids")), self.centroids)

        self._cost_name, self._cost = heading(""), label(role="figure")
        self._cost.setObjectName("cost")
        self._chart = Chart(theme, _("The cost at each step"), height=90)
        self.add_section(self._cost_name, Steady(self._cost, theme.px(33)), self._chart)

        self._classes = TrueClasses(self)
        self.choosing_k, self.many_starts = ChoosingK(self), ManyStarts(self)

    def draw(self, frame: KMeansFrame) -> None:
        story, step = frame.story, frame.step
        self.centroids.editable_columns = set(range(1, len(story.columns) + 2)) - {
            story.size_column
        }
        self.centroids.show_sheet(story.result_sheet(step), story.decimals)
        self._cost_name.setText(story.cost_name.upper())
        self._cost.setText("–" if isinstance(step, Start) else significant(step.inertia))
        self._draw_chart(frame)
        self._classes.draw(frame)
        if not frame.live:
            self.choosing_k.draw(frame)
            self.many_starts.draw(frame)

    def _draw_chart(self, frame: KMeansFrame) -> None:
        costs = [step.inertia for step in frame.steps_so_far if not isinstance(step, Start)]
        plane = self._chart.plane
        if not costs and not plane.over.texts:
            plane.over.clear()
            plane.show_area([(0, 0), (1, 1)])
            text = _("It starts with the first assignment.")
            plane.over.label(
                (0.5, 0.5), text, self.theme.muted, sides=[(0, 0)], size=13, bold=False
            )
        if costs:
            last = max(len(costs), _FEWEST_STEPS) - 1
            plane.over.clear()
            plane.show_area([(0, 0), (last, max(costs) or 1)], padding=0.08)
            plane.over.line([(0, 0), (last, 0)], self.theme.rule, 1)
            self._chart.curve(np.arange(len(costs)), costs)

    def _type(self, row: int, column: int, text: str) -> None:
        frame = self.settled

        def change(scene: Scene) -> Scene:
            to = frame.story.features.to_file_units(frame.step.centroids[row])
            to[column - 1 - (column > frame.story.size_column)] = parse_number(text)
            return scene_after(frame, scene, MoveCentroid(row, tuple(to)))

        self.send(change)
