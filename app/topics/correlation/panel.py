"""The panel of correlation: the covariance, r on its scale and in words, and the clicked point."""

import numpy as np

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import significant
from mlsteps.core.topics.correlation.algorithm import BANDS, Step
from mlsteps.core.topics.correlation.captions import in_words, r_text
from mlsteps.core.topics.correlation.story import CorrelationFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.widgets import FixedSizeLabel, label
from ...theme import faded
from ..pca.point_editing import ClickedPoint


class CorrelationPanel(Panel[CorrelationFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self._figures = Figures(theme, covariance=_("Covariance"), r=_("Correlation"))
        self._words = label(role="muted")
        self._words.setObjectName("strength")
        self.scale = Chart(theme, _("r on its scale from −1 to 1"), height=66)
        self.scale.plane.set_axes(Axis(), None)
        self.scale.plane.show_area([(-1, 0), (1, 1)], padding=0.06)
        for sign, color in ((1, theme.color(0)), (-1, theme.color(1))):
            for start in BANDS.values():
                corners = [(sign * start, 0), (sign, 0), (sign, 1), (sign * start, 1)]
                self.scale.plane.under.polygon(corners, faded(color, 0.17))
        self.add_section(self._figures, FixedSizeLabel(self._words, theme.px(22)), self.scale)
        self.point = ClickedPoint(self)
        self.add_section(self.point)

    def draw(self, frame: CorrelationFrame) -> None:
        story, pair, sketch = frame.story, frame.story.pair, self.scale.plane.over
        has_covariance = frame.step >= Step.SUM or story.shows_results(frame.look)
        has_r = frame.step == Step.NORMALIZE or story.shows_results(frame.look)
        self._figures.show_figures(
            significant(pair.covariance, 3) if has_covariance else "–",
            r_text(pair.r) if has_r else "–",
        )
        words = in_words(pair.r) if has_r else _("step on, or drag a point, to see r")
        self._words.setText(words[:1].upper() + words[1:])
        sketch.clear()
        if has_r and not np.isnan(pair.r):
            sketch.line([(pair.r, 0), (pair.r, 1)], self.theme.ink, 2.5)
            sketch.dots((pair.r, 0.5), self.theme.ink, 6)
        self.point.show_point(story.features, frame.look.row, story.decimals, pair.columns)
