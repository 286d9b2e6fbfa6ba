"""The panel for documents: words, topics or clusters to pick, and a chart of how the model does."""

import numpy as np

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import percent
from mlsteps.core.topics.documents.algorithm import Phase
from mlsteps.core.topics.documents.grid import NARROWING, Iteration
from mlsteps.core.topics.documents.results import has_topics
from mlsteps.core.topics.documents.search import cosine
from mlsteps.core.topics.documents.story import DocumentsFrame

from ...plots.axes import Axis
from ...plots.chart import Chart
from ...plots.markers import badge
from ...shell.figures import Figures
from ...shell.frame_widget import Context
from ...shell.inputs import SpinBox
from ...shell.panel import Panel
from ...shell.table_view import TableView
from ...shell.true_classes import TrueClasses
from ...shell.widgets import column, heading, holding, label, row

_LEFTWARD = ((-1, 0), (-1, -1), (-1, 1))


class DocumentsPanel(Panel[DocumentsFrame]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self._title, self.table = heading(""), TableView(theme, _("Words and topics"), most_rows=4)
        self.table.setObjectName("overview")
        self.table.row_clicked.connect(self._pick)

        self._kept = Figures(theme, kept=_("Sum of squares kept"))
        self._likeness = Figures(theme, near=_("Neighbors"), far=_("Distant cells"))
        self.chart = Chart(theme, _("How the model does"), height=100)
        self._charted: object = None
        self._results = holding(column(self._kept, self._likeness, self.chart, spacing=theme.px(4)))
        self.add_section(self._results)
        self.add_section(self._title, self.table)

        self._document = SpinBox()
        self._document.setObjectName("document")
        self._document.setAccessibleName(_("Document"))
        self._document.setSpecialValueText(_("None"))
        self._document.valueChanged.connect(lambda at: self.set_look(row=at - 1 if at else None))
        self._text = label(role="muted", wrap=True)
        self._text.setObjectName("text")
        chooser = row(label(_("Document")), self._document)
        chooser.setStretch(1, 1)
        self.add_fold("document", _("Read a document"), chooser, self._text)

        waiting = _("The last step compares the clusters with the classes.")
        self._classes = TrueClasses(self, waiting)

    def draw(self, frame: DocumentsFrame) -> None:
        story, step, theme = frame.story, frame.step, self.theme
        sheet = story.overview(step)
        self._title.setText(sheet.title.upper())
        self.table.badges = (lambda at: badge(theme, at)) if step is Phase.CLUSTERS else None
        self.table.show_table(sheet)
        self._results.setVisible(has_topics(step))
        self._kept.setVisible(not story.is_grid)
        self._likeness.setVisible(story.is_grid)
        if isinstance(step, Iteration):
            self._likeness.show_figures(cosine(step.near), cosine(step.far))
            self._chart_likeness(frame)
        elif has_topics(step):
            self._kept.show_figures(percent(story.analysis.shares.sum(), 1))
            self._chart_singular_values(frame)
        if self.is_open("document"):
            self._read(frame)
        self._classes.draw(frame)

    def _read(self, frame: DocumentsFrame) -> None:
        corpus, chosen = frame.story.corpus, frame.look.row
        self._document.blockSignals(True)
        self._document.setRange(0, corpus.texts.rows)
        self._document.setValue(0 if chosen is None else min(chosen + 1, corpus.texts.rows))
        self._document.blockSignals(False)
        if (document := corpus.document_of(chosen)) is not None:
            parts = (corpus.name(document), corpus.beginning(document, 1500))
            self._text.setText("\n".join(filter(None, parts)))
        elif chosen is None:
            self._text.setText(_("Click a document, or type its number."))
        else:
            self._text.setText(_("This document has no counted word, so it is left out."))

    def _chart_singular_values(self, frame: DocumentsFrame) -> None:
        values, topic = frame.story.analysis.singular_values, frame.look.topic
        plane = self.chart.plane
        if self._charted == (frame.story.analysis, topic):
            return
        self._charted = (frame.story.analysis, topic)
        plane.over.clear()
        plane.set_axes(Axis(whole=True), Axis())
        plane.show_area([(0.8, 0), (len(values) + 0.2, values[0] * 1.1)], padding=0.04)
        self.chart.curve(np.arange(len(values)) + 1, values)
        self._name((plane.shown.area[1], 0), _("singular values"), self.theme.muted)
        if topic is not None and topic < len(values):
            self.chart.mark(topic + 1, values[topic])

    def _chart_likeness(self, frame: DocumentsFrame) -> None:
        steps = [each for each in frame.steps_so_far if isinstance(each, Iteration)]
        plane, theme, numbers = self.chart.plane, self.theme, np.arange(len(steps))
        self._charted, last = None, NARROWING * max(len(steps) // NARROWING + 1, 2)
        plane.over.clear()
        plane.set_axes(Axis(whole=True), Axis(_("Cosine")))
        plane.show_area([(0, 0), (last, 1)], padding=0.06)
        for values, color, width in (
            ([each.far for each in steps], theme.muted, 1.2),
            ([each.near for each in steps], theme.accent, 2.2),
        ):
            if np.isfinite(values).all():
                points = np.column_stack([numbers, values])
                plane.over.line(points, color, width)
                plane.over.dots(points[-1:], color, 3.6)
        self._name((last, 1), _("neighbors"), theme.accent)
        self._name((last, 0.62), _("distant cells"), theme.muted)

    def _name(self, at: tuple[float, float], text: str, color: str) -> None:
        self.chart.plane.over.label(at, text, color, sides=_LEFTWARD, size=12, gap=0, backed=False)

    def _pick(self, position: int) -> None:
        step = self.frame.step
        name, value = ("cluster" if step is Phase.CLUSTERS else "topic"), position
        if has_topics(step):
            self.set_look(**{name: None if getattr(self.frame.look, name) == value else value})
        else:
            self.set_look(word=self.table.sheet.rows[position][0])
