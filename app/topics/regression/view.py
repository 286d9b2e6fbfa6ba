"""Regression on the stage: the data and its line, beside the cost over the coefficients."""

from collections.abc import Sequence

from mlsteps.core.numerics import Floats
from mlsteps.core.text import _
from mlsteps.core.topics.descent.picture import optimizer_marker
from mlsteps.core.topics.regression.story import RegressionFrame

from ...shell.frame_widget import Context
from ...shell.picture_view import PictureView
from ...shell.widgets import column, holding, row, set_direction
from ..descent.objective_plots import Plot
from ..descent.race_view import RaceView
from .panel import RegressionPanel


class RegressionView(RaceView[RegressionFrame]):
    panel_type = RegressionPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.data: PictureView[RegressionFrame] = PictureView(context)
        self.data.edited.connect(self.edited)
        self.data.previewed.connect(self.previewed)
        self.plots.decorate = self._mark_answer
        self._layout = row(spacing=self.theme.px(8))
        self._layout.addWidget(self.data, 1)
        self._cost = holding(self.pair)
        self._layout.addWidget(self._cost, 1)
        self.setLayout(column(self.plots.key, self._layout, spacing=0))

    def draw(self, frame: RegressionFrame) -> None:
        story, show = frame.story, frame.look.show
        self._cost.setVisible(show != "data")
        self.show_plots(surface=show in ("both", "surface"), contours=show in ("both", "map"))
        self.data.show_frame(frame)
        titles = [*story.slice_titles(frame.look), "J"]
        self.plots.show_height_grid(frame, self.height_grid, titles, same_units=False)
        self.draw_paths()

    def show_positions(self, positions: Sequence[Floats], is_settled: bool) -> None:
        """A preview shows the whole path, with the line still at its start."""
        story = self.frame.story
        followed = story.followed(self.frame.look)
        self.plots.handle_color = self.theme.resolve(optimizer_marker(story.names[followed]).color)
        self.plots.show_paths(
            positions, positions[followed][0 if self.is_previewing else -1], arrows=is_settled
        )

    def animate(self, before: RegressionFrame, progress: float) -> None:
        super().animate(before, progress)
        self.data.animate(before, progress)

    def start_at(self, place: Floats, finished: bool) -> None:
        story, look = self.settled.story, self.settled.look
        start = story.slice(look).moved(story.weights(self._position), place)
        self.set_settings(finished, start=start)

    def arrange(self) -> None:
        set_direction(self._layout, self.is_wide)
        set_direction(self.pair, not self.is_wide)

    @property
    def _position(self) -> Floats:
        frame = self.settled
        return frame.step.iterates[frame.story.followed(frame.look)].position

    def _mark_answer(self, plot: Plot) -> None:
        best = plot.place(self.frame.story.slice(self.frame.look).best[None])[0]
        plot.over.dots(best, self.theme.background, 6, self.theme.ink)
        plot.over.dots(best, self.theme.ink, 2)
        if plot is self.map:
            self.map.landmarks.append(best)
        if (plot is self.map or self.map.isHidden()) and plot.shown.pixels[2] > self.theme.px(140):
            plot.over.label(best, _("least squares"), gap=12, size=13)


VIEW = RegressionView
