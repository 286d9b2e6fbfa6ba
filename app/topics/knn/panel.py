"""The panel of classifying by neighbors: the vote, the neighbors, and the accuracy of each k."""

import numpy as np

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import count, percent
from mlsteps.core.topics.knn.analyses import Accuracy, leave_one_out
from mlsteps.core.topics.knn.story import KNNFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...plots.plane import Pointer
from ...shell.frame_widget import Context
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.widgets import heading, label


class KNNPanel(Panel[KNNFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self.votes = TableView(theme, _("Votes"), most_rows=4)
        self.add_section(heading(_("Votes")), self.votes)

        self._analysis = self.analysis(_("Leaving each row out in turn…"))
        self.chart = Chart(theme, _("Leave-one-out accuracy against k"), height=130)
        self.chart.plane.clicked.connect(self._choose)
        self._verdict = label(role="muted", wrap=True)
        self._verdict.setObjectName("accuracy")
        self._charted: object = None
        self.add_fold("accuracy", _("Leave-one-out accuracy"), self.chart, self._verdict)

        self.neighbors = TableView(theme, _("Neighbors"))
        self.neighbors.row_clicked.connect(self._select)
        self.add_fold("neighbors", _("The neighbors"), self.neighbors)

    def draw(self, frame: KNNFrame) -> None:
        story = frame.story
        self.votes.show_table(story.vote_table(frame.step), 3)
        if self.is_open("neighbors"):
            self.neighbors.show_table(story.result_table(frame.step), 3)
        found = None
        if self.is_open("accuracy") and len(story.features.rows) > 1:
            found = self._analysis.get(leave_one_out, story.voting)
        else:
            self._analysis.stop()
        charted = (story.voting, story.settings.k, found is None, self._analysis.is_running)
        if charted != self._charted:
            self._charted = charted
            self.chart.plane.over.clear()
            self.chart.plane.set_axes(None, None)
            self._verdict.setText(_("Working…") if self._analysis.is_running else "")
            if found is not None:
                self._draw_accuracy(found, story.settings.k, len(story.features.rows))

    def _draw_accuracy(self, found: Accuracy, k: int, rows: int) -> None:
        by_k, plane = found.by_k, self.chart.plane
        plane.set_axes(
            Axis(whole=True), Axis(text=lambda share: percent(share) if share <= 1 else "")
        )
        lowest = min(by_k.min(), by_k.max() - 0.04)
        plane.show_area([(1, lowest), (max(len(by_k), 2), by_k.max())], padding=0.12)
        plane.over.line(np.column_stack([np.arange(len(by_k)) + 1, by_k]), self.theme.accent, 2.2)
        best = int(by_k.argmax())
        plane.over.dots((best + 1, by_k[best]), self.theme.accent, 3.6)
        parts = [_("Best: {share} at k = {k}.").format(share=percent(by_k[best], 1), k=best + 1)]
        if k <= len(by_k):
            self.chart.mark(k, by_k[k - 1])
            parts.insert(0, _("{share} at k = {k}.").format(share=percent(by_k[k - 1], 1), k=k))
        if found.rows < rows:
            parts.append(_("From a sample of {rows} rows.").format(rows=count(found.rows)))
        self._verdict.setText(" ".join(parts))

    def _choose(self, pointer: Pointer) -> None:
        self.set_settings(k=min(max(round(pointer.at[0]), 1), self.frame.story.most_k))

    def _select(self, position: int) -> None:
        story = self.frame.story
        self.set_look(row=int(story.features.rows[story.indices[position]]))
