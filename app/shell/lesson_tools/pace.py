"""Setting where an entry starts and ends, with the step that is on the stage."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mlsteps.core.engine import END
from mlsteps.core.engine.slides import form_of
from mlsteps.core.lessons.data_alone import has_points
from mlsteps.core.lessons.entry import Entry, Pace
from mlsteps.core.text import _, count, counted, pgettext

from ..command import Command
from ..lessons.editor import LessonEditor
from ..session import Session

_ONE_STEP = ("text", "page")  # Forms of slides.


def pace_commands(lessons: LessonEditor, session: Session) -> list[Command]:
    """A second use of a checked command takes it back."""
    entry, frames = lessons.entry, session.settled.frames
    pace, step = entry.pace if entry else Pace(), session.settled.stage.step
    is_still = entry is not None and entry.is_still
    can_change = lessons.can_change_entry and form_of(session.settled.stage) not in _ONE_STEP

    def command(
        name: str,
        title: str,
        change: Callable[[Entry], Entry],
        is_on: bool | None = None,
        applies: bool = True,
    ) -> Command:
        run, checked = partial(lessons.change_entry, change), lambda: bool(is_on)
        return Command(
            name,
            title,
            run,
            enabled=lambda: can_change and applies,
            checked=None if is_on is None else checked,
        )

    def jump(entry: Entry) -> Entry:
        if pace.then_result:
            return replace(entry, pace=pace._replace(then_result=False))
        return entry.ending_at(step if pace.last == END or is_still else pace.last, True)

    def still(entry: Entry) -> Entry:
        return replace(entry, pace=Pace()) if is_still else entry.still_at(step)

    def data_alone(entry: Entry) -> Entry:
        return entry.still_at(step, not pace.data_alone)

    def all_steps(entry: Entry) -> Entry:
        return replace(entry, stage=entry.stage.at(0), pace=Pace())

    has_all = entry is None or (pace == Pace() and entry.stage.step == 0)
    has_data = any(map(has_points, frames))
    return [
        command("start_here", _("Start here"), lambda each: each.starting_at(step)),
        command("end_here", _("End here"), lambda each: each.ending_at(step, pace.then_result)),
        command("then_result", _("Then jump to the result"), jump, pace.then_result),
        command("still", pgettext("one picture without steps", "Still"), still, is_still),
        command("data_alone", _("Data alone"), data_alone, pace.data_alone, has_data),
        command("all_steps", _("All steps"), all_steps, applies=not has_all),
    ]


def pace_in_words(entry: Entry) -> str:
    first, pace = entry.stage.step, entry.pace
    if form_of(entry.stage) in _ONE_STEP:
        text = _("Slide")
    elif entry.is_still:
        text = (
            _("Data alone") if pace.data_alone else pgettext("one picture without steps", "Still")
        )
    elif first == END:
        text = _("The result")
    elif pace.last == END:
        text = _("From step {first}") if first else _("All steps")
    elif pace.then_result and pace.last <= first:
        text = _("Step {first}, then the result")
    elif pace.then_result:
        text = _("Steps {first}–{last}, then the result")
    else:
        text = _("Steps {first}–{last}")
    parts = [text.format(first=count(first), last=count(pace.last))]
    if asked := len(entry.questions):
        parts.append(counted("{count} question", "{count} questions", asked))
    return " · ".join(parts)
