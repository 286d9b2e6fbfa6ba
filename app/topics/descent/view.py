"""Descent on the stage: the surface beside its contour map, or its basin map."""

from collections.abc import Sequence

from mlsteps.core.engine import marks
from mlsteps.core.numerics import Floats
from mlsteps.core.text import _
from mlsteps.core.topics.descent.charts import value_chart
from mlsteps.core.topics.descent.formula.writing import plain_text
from mlsteps.core.topics.descent.picture import followed_color
from mlsteps.core.topics.descent.race_captions import ENDINGS
from mlsteps.core.topics.descent.story import DescentFrame
from mlsteps.core.topics.descent.trajectories import Trajectory

from ...plots.chart import ChartCard
from ...plots.surface import TITLE
from ...shell.frame_widget import Context
from ...shell.plot_view import PlotView
from ...shell.widgets import OneLine, column, row
from .basin_map import BasinMap
from .formula_field import FormulaField
from .race_panel import RacePanel
from .race_view import Plot, RaceView

_LONGEST_NAME = 36
_CHART, _RACE_CHART, _LOWEST_CHART = 160, 200, 130  # Heights.


class DescentPanel(RacePanel[DescentFrame]):
    """It has the formula at its top."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.formula = FormulaField(self.theme)
        self.formula.entered.connect(self._set_formula)
        self.formula.setContentsMargins(0, 0, 0, self.theme.px(2))
        self._settings.insertWidget(0, self.formula)

    def draw(self, frame: DescentFrame) -> None:
        self.formula.show_formula(frame.story.settings.formula)
        super().draw(frame)

    def _set_formula(self, text: str) -> None:
        self.send(
            lambda scene: scene.with_settings(formula=text).with_look(zoom=None, surface_zoom=None)
        )


class DescentView(RaceView[DescentFrame]):
    panel_type = DescentPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.values = PlotView(self, marks.chart(_("The value at each step"), [], None, ()).plot)
        self._chart_title = OneLine("heading")
        title = row(self._chart_title, margins=(self.theme.px(4), 0, 0, 0))
        self.chart = ChartCard(self.values.plane, _CHART, title)
        below = row(self.chart, margins=(self.theme.px(12), 0, 0, self.theme.px(6)))
        self._layout = column(self.key, self.pair, below)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        self.surface.has_title = True
        self.basins = BasinMap(self)

    def hint(self) -> str:
        return _("Drag the start  ·  drag the surface to turn it  ·  double-click to enlarge")

    def draw(self, frame: DescentFrame) -> None:
        self.show_plots(("x", "y", "f"), self.basins.overlay(self.settled, self.height_grid))
        self.arrange()
        self.draw_paths()

    def arrange(self) -> None:
        """A picture that fills the stage leaves the chart to the panel, unless there is room."""
        super().arrange()
        px = self.theme.px
        is_race = len(self.frame.story.names) > 1
        share, most = (3, _RACE_CHART) if is_race else (4, _CHART)
        self.chart.setFixedHeight(min(max(self.height() // share, px(_LOWEST_CHART)), px(most)))
        is_tall = self.height() - self.width() > self.chart.height()
        self.chart.setVisible(self.frame.look.show == "both" or is_tall)
        self._layout.activate()  # Or the pictures are painted once more, at their old size.

    def show_trajectories(self, shown: Sequence[Trajectory]) -> None:
        super().show_trajectories(shown)
        if not self.chart.isHidden():
            plot = value_chart(self.frame.story, shown).plot
            self._chart_title.setText(plot.name)
            self.values.show_plot(plot)

    def handle(self, positions: Sequence[Floats]) -> tuple[Floats, marks.Color]:
        return self.frame.story.objective.start, "accent_fill"

    def start_at(self, place: Floats, finished: bool) -> None:
        self.set_settings(finished, start=tuple(place))

    def add_labels(self, plot: Plot) -> None:
        story, first = self.frame.story, self.frame.step.iterates[0]
        if plot is self.map:
            self.basins.label(plot.over)
        else:  # An exported or presented picture has no panel to say what it shows.
            title = f"f = {plain_text(story.settings.formula, _LONGEST_NAME)}"
            plot.over.label(TITLE, title, sides=[(0, -1)], gap=2, size=16)
            if not self.map.isHidden():
                return
        if self.is_at_step and len(story.names) == 1 and first.ending:
            end = plot.place(first.position[None])[0]
            plot.over.label(end, ENDINGS[first.ending], followed_color(self.frame), gap=10)
        start = plot.place(story.objective.start[None])[0]
        plot.over.label(start, _("start"), "accent", gap=12, size=13)


VIEW = DescentView
