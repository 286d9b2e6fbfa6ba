"""The panel of PCA: the user's line, the scree chart, the classes and the clicked point."""

from PySide6.QtWidgets import QWidget

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import percent, significant
from mlsteps.core.topics.pca.algorithm import Phase, direction_at
from mlsteps.core.topics.pca.separation import separation
from mlsteps.core.topics.pca.story import PCAFrame

from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.widgets import column, holding, label
from .charts import AngleChart, ScreeChart
from .point_editing import ClickedPoint


class PCAPanel(Panel[PCAFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme, gap = self.theme, self.theme.px(4)
        self.angles, self.scree = AngleChart(theme), ScreeChart(theme)
        self.angles.chosen.connect(lambda angle, done: self.set_look(done, angle=angle))
        self.scree.chosen.connect(lambda keep, done: self.set_settings(done, keep=keep))

        self.on_line = Figures(
            theme, line_variance=_("Line's variance"), line_error=_("Mean sq. error")
        )
        self.kept = Figures(theme, kept=_("Variance kept"), error=_("Mean sq. error"))
        self._line = holding(column(self.on_line, self.angles, self.form("line"), spacing=gap))
        self._scree = holding(column(self.kept, self.scree, spacing=gap))

        self._separating = self.analysis(_("Comparing the classes…"))
        self.classes = Figures(theme, as_measured=_("As measured"), standardized=_("Standardized"))
        about = label(
            _("Rows nearest to their own class's mean, by the kept scores:"), "muted", True
        )
        self._classes = holding(column(about, self.classes, spacing=2 * gap))
        self.point = ClickedPoint(self)
        sections: list[QWidget] = [self._line, self._scree, self._classes, self.point]
        self.add_section(column(*sections, spacing=theme.px(16)))

    def draw(self, frame: PCAFrame) -> None:
        story, step, fit = frame.story, frame.step, frame.story.fit
        self._line.setVisible(story.shows_line(frame))
        if story.shows_line(frame):
            kept, error = story.along(direction_at(frame.look.angle))
            self.on_line.show_figures(significant(kept, 3), significant(error, 3))
            self.angles.draw(frame)
        # While the line is shown, its curve is the chart that goes with the picture.
        self._scree.setVisible(step.found > 0 and not story.shows_line(frame))
        self.kept.setVisible(step.phase >= Phase.DROP)
        if step.found:
            share, error = fit.share(story.keep), fit.error(story.keep)
            self.kept.show_figures(percent(share, 1), significant(error, 3))
            self.scree.draw(frame)
        self.point.show_point(story.features, frame.look.row, story.decimals)
        self._draw_classes(frame)

    def _draw_classes(self, frame: PCAFrame) -> None:
        story = frame.story
        is_shown = story.has_classes and frame.step.phase >= Phase.ROTATE
        self._classes.setVisible(is_shown)
        found = None
        if is_shown and not frame.live:
            found = self._separating.get(separation, story.features, story.keep)
        else:
            self._separating.stop()
        shares = [percent(each) for each in found] if found else ["…", "…"]
        self.classes.show_figures(*shares)
