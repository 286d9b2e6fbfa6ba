"""The panel of k-means: the centroids, the cost, the true classes and two analyses."""

from mlsteps.core import Scene
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import parse_number, significant
from mlsteps.core.topics.kmeans.algorithm import Start
from mlsteps.core.topics.kmeans.edits import MoveCentroid, scene_after
from mlsteps.core.topics.kmeans.story import KMeansFrame

from ...plots.markers import badge
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.true_classes import TrueClasses
from ...shell.widgets import FixedSizeLabel, heading, label
from .analyses import ChoosingK, ManyStarts
from .cost_chart import CostChart


class KMeansPanel(Panel[KMeansFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.centroids = TableView(theme, _("Centroids"))
        self.centroids.setObjectName("centroids")
        self.centroids.badges = lambda index: badge(theme, index)
        self.centroids.rounds_to_zero = True
        self.centroids.typed.connect(self._type)
        self.centroids.row_clicked.connect(lambda row: self.set_look(centroid=row, row=None))
        self.add_section(heading(_("Centroids")), self.centroids)

        self._cost_name, self._cost = heading(""), label(role="figure")
        self._cost.setObjectName("cost")
        self._chart = CostChart(theme, _("The cost at each step"))
        self.add_section(self._cost_name, FixedSizeLabel(self._cost, theme.px(33)), self._chart)

        self._classes = TrueClasses(self)
        self.choosing_k, self.many_starts = ChoosingK(self), ManyStarts(self)

    def draw(self, frame: KMeansFrame) -> None:
        story, step = frame.story, frame.step
        self.centroids.editable_columns = set(range(1, len(story.columns) + 2)) - {
            story.size_column
        }
        self.centroids.show_table(story.result_table(step), story.decimals)
        self._cost_name.setText(story.cost_name.upper())
        self._cost.setText("–" if isinstance(step, Start) else significant(step.inertia))
        so_far = (each for each in frame.steps_so_far if not isinstance(each, Start))
        self._chart.show_costs([each.inertia for each in so_far])
        self._classes.draw(frame)
        if not frame.live:
            self.choosing_k.draw(frame)
            self.many_starts.draw(frame)

    def _type(self, row: int, column: int, text: str) -> None:
        frame = self.settled

        def change(scene: Scene) -> Scene:
            to = frame.story.features.to_file_units(frame.step.centroids[row])
            to[column - 1 - (column > frame.story.size_column)] = parse_number(text)
            return scene_after(frame, scene, MoveCentroid(row, tuple(to)))

        self.send(change)
