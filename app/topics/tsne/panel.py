"""The panel of t-SNE: the divergence, the neighbors kept, and the clicked point's neighbors."""

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import decimals_for, fixed, percent
from mlsteps.core.topics.tsne.story import TSNEFrame

from ...plots.progress_chart import ProgressChart
from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.widgets import column, heading, holding


class TSNEPanel(Panel[TSNEFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self._figures = Figures(theme, divergence=_("KL divergence"), kept=_("Neighbors kept"))
        self.chart = ProgressChart(theme, _("The KL divergence at each iteration"), height=104)
        self.neighbors = TableView(theme, _("True neighbors"), most_rows=5)
        self.neighbors.setObjectName("neighbors")
        self.neighbors.row_clicked.connect(self._follow)
        self._clicked = holding(column(heading(_("True neighbors")), self.neighbors, spacing=0))
        self.add_section(self._figures, self.chart)
        self.add_section(self._clicked)

    def draw(self, frame: TSNEFrame) -> None:
        story, step, steps = frame.story, frame.step, frame.steps_so_far
        self._figures.show_figures(fixed(step.divergence, 3), percent(story.kept(step)))
        moves, values = [each.iteration for each in steps], [each.divergence for each in steps]
        self.chart.show_progress(moves, values, story.settings.iterations)
        if early := story.settings.exaggerated_iterations:
            self.chart.phase(early, _("early exaggeration"), _("exaggeration"))
        chosen = story.chosen(frame.look)
        self._clicked.setVisible(chosen is not None)
        if chosen is not None:
            farthest = story.affinities.neighbors.distances[chosen, -1]
            self.neighbors.show_table(story.neighbor_table(step, chosen), decimals_for(farthest))

    def _follow(self, line: int) -> None:
        story = self.frame.story
        if (chosen := story.chosen(self.frame.look)) is not None and line >= 0:
            self.set_look(row=int(story.features.rows[story.true_neighbors(chosen)[line]]))
