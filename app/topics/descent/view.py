"""Descent on the stage: the surface beside its contour map, or its basin map."""

from collections.abc import Sequence

from mlsteps.core.numerics import Floats
from mlsteps.core.text import _
from mlsteps.core.topics.descent.formula_markup import plain_text
from mlsteps.core.topics.descent.picture import optimizer_marker
from mlsteps.core.topics.descent.race_captions import ENDINGS
from mlsteps.core.topics.descent.race_story import Trajectory
from mlsteps.core.topics.descent.story import DescentFrame

from ...plots.surface import TITLE
from ...shell.frame_widget import Context
from ...shell.widgets import column, row
from .basin_map import BasinMap
from .objective_plots import Plot
from .panel import DescentPanel
from .race_view import RaceView
from .value_chart import ValueChart

_LONGEST_NAME = 36
_CHART, _LOWEST_CHART = 124, 84  # Its height, which on a low stage gives way to the pictures.


class DescentView(RaceView[DescentFrame]):
    panel_type = DescentPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.chart = ValueChart(self.theme, _CHART, ("", _("value")))
        below = row(self.chart, margins=(self.theme.px(12), 0, 0, self.theme.px(6)))
        self._layout = column(self.plots.key, self.pair, below)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        self.surface.has_title = True
        self.basins = BasinMap(self)
        self.plots.decorate = self._label
        self._is_settled = True

    def hint(self) -> str:
        return _("Drag the start  ·  drag the surface to turn it  ·  double-click to enlarge")

    def draw(self, frame: DescentFrame) -> None:
        self.show_plots(surface=frame.look.show != "map", contours=frame.look.show != "surface")
        overlay = self.basins.overlay(self.settled, self.height_grid)
        self.plots.show_height_grid(frame, self.height_grid, ("x", "y", "f"), overlay)
        self.arrange()
        self.draw_paths()

    def arrange(self) -> None:
        """A picture that fills the stage leaves the chart to the panel, unless there is room."""
        super().arrange()
        px = self.theme.px
        self.chart.setFixedHeight(min(max(self.height() // 4, px(_LOWEST_CHART)), px(_CHART)))
        is_tall = self.height() - self.width() > self.chart.height()
        self.chart.setVisible(self.frame.look.show == "both" or is_tall)
        self._layout.activate()  # Or the pictures are painted once more, at their old size.

    def show_trajectories(self, trajectories: Sequence[Trajectory]) -> None:
        super().show_trajectories(trajectories)
        self.chart.show_trajectories(self.frame.story, trajectories)

    def show_positions(self, positions: Sequence[Floats], is_settled: bool) -> None:
        self._is_settled = is_settled
        self.plots.show_paths(positions, self.frame.story.objective.start, arrows=is_settled)

    def start_at(self, place: Floats, finished: bool) -> None:
        self.set_settings(finished, start=tuple(place))

    def _name_surface(self) -> None:
        """An exported or presented picture has no panel to say what it shows."""
        text = f"f = {plain_text(self.frame.story.settings.formula, _LONGEST_NAME)}"
        self.surface.over.label(TITLE, text, sides=[(0, -1)], gap=2, size=16)

    def _label(self, plot: Plot) -> None:
        story, step = self.frame.story, self.frame.step
        if plot is self.map:
            self.basins.label(plot.over)
        else:
            self._name_surface()
            if not self.map.isHidden():
                return
        if self._is_settled and len(story.names) == 1 and step.iterates[0].ending:
            end, color = (
                step.iterates[0].position[None],
                self.theme.resolve(optimizer_marker(story.names[0]).color),
            )
            plot.over.label(plot.place(end)[0], ENDINGS[step.iterates[0].ending], color, gap=10)
        start = plot.place(story.objective.start[None])[0]
        plot.over.label(start, _("start"), self.theme.accent, gap=12, size=13)


VIEW = DescentView
