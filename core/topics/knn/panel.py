"""The vote, the accuracy of each k, and the neighbors."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...engine import Scene, marks
from ...engine.marks.gestures import Pointer
from ...engine.models.panel import error_chart, with_scores
from ...engine.tables import select_listed
from ...text import N_, Cell, ResultTable, _, counted, percent
from .analyses import Accuracy, errors_by_k, leave_one_out
from .story import KNN, KNNFrame, Step


def panel(frame: KNNFrame) -> marks.Panel:
    story, look = frame.story, frame.look

    def accuracy() -> Iterator[marks.Item]:
        if len(story.features.rows) > 1:
            label, items = _("Leaving each point out in turn…"), partial(_accuracy, story)
            yield marks.Background(label, leave_one_out, (story.voting,), items, marks.working)

    def neighbors() -> Iterator[marks.Item]:
        select = partial(select_listed, story.features, story.indices)
        yield marks.Cells(frame.table(), "neighbors", 3, click=select)

    own = marks.Panel(
        [
            marks.Figures({"prediction": (_("Predicted class"), frame.caption.headline or "–")}),
            [marks.Heading(_("Votes")), marks.Cells(_votes(story, frame.step), "votes", 3, 4)],
        ],
        [
            marks.fold(look, "accuracy", _("Leave-one-out accuracy"), accuracy),
            marks.fold(look, "neighbors", _("Neighbors"), neighbors),
        ],
    )
    chart = partial(
        error_chart,
        across="k",
        now=story.settings.k,
        is_figure=frame.is_figure,
        click=partial(_choose_k, story),
    )
    errors = marks.Background(_("Measuring the errors…"), errors_by_k, (story.voting,), chart)
    return with_scores(own, frame, errors)


def _choose_k(story: KNN, scene: Scene, pointer: Pointer) -> Scene:
    return scene.with_settings(k=min(max(round(pointer.at[0]), 1), story.most_k))


def _votes(story: KNN, step: Step) -> ResultTable:
    """With many classes, only those that have a neighbor."""
    names, totals, whole = story.classes.names, story.totals, story.vote.totals.sum()
    are_few = len(names) <= 4
    rows: list[list[Cell]] = [[name, None, None] for name in names if are_few]
    if step is Step.VOTE:
        codes = range(len(names)) if are_few else dict.fromkeys(story.vote.classes.tolist())
        rows = [[names[code], totals[code], percent(totals[code] / whole)] for code in codes]
    return ResultTable(_("Votes"), [_("class"), _("votes"), _("share")], rows)


def _accuracy(story: KNN, found: Accuracy) -> Iterator[marks.Item]:
    by_k, k, best = found.by_k, story.settings.k, int(found.by_k.argmax())

    choose = partial(_choose_k, story)

    xy = np.column_stack([np.arange(len(by_k)) + 1, by_k])
    listed = [
        marks.Line(xy, "accent", 2.2),
        marks.Dots(xy[best], "accent", 3.6),
        marks.Dots(xy[k - 1 : k], None, 7, "ink"),
    ]
    area = [(1, min(by_k.min(), by_k.max() - 0.04)), (max(len(by_k), 2), by_k.max())]
    name = _("Accuracy for each k")
    axes = (
        marks.Axis("k", whole=True),
        marks.Axis(N_("accuracy"), text=lambda y: percent(y) if y <= 1 else ""),
    )
    yield marks.chart(
        name,
        listed,
        area,
        axes,
        key="accuracy",
        padding=0.12,
        click=choose,
        state=(story.voting, k),
    )
    parts = [
        _("The accuracy is {share} at k = {k}.").format(share=percent(each, 1), k=k)
        for each in by_k[k - 1 : k]
    ]
    parts.append(
        _("The highest is {share} at k = {k}.").format(share=percent(by_k[best], 1), k=best + 1)
    )
    if found.rows < len(story.features.rows):
        text = counted(
            "This uses a sample of {count} point.",
            "This uses a sample of {count} points.",
            found.rows,
        )
        parts.append(text)
    yield marks.Text(" ".join(parts), "accuracy")
