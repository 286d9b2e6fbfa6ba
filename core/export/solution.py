"""The worked solution of any run: the problem, and then each step."""

from collections.abc import Collection, Iterator
from typing import Any

from ..data import Table
from ..engine import Frame, Run, Scene, declarations
from ..engine.models.model import ModelStory
from ..numerics import checkpoint
from ..text import (
    Block,
    Cell,
    Prose,
    ResultTable,
    _,
    count,
    ngettext,
    pgettext,
)
from ..text.language import plural
from ..text.widths import shortened
from .document import Figure, Heading, Listing, Passage, TextTable, written

MOST_STEPS = 60  #: Of a longer run, a solution has the first few steps and the last.
FIRST_STEPS = 20
MOST_ROWS, MOST_COLUMNS = 40, 20  #: Of the data, and of the table of results.
_ALL_DECIMALS = 10

AnyFrame = Frame[Any, Any, Any]


def solution(frame: AnyFrame, title: str) -> list[Passage]:
    """Of the run up to `frame`."""
    return [Heading(title, 1), *_problem(frame), *worked_steps(frame), *_result(frame)]


def worked_steps(last: AnyFrame, first: int = 0) -> Iterator[Passage]:
    """From the step `first` to the frame `last`."""
    run, decimals = Run(_unclicked(last.scene), last.run), last.look.decimals
    is_long = last.index - first >= MOST_STEPS
    tables: list[Block] = []  # Those of the step before are not repeated.
    for index in [*range(first, first + FIRST_STEPS if is_long else last.index), last.index]:
        checkpoint()
        if is_long and index == last.index:
            text = _("The run is long, so steps {first} to {last} are left out.")
            yield Prose(text.format(first=count(first + FIRST_STEPS), last=count(index - 1)))
        if run.is_edited_at(index - 1):
            yield Prose(_("Here the run was changed by hand."))
        frame = run.frame(index)
        yield Heading(frame.caption.title)
        yield Prose(frame.caption.text)
        blocks = list((run.topic.solution or run.topic.arithmetic)(frame))
        yield from written((each for each in blocks if each not in tables), decimals)
        tables = [each for each in blocks if isinstance(each, ResultTable)]
        yield Figure(frame.scene, frame.caption.title)


def _result(frame: AnyFrame) -> Iterator[Passage]:
    if (results := frame.table()).rows:
        yield Heading(_("Result"))
        yield from _cut_short(results, len(results.rows), len(results.header), frame.look.decimals)


def _unclicked(scene: Scene) -> Scene:
    """What the user has clicked or opened does not decide what is written. Their names stay."""
    usual = {
        name: each.default
        for name, each in declarations(type(scene.look)).items()
        if each.place == "hidden" and name not in ("axis_names", "cluster_names")
    }
    usual |= dict.fromkeys(scene.look.by_hand, False)
    return scene.selecting(None).with_look(**usual | {"folds": (), "panes": ()})


def _problem(frame: AnyFrame) -> Iterator[Passage]:
    yield Heading(pgettext("an exercise", "Problem"))
    if frame.summary:
        yield Prose(frame.summary)
    if isinstance(frame.scene.data, Table):
        tested = frame.story.split.test_rows if isinstance(frame.story, ModelStory) else ()
        yield from _data(frame.scene.data, _in_use(frame), tested, frame.look.decimals)
    yield from _settings(frame)
    yield from map(Prose, frame.run.topic.conventions(frame))
    if lines := frame.pseudocode:
        yield Listing(lines)
    text = ngettext(
        "Numbers are shown with at most {count} decimal, and are computed with all their digits.",
        "Numbers are shown with at most {count} decimals, and are computed with all their digits.",
        frame.look.decimals,
    )
    yield Prose(text.format(count=frame.look.decimals))


def _in_use(frame: AnyFrame) -> set[str]:
    """The columns of the table that the features come from, and the one that is predicted."""
    settings = frame.story.settings_at(frame.step).values()
    predicted = filter(None, map(settings.get, ("target", "label")))
    return {*map(frame.story.data.source_of, frame.story.columns), *predicted}


def _data(
    table: Table, in_use: Collection[str], tested: Collection[int], decimals: int
) -> Iterator[Passage]:
    """Of a wide table, only the columns in use and the label."""
    columns = [each for each in table.columns if each.role != "id" or each.name in in_use]
    if len(columns) > MOST_COLUMNS and in_use:
        columns = [each for each in columns if each.name in in_use or each.role == "label"]
    first = columns[:MOST_COLUMNS]
    rows: list[list[Cell]] = [
        [table.name_of(row), *(each.values.item(row) for each in first)]
        for row in range(min(table.rows, MOST_ROWS))
    ]
    if len(tested):
        yield Prose(_("The rows marked “test” are not learned from; they only score the model."))
        for row in (each for each in tested if each < MOST_ROWS):
            rows[row][0] = _("{name} (test)").format(name=rows[row][0])
    listed = ResultTable(_("Data"), [_("point"), *(each.name for each in first)], rows)
    # Only from all the rows can the steps be repeated, which takes all their digits.
    decimals = _ALL_DECIMALS if table.rows <= MOST_ROWS else decimals
    yield from _cut_short(listed, table.rows, len(columns) + 1, decimals)


def _cut_short(table: ResultTable, rows: int, columns: int, decimals: int) -> Iterator[Passage]:
    """The whole table has so many `rows` and `columns`, of which the first names the rows."""
    header, *cells = (each[: MOST_COLUMNS + 1] for each in (table.header, *table.rows[:MOST_ROWS]))
    yield TextTable.of(ResultTable(table.title, list(map(str, header)), cells), decimals)
    if rows > MOST_ROWS:
        text = plural("These are the first {shown} of {total} rows.", rows)
        yield Prose(text.format(shown=MOST_ROWS, total=count(rows)))
    if columns > MOST_COLUMNS + 1:
        text = plural("These are the first {shown} of {total} columns.", columns - 1)
        yield Prose(text.format(shown=MOST_COLUMNS, total=count(columns - 1)))


def _settings(frame: AnyFrame) -> Iterator[Passage]:
    """Those that apply, as they are at the start."""
    settings, rows = frame.story.settings_at(frame.run.steps[0]), []
    for name, declared in declarations(type(settings)).items():
        value = getattr(settings, name)
        if value is not None and (declared.when is None or declared.when(frame)):
            rows.append(
                [declared.label or name, shortened(declared.text_of(value, 10, MOST_COLUMNS), 200)]
            )
    return written([ResultTable(_("Settings"), [_("setting"), _("value")], rows)], 0)
