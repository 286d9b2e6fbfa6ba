"""The open lesson: changing it, and its file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from mlsteps.core.lessons.lesson import SUFFIX, Entry, Lesson, bundled, bundled_titles, title_for
from mlsteps.core.text import _

from ..command import Command
from ..dialogs import ask_where_to_save
from ..session import Session
from ..work import Job, Work


class Lessons(QObject):
    changed = Signal()

    def __init__(self, session: Session, work: Work, parent: QWidget) -> None:
        super().__init__(parent)
        self.is_shown = False
        self.shows_next_step = False
        self.path: Path | None = None
        self._session, self._work, self._window = session, work, parent
        self._saved = session.lesson
        self._removed: list[tuple[int, Entry]] = []
        self._saving: Job | None = None

    @property
    def lesson(self) -> Lesson:
        return self._session.lesson

    @property
    def position(self) -> int | None:
        """Of the entry that is on the stage."""
        return self.lesson.position_of(self._session.displayed.stage)

    @property
    def is_modified(self) -> bool:
        return self.lesson != self._saved

    @property
    def can_bring_back(self) -> bool:
        return bool(self._removed)

    def toggle(self) -> None:
        self.is_shown = not self.is_shown
        self.changed.emit()

    def set_lesson(self, lesson: Lesson) -> None:
        self._session.lesson = lesson
        self._session.looked_ahead.emit()
        self.changed.emit()

    # Entries

    def go_to(self, position: int) -> None:
        entry = self.lesson.entries[position]
        self._session.open(lambda: entry.opening, entry.key)

    def add(self) -> None:
        """The stage as it is now, at the end of the lesson."""
        stage = self._session.settled.stage
        entry = Entry(title_for(stage), "", stage)
        self.is_shown = True
        self.set_lesson(self.lesson.inserting(len(self.lesson.entries), entry))
        self._session.change_stage(lambda stage: replace(stage, entry=entry.key))

    def update(self, position: int) -> None:
        self._removed.append((position, self.lesson.entries[position]))
        self.set_lesson(self.lesson.with_entry(position, stage=self._session.settled.stage))

    def remove(self, position: int) -> None:
        self._removed.append((position, self.lesson.entries[position]))
        self.set_lesson(self.lesson.without(position))

    def bring_back(self) -> None:
        """The entry that was last removed or replaced."""
        position, entry = self._removed.pop()
        still_at = self.lesson.position_of(entry.opening)
        if still_at is None:
            self.set_lesson(self.lesson.inserting(position, entry))
        else:
            self.set_lesson(self.lesson.with_entry(still_at, stage=entry.stage))

    def keep_panes(self, panes: list[str]) -> None:
        """The entry on the stage remembers which panes are open."""
        if (position := self.position) is not None:
            stage = self.lesson.entries[position].stage
            stage = stage.with_each(lambda scene: scene.with_look(panes=panes))
            self.set_lesson(self.lesson.with_entry(position, stage=stage))

    # Files

    def new(self) -> None:
        if self.may_discard():
            self.adopt(Lesson())

    def choose(self) -> None:
        kinds, folder = f"{_('Lessons')} (*{SUFFIX})", str(self.path.parent) if self.path else ""
        path, _kind = QFileDialog.getOpenFileName(self._window, _("Open a lesson"), folder, kinds)
        if path:
            self.open(Path(path))

    def open(self, path: Path) -> None:
        from mlsteps.core.lessons import file

        self.load(partial(file.load, path), partial(self.adopt, path=path))

    def bundled(self) -> list[Command]:
        return [
            Command(name, title, partial(self.load, partial(bundled, name), self.adopt))
            for name, title in bundled_titles().items()
        ]

    def load(self, read: Callable[[], Lesson], use: Callable[[Lesson], None]) -> None:
        def loaded(lesson: Lesson) -> None:
            if self.may_discard():
                use(lesson)

        self._work.start(read, loaded, _("Opening the lesson…"))

    def adopt(self, lesson: Lesson, path: Path | None = None, is_saved: bool = True) -> None:
        self._saved, self.path, self._removed = lesson if is_saved else Lesson(), path, []
        self.is_shown = True
        self.set_lesson(lesson)
        if lesson.entries:
            self.go_to(0)

    def save(self) -> None:
        if self.path is None:
            self.save_as()
        else:
            self.save_to(self.path)

    def save_as(self) -> None:
        name = self.path or Path(f"{_('lesson')}{SUFFIX}")
        if path := ask_where_to_save(self._window, _("Save the lesson"), name, _("Lessons")):
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        from mlsteps.core.lessons import file

        def saved(_nothing: None) -> None:
            self._saved, self.path = lesson, path
            self.changed.emit()
            self._session.told.emit(_("Saved {name}.").format(name=path.name))

        if not self.lesson.entries:
            self.add()
        if not self._ask_about_the_stage():
            return
        if not self.lesson.title:
            self.set_lesson(replace(self.lesson, title=path.stem))
        lesson = self.lesson
        self._work.cancel(self._saving)
        self._saving = self._work.start(partial(file.save, lesson, path), saved, _("Saving…"))

    def may_discard(self) -> bool:
        """Whether the open lesson can go. With unsaved changes, it asks first."""
        self._work.wait_for(self._saving)
        if not self.is_modified or not self.lesson.entries:
            return True
        buttons = QMessageBox.StandardButton
        answer = QMessageBox.question(
            self._window,
            "mlsteps",
            _("The lesson has changes that are not saved. Save them?"),
            buttons.Save | buttons.Discard | buttons.Cancel,
            buttons.Save,
        )
        if answer == buttons.Save:
            self.save()
            self._work.wait_for(self._saving)
        return answer == buttons.Discard or not self.is_modified

    def _ask_about_the_stage(self) -> bool:
        """If the stage differs from its scene, ask which to save. False means not to save."""
        position, buttons = self.position, QMessageBox.StandardButton
        if position is None:
            return True
        if self.lesson.entries[position].stage.setup == self._session.settled.stage.setup:
            return True
        text = _("The stage differs from scene {number} of the lesson. Save it as that scene?")
        choices = buttons.Yes | buttons.No | buttons.Cancel
        answer = QMessageBox.question(
            self._window, "mlsteps", text.format(number=position + 1), choices
        )
        if answer == buttons.Yes:
            self.update(position)
        return answer != buttons.Cancel
