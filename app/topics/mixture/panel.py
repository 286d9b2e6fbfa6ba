"""The panel of a mixture: the Gaussians, the log-likelihood and the true classes."""

from mlsteps.core import Scene
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import parse_number
from mlsteps.core.topics.mixture.algorithm import Expect, Maximize, Start
from mlsteps.core.topics.mixture.captions import likelihood
from mlsteps.core.topics.mixture.edits import ByHand, MoveMean, scene_after
from mlsteps.core.topics.mixture.story import MixtureFrame

from ...plots.markers import badge
from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.true_classes import TrueClasses
from ...shell.widgets import heading
from ..kmeans.cost_chart import CostChart

_FIRST_COORDINATE = 2  # In the table, after the number and the weight.


class MixturePanel(Panel[MixtureFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self._table = TableView(theme, _("Gaussians"))
        self._table.setObjectName("gaussians")
        self._table.badges = lambda index: badge(theme, index)
        self._table.rounds_to_zero = True
        self._table.typed.connect(self._type)
        self._table.row_clicked.connect(lambda j: self.set_look(gaussian=j, row=None))
        self.add_section(heading(_("Weights and means")), self._table)

        self._figure = Figures(theme, log_likelihood=_("Log-likelihood"))
        self.chart = CostChart(
            theme,
            _("The log-likelihood at each iteration"),
            _("It starts with the first E step."),
            from_zero=False,
        )
        self.add_section(self._figure, self.chart)
        self._classes = TrueClasses(self)

    def draw(self, frame: MixtureFrame) -> None:
        story, step = frame.story, frame.step
        sheet = story.result_table(step)
        self._table.editable_columns = range(_FIRST_COORDINATE, len(sheet.header))
        self._table.show_table(sheet, max(story.decimals, 2 if len(sheet.rows) <= 10 else 3))
        self._figure.show_figures(
            "–" if isinstance(step, Start) else likelihood(step.log_likelihood)
        )
        self._draw_chart(frame)
        self._classes.draw(frame)

    def _draw_chart(self, frame: MixtureFrame) -> None:
        """An E step leaves the log-likelihood as it is, so only the first gets a dot."""
        values = [
            step.log_likelihood
            for step in frame.steps_so_far
            if isinstance(step, Maximize | ByHand)
            or (isinstance(step, Expect) and step.iteration == 1)
        ]
        self.chart.show_costs(values)

    def _type(self, j: int, column: int, text: str) -> None:
        seen = self.settled

        def change(scene: Scene) -> Scene:
            mean = seen.story.features.to_file_units(seen.step.gaussians.means[j])
            mean[column - _FIRST_COORDINATE] = parse_number(text)
            return scene_after(seen, scene, MoveMean(j, tuple(mean)))

        self.send(change)
