"""The folds that run k-means many times: Choosing k, and Many starts."""

import numpy as np

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import count, significant
from mlsteps.core.topics.kmeans.analyses import (
    TRIES,
    CostsByK,
    costs_by_k,
    final_costs,
    seeded_start,
)
from mlsteps.core.topics.kmeans.story import KMeansFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...plots.markers import Marker
from ...plots.plane import Pointer
from ...shell.analysis import Analysis
from ...shell.panel import Panel
from ...shell.widgets import column, heading, label


def _waiting(analysis: Analysis) -> str:
    return _("Working…") if analysis.is_running else _("Stopped. Reopen this to try again.")


class ChoosingK:
    def __init__(self, panel: Panel[KMeansFrame]) -> None:
        self._panel = panel
        self._analysis = panel.analysis(_("Trying each k…"))
        self._found: CostsByK | None = None
        self._charts: list[Chart] = []
        self._text = label(role="muted", wrap=True)
        self._fold = panel.add_fold("choosing_k", _("Choosing k"), self._text)

    def draw(self, frame: KMeansFrame) -> None:
        if not self._panel.is_open("choosing_k"):
            self._analysis.stop()
            return
        k, space = len(frame.step.centroids), frame.story.space
        found = self._found = self._analysis.get(costs_by_k, space, 10 if k <= 10 else 20)
        for chart in self.charts:
            chart.plane.over.clear()
        if found is None:
            self._text.setText(_waiting(self._analysis))
            return
        for chart, values in zip(self.charts, (found.inertias, found.silhouettes), strict=True):
            chart.plane.set_axes(Axis(whole=True), Axis())
            heights = [0, *values[np.isfinite(values)]]
            chart.plane.show_area([(1, min(heights)), (found.ks[-1], max(heights))], padding=0.1)
            chart.curve(found.ks, values)
            if k <= len(values):
                chart.mark(k, values[k - 1])
        self._text.setText(self._verdict(found, len(space.points)))

    @property
    def charts(self) -> list[Chart]:
        """The elbow and the silhouette, made when they are first needed."""
        if not self._charts:
            for title in (_("Elbow: cost against k"), _("Silhouette against k")):
                self._charts.append(chart := Chart(self._panel.theme, title))
                chart.plane.clicked.connect(self._choose)
                self._fold.content.addSpacing(self._panel.theme.px(8))
                self._fold.content.addLayout(
                    column(heading(title), chart, spacing=self._panel.theme.px(4))
                )
        return self._charts

    def _verdict(self, found: CostsByK, rows: int) -> str:
        parts = [
            _("Each k is the best of {tries} starts. Click one to run it.").format(tries=TRIES)
        ]
        if np.isfinite(found.silhouettes).any():
            best = found.ks[np.nanargmax(found.silhouettes)]
            parts.insert(0, _("The silhouette is highest at k = {k}.").format(k=best))
        if found.rows < rows:
            parts.append(_("These use a sample of {rows} rows.").format(rows=count(found.rows)))
        return " ".join(parts)

    def _choose(self, pointer: Pointer) -> None:
        if (found := self._found) is not None:
            at = int(np.abs(found.ks - pointer.at[0]).argmin())
            self._panel.set_settings(k=found.ks[at], init="k-means++", seed=found.seeds[at])


class ManyStarts:
    def __init__(self, panel: Panel[KMeansFrame]) -> None:
        self._panel = panel
        self._analysis = panel.analysis(_("Trying each seed…"))
        self._chart: Chart | None = None
        self._text = label(role="muted", wrap=True)
        form = panel.form("starts", fold="starts")
        self._fold = panel.add_fold("starts", _("Many starts"), form, self._text)

    def draw(self, frame: KMeansFrame) -> None:
        if not self._panel.is_open("starts"):
            self._analysis.stop()
            return
        story, plane = frame.story, self.chart.plane
        settings = story.settings_at(frame.step)
        first = seeded_start(settings, 0)
        costs = self._analysis.get(final_costs, story.space, first, frame.look.starts)
        plane.over.clear()
        if costs is None:
            plane.points.clear()
            self._text.setText(_waiting(self._analysis))
            return
        is_best = costs <= costs.min() * (1 + 1e-9)
        xy = np.column_stack([np.arange(len(costs)), costs])
        theme = self._panel.theme
        plane.set_axes(Axis(_("seed"), whole=True), Axis())
        plane.show_area(np.vstack([xy, (0, 0)]), padding=0.1)
        markers = [Marker(theme.color(1), "t1"), Marker(theme.accent)]
        plane.points.show_points(xy, markers, is_best.astype(np.uint8), np.full(len(xy), 1.15))
        if settings == seeded_start(settings, settings.seed) and settings.seed < len(costs):
            self.chart.mark(*xy[settings.seed])
        text = _(
            "{best} of {starts} seeds end at the lowest cost, {lowest}; the highest is {highest}. "
            "Click one to replay it."
        )
        lowest, highest = significant(costs.min()), significant(costs.max())
        self._text.setText(
            text.format(best=is_best.sum(), starts=len(costs), lowest=lowest, highest=highest)
        )

    @property
    def chart(self) -> Chart:
        if self._chart is None:
            self._chart = Chart(self._panel.theme, _("The final cost from each seed"), height=170)
            self._chart.plane.clicked.connect(self._replay)
            self._fold.content.addWidget(self._chart)
        return self._chart

    def _replay(self, pointer: Pointer) -> None:
        seed, frame = self.chart.plane.points.point_at(pointer.at), self._panel.frame
        if seed is not None:
            settings = seeded_start(frame.story.settings_at(frame.step), seed)
            self._panel.set_settings(**settings.values())
