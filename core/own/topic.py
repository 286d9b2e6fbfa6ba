"""The words, the panel and the results of a step of a user's algorithm."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..engine import Frame, Topic, marks
from ..engine.generators.step import Step
from ..engine.generators.story import GeneratorLook
from ..engine.generators.topic import generator_topic
from ..text import Caption, Note, _, quotable, series
from .faults import error_for, located
from .messages import MOST_PRINTS, Printed
from .story import OwnStory

OwnFrame = Frame[OwnStory, Step, GeneratorLook]


def own_topic(story: type[OwnStory]) -> Topic[Any]:
    usual = generator_topic(story, story.code.text.removesuffix("\n").split("\n"))

    def caption(frame: OwnFrame) -> Caption:
        found = usual.caption(frame)
        return found._replace(text=found.text or _yield_text(frame), notes=list(_notes(frame)))

    def panel(frame: OwnFrame) -> marks.Panel:
        found, printed = usual.panel(frame), [each.text for each in _printed(frame)]
        if len(frame.story.outcome.printed) > MOST_PRINTS:
            printed.append(_("Only the first {count} prints are kept.").format(count=MOST_PRINTS))
        section: marks.Item = [
            marks.Heading(_("Printed")),
            marks.Text("\n".join(printed), "printed"),
        ]
        table = frame.table()
        results: marks.Item = [marks.Heading(table.title), marks.Cells(table, "results", 4)]
        has_results = frame.step.table is None and table.rows  # A step's own table is in `found`.
        sections = [*found.sections, results if has_results else [], section if printed else []]
        return replace(found, sections=sections)

    return replace(
        usual,
        caption=caption,
        picture=lambda frame: frame.story.likeness.picture(frame),
        panel=panel,
        results=usual.results._replace(values=_values, columns=_columns),
    )


def _yield_text(frame: OwnFrame) -> str:
    names = series(frame.story.as_yielded[frame.index].results)
    text = _("Line {line} yields {names}.") if names else _("Line {line} yields this step.")
    return text.format(line=(frame.step.line or 0) + 1, names=names)


def _printed(frame: OwnFrame) -> list[Printed]:
    """Up to this step, and at the last step all."""
    printed = frame.story.outcome.printed[:MOST_PRINTS]
    return [each for at, each in printed if at <= frame.index or frame.status != "running"]


def _notes(frame: OwnFrame) -> Iterator[Note]:
    code, outcome = frame.story.code, frame.story.outcome
    if outcome.fault is not None:
        yield Note(str(error_for(outcome.fault, code)))
    if outcome.changed is not None:
        text = _("“{name}” is changed in place after this yield; the step keeps a copy.")
        yield Note(located(code.path, outcome.changed.line, text.format(name=outcome.changed.name)))
    for line, said in _printed(frame)[-1:]:
        text = _("It printed “{text}”.").format(text=quotable(said, 80))
        yield Note(located(code.path, line, text))


def _per_point(story: OwnStory, step: Step) -> dict[str, Any]:
    rows = -1 if story.data is None else len(story.features.rows)
    found = step.results.items()
    arrays = {name: v for name, v in found if isinstance(v, np.ndarray) and len(v) == rows}
    # A few centroids or weights may be as many as the points by chance.
    return {
        name: values
        for name, values in arrays.items()
        if name not in story.shapes or name in story.likeness.per_point
    }


def _values(story: OwnStory, step: Step) -> dict[str, Any]:
    found = _per_point(story, step).items()
    return step.results | {name: story.features.per_row(values) for name, values in found}


def _columns(story: OwnStory, step: Step) -> dict[str, Any]:
    columns = {}
    for name, values in _per_point(story, step).items():
        if values.ndim == 1:
            columns[name] = values
        elif values.ndim == 2:
            columns |= {f"{name}[{at}]": column for at, column in enumerate(values.T)}
    return {name: story.features.per_row(values) for name, values in columns.items()}
