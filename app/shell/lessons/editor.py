"""Every change to the open lesson, with undo and redo."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from mlsteps.core.engine import Stage
from mlsteps.core.engine.kept_names import with_names_of
from mlsteps.core.lessons.entry import Entry
from mlsteps.core.lessons.history import LessonHistory, Version
from mlsteps.core.lessons.lesson import Lesson, title_for
from mlsteps.core.text import InputError

from ..session import Session


class LessonEditor(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.is_shown = False
        self._session = session
        self._history = LessonHistory()
        self._followed = session.settled.stage
        session.shown.connect(self._keep_names)

    @property
    def lesson(self) -> Lesson:
        return self._session.lesson

    @property
    def position(self) -> int | None:
        """Of the entry that is on the stage."""
        return self.lesson.position_of(self._session.displayed.stage)

    @property
    def entry(self) -> Entry | None:
        """The one on the stage, unless the user has changed its run since."""
        return self.lesson.entry_of(self._session.settled.stage)

    def set_lesson(self, lesson: Lesson, typing: Hashable = None) -> None:
        """Changes in a row with the same `typing` are undone together."""
        if lesson != self.lesson:
            self._history.record(self._version(), typing)
            self._show_lesson(lesson)

    def go_to(self, position: int) -> None:
        entry = self.lesson.entries[position]
        self._session.open(lambda: entry.opening, entry.key)

    def go_by(self, entries: int) -> None:
        position = 0 if self.position is None else self.position + entries
        if 0 <= position < len(self.lesson.entries):
            self.go_to(position)

    def add(self) -> Entry | None:
        """The stage as it is now, after the current entry. None if the lesson is full."""
        stage = replace(self._session.settled.stage, asked=None)
        entry = Entry(title_for(stage), "", stage)
        if self._insert([entry]) is None:
            return None
        self._session.change_stage(lambda stage: replace(stage, entry=entry.key))
        return entry

    def insert(self, entries: Sequence[Entry]) -> None:
        """After the current entry. The first of them is shown."""
        if entries and (position := self._insert(entries)) is not None:
            self.go_to(position)

    def duplicate(self) -> None:
        if self.position is not None:
            self.insert([self.lesson.entries[self.position].duplicate()])

    def update(self, position: int) -> None:
        """Keep the stage in place of an entry's."""
        entry = self.lesson.entries[position].updated(self._session.settled.stage)
        self.set_lesson(self.lesson.replacing(entry))

    def remove(self, position: int) -> None:
        """The entry that takes its place is shown."""
        is_shown = position == self.position
        self.set_lesson(self.lesson.without(position))
        if is_shown and self.lesson.entries:
            self.go_to(min(position, len(self.lesson.entries) - 1))

    def move_by(self, places: int) -> None:
        if self.position is not None:
            self.set_lesson(self.lesson.moving(self.position, self.position + places))

    def change_entry(self, change: Callable[[Entry], Entry]) -> None:
        """Change the entry on the stage. A stage that is in no lesson is added first."""
        entry = self.add() if self.position is None else self.entry
        if entry is not None:
            self.set_lesson(self.lesson.replacing(change(entry)))

    @property
    def can_change_entry(self) -> bool:
        return self.position is None or self.entry is not None

    @property
    def can_undo(self) -> bool:
        return bool(self._history.earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.later)

    def undo(self) -> None:
        if self.can_undo:
            self._restore(self._history.undo(self._version()))

    def redo(self) -> None:
        if self.can_redo:
            self._restore(self._history.redo(self._version()))

    def undo_or(self, on_the_stage: Callable[[], None]) -> None:
        """Undo whichever has changed last: the lesson, or the stage."""
        session, earlier = self._session, self._history.earlier
        is_last = earlier and (
            earlier[-1].stage_edits >= session.edits or not session.history.can_undo
        )
        self.undo() if is_last else on_the_stage()

    def redo_or(self, on_the_stage: Callable[[], None]) -> None:
        session, later = self._session, self._history.later
        is_next = later and (later[-1].stage_edits <= session.edits or not session.history.can_redo)
        self.redo() if is_next else on_the_stage()

    def _insert(self, entries: Sequence[Entry]) -> int | None:
        """Their position, or None if the lesson would be too long to save."""
        from mlsteps.core.lessons.file import check_entry_count

        try:
            check_entry_count(len(self.lesson.entries) + len(entries))
        except InputError as error:
            self._session.failed.emit(error)
            return None
        position = len(self.lesson.entries) if self.position is None else self.position + 1
        self.is_shown = True
        self.set_lesson(self.lesson.inserting(position, *entries))
        return position

    def _keep_names(self) -> None:
        """What is renamed on an entry's stage goes into the entry at once, as a caption does."""
        before, stage = self._followed, self._session.settled.stage
        self._followed = stage
        if before is stage or (entry := self.entry) is None or not entry.holds(before):
            return
        if with_names_of(stage, before) != before:
            renamed = replace(entry, stage=with_names_of(stage, entry.stage))
            self.set_lesson(self.lesson.replacing(renamed))

    def _version(self) -> Version:
        return Version(self.lesson, self._session.settled.stage.entry, self._session.edits)

    def _restore(self, version: Version) -> None:
        """With the entry that was shown then, so that the user sees what has changed."""
        shown, was_held = self._session.settled.stage, self.entry is not None
        self._show_lesson(version.lesson)
        position = self.lesson.position_of(replace(shown, entry=version.entry))
        is_left = version.entry != shown.entry or (was_held and self.entry is None)
        if position is not None and is_left:
            self.go_to(position)
        elif (entry := self.entry) is not None:
            self._session.change_stage(
                lambda now: with_names_of(entry.stage, now) if entry.holds(now) else now
            )

    def _show_lesson(self, lesson: Lesson) -> None:
        before, self._session.lesson = self.lesson, lesson
        stage = self._session.settled.stage
        if _seen(before, stage) != _seen(lesson, stage):
            self._session.change_stage(lambda same: same)
        self._session.looked_ahead.emit()
        self.changed.emit()


def _seen(lesson: Lesson, stage: Stage) -> object:
    """All of a lesson that shows on the stage."""
    if (position := lesson.position_of(stage)) is None:
        return None
    return position, len(lesson.entries), replace(lesson.entries[position], notes="")
