"""Words, topics or clusters to pick, and a chart of how the model does."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...engine import Integer, Scene, marks
from ...engine.clusters import classes_fold
from ...numerics import remember
from ...text import N_, NP_, _, percent, pgettext
from . import results
from .grid import NARROWING, Iteration
from .results import has_topics
from .search import cosine
from .steps import Phase
from .story import DocumentsFrame

_name = partial(marks.Label, sides=((-1, 0), (-1, -1), (-1, 1)), gap=0, size=12, backed=False)
_CHART = 130  # Its height leaves room for the table.
_overview = remember(last=16)(results.table)


def panel(frame: DocumentsFrame) -> marks.Panel:
    story, step, look = frame.story, frame.step, frame.look
    table = frame.cluster_names.in_table(_overview(story, step, 20))

    def pick(scene: Scene, line: int) -> Scene:
        if not has_topics(step):
            return scene.with_look(word=table.rows[line][0])
        name = "cluster" if step is Phase.CLUSTERS else "topic"
        return scene.with_look(**{name: None if getattr(look, name) == line else line})

    quality: marks.Item = []
    if isinstance(step, Iteration):
        quality = _similarity(frame, step)
    elif has_topics(step):
        quality = _singular_values(frame)
    cells = marks.Cells(table, "overview", 2, 4, step is Phase.CLUSTERS, pick)
    classes = classes_fold(
        look,
        story.corpus.classes if story.has_classes else None,
        partial(story.agreement, frame),
        _("The last step compares the clusters with the classes."),
    )
    reading = marks.fold(look, "document", _("Read a document"), partial(_document, frame))
    return marks.Panel([quality, [marks.Heading(table.title), cells]], [reading, *classes])


def _document(frame: DocumentsFrame) -> Iterator[marks.Item]:
    def choose(scene: Scene, number: int) -> Scene:
        return scene.with_look(row=number - 1 if number else None)

    corpus, chosen = frame.story.corpus, frame.look.row
    text, rows = _("Click a document, or type the number of its row."), corpus.texts.rows
    number = 0 if chosen is None else min(chosen + 1, rows)
    yield marks.Input("document", _("Document"), text, Integer(0, rows), number, choose)
    if (document := corpus.document_of(chosen)) is not None:
        text = corpus.beginning(document, 1500)
        yield marks.Text(corpus.name_of(document), "name")
    elif chosen is not None:
        text = _("This document has no word of the vocabulary, so it is left out.")
    yield marks.Text(text, "text")


def _singular_values(frame: DocumentsFrame) -> marks.Item:
    analysis, topic = frame.story.analysis, frame.look.topic
    values = analysis.singular_values
    curve = marks.curve(np.arange(len(values)) + 1, values, current=topic)
    area = [(0.8, 0), (len(values) + 0.2, values[0] * 1.1)]
    title = _("Singular values")
    axes = (
        marks.Axis(NP_("a theme found in texts", "topic"), whole=True),
        marks.Axis(N_("singular value, σ"), short="σ"),
    )
    explained = (_("Sum of squares explained"), percent(analysis.shares.sum(), 1))
    return [
        marks.Figures({"kept": explained}),
        marks.chart(
            title, curve, area, axes, _CHART, key="scree", padding=0.04, state=(analysis, topic)
        ),
    ]


def _similarity(frame: DocumentsFrame, step: Iteration) -> marks.Item:
    steps = [each for each in frame.steps_so_far if isinstance(each, Iteration)]
    last = NARROWING * max(len(steps) // NARROWING + 1, 2)
    listed: list[marks.Mark] = [
        _name((last, 1), pgettext("neighboring topics", "neighbors"), "accent"),
        _name((last, 0.62), _("distant topics"), "muted"),
    ]
    for name, color, width in (("far", "muted", 1.2), ("near", "accent", 2.2)):
        points = np.array([(at, getattr(each, name)) for at, each in enumerate(steps)])
        if np.isfinite(points).all():
            listed += [marks.Line(points, color, width), marks.Dots(points[-1], color, 3.6)]
    axes = (marks.Axis(N_("iteration"), whole=True), marks.Axis(N_("cosine")))
    near, far = cosine(step.near), cosine(step.far)
    return [
        marks.Figures(
            {
                "near": (pgettext("neighboring topics", "Neighbors"), near),
                "far": (_("Distant topics"), far),
            }
        ),
        marks.chart(
            _("Similarity of topics"),
            listed,
            [(0, 0), (last, 1)],
            axes,
            _CHART,
            key="similarity",
            padding=0.06,
        ),
    ]
