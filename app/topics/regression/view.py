"""Regression on the stage: the data and its line, beside the cost over the coefficients."""

from collections.abc import Sequence

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.topics.regression.story import RegressionFrame

from ...plots.plane import Drag, Pointer
from ...shell.frame_widget import Context
from ...shell.widgets import column, holding, row, set_direction
from ..descent.objective_plots import Plot
from ..descent.optimizer_key import marker_of
from ..descent.race_view import RaceView
from .fit_plot import FitPlot, has_room_for_names
from .panel import RegressionPanel


class RegressionView(RaceView[RegressionFrame]):
    panel_type = RegressionPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.data = FitPlot(self.theme)
        self.adopt(self.data, keeps_zoom=False)
        self.data.zoomed.connect(lambda area: self.set_look(data_zoom=area))
        self.data.dragged.connect(self._drag_line)
        self.data.clicked.connect(self._select)
        self.plots.decorate = self._mark_answer
        self._layout = row(spacing=self.theme.px(8))
        self._layout.addWidget(self.data, 1)
        self._cost = holding(self.pair)
        self._layout.addWidget(self._cost, 1)
        self.setLayout(column(self.plots.key, self._layout, spacing=0))

    def hint(self) -> str:
        if len(self.frame.story.columns) > 1:
            return _("Drag the point on the cost  ·  click a row")
        return _("Drag the line, or its point on the cost  ·  click a row")

    def draw(self, frame: RegressionFrame) -> None:
        story, show = frame.story, frame.look.show
        self._cost.setVisible(show != "data")
        self.show_plots(surface=show in ("both", "surface"), contours=show in ("both", "map"))
        self.data.show_frame(frame, self.settled)
        titles = [*story.slice_titles(frame.look), "J"]
        self.plots.show_height_grid(frame, self.height_grid, titles, same_units=False)
        self.draw_paths()

    def show_positions(self, positions: Sequence[Floats], is_settled: bool) -> None:
        """A preview shows the whole path, with the line still at its start."""
        current = [each[0 if self.is_previewing else -1] for each in positions]
        self.data.show_model(current, is_settled or self.is_previewing)
        story = self.frame.story
        followed = story.followed(self.frame.look)
        self.plots.handle_color = marker_of(self.theme, story.names[followed]).color
        self.plots.show_paths(positions, current[followed], arrows=is_settled)

    def start_at(self, place: Floats, finished: bool) -> None:
        story, look = self.settled.story, self.settled.look
        start = story.slice(look).moved(story.weights(self._position), place)
        self.set_settings(finished, start=start)

    def fit(self) -> None:
        super().fit()
        self.set_look(data_zoom=None)

    def arrange(self) -> None:
        set_direction(self._layout, self.is_wide)
        set_direction(self.pair, not self.is_wide)

    @property
    def _position(self) -> Floats:
        frame = self.settled
        return frame.step.iterates[frame.story.followed(frame.look)].position

    def _drag_line(self, drag: Drag) -> None:
        line = self.settled.story.coefficients(self._position)
        self.set_settings(drag.finished, start=self.data.dragged_line(line, drag))

    def _select(self, pointer: Pointer) -> None:
        point = self.data.points.point_at(pointer.at)
        self.set_look(row=self.frame.story.features.row_of(point))

    def _mark_answer(self, plot: Plot) -> None:
        best = plot.place(self.frame.story.slice(self.frame.look).best[None])[0]
        plot.over.dots(best, self.theme.background, 6, self.theme.ink)
        plot.over.dots(best, self.theme.ink, 2)
        if plot is self.map:
            self.map.landmarks.append(best)
        if (plot is self.map or self.map.isHidden()) and has_room_for_names(plot):
            plot.over.label(best, _("least squares"), gap=12, size=13)
