"""The open lesson: changing it, and its file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from mlsteps.core.lessons.lesson import SUFFIX, Entry, Lesson, bundled, bundled_titles, title_for
from mlsteps.core.text import _

from ..command import Command
from ..dialogs import ask_where_to_save, confirms, ending_in
from ..session import Session
from ..work import Job, Work

Loaded = TypeVar("Loaded")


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
        self._stamps: dict[Path, object] = {}  # Of each file, when it was last read or written.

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

    # Files

    def new(self) -> None:
        if self.may_discard():
            self.adopt(Lesson())

    def choose(self) -> None:
        kinds = f"{_('Lessons')} (*{SUFFIX});;{_('All files')} (*)"
        folder = str(self.path.parent) if self.path else ""
        path, _kind = QFileDialog.getOpenFileName(self._window, _("Open a lesson"), folder, kinds)
        if path:
            self.open(Path(path))

    def open(self, path: Path) -> None:
        from mlsteps.core.lessons import file

        def use(loaded: tuple[object, Lesson]) -> None:
            self._stamps[path], lesson = loaded
            self.adopt(lesson, path)

        self.load(lambda: (_stamp(path), file.load(path)), use)

    def bundled(self) -> list[Command]:
        return [
            Command(name, title, partial(self.load, partial(bundled, name), self.adopt))
            for name, title in bundled_titles().items()
        ]

    def load(self, read: Callable[[], Loaded], use: Callable[[Loaded], None]) -> None:
        def loaded(result: Loaded) -> None:
            if self.may_discard():
                use(result)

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
        name = ending_in(SUFFIX, self.path or Path(_("lesson")))
        if path := ask_where_to_save(self._window, _("Save the lesson"), name, _("Lessons")):
            self._stamps.pop(path, None)  # The dialog has asked about replacing it.
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        from mlsteps.core.lessons import file

        def write() -> None:
            file.save(lesson, path)
            self._stamps[path] = _stamp(path)  # Here, since a canceled job delivers nothing.

        def saved(_nothing: None) -> None:
            self._saved, self.path = lesson, path
            self.changed.emit()
            self._session.told.emit(_("Saved {name}.").format(name=path.name))

        if not self._may_replace(path):
            return
        if not self.lesson.entries:
            self.add()
        if not self._ask_about_the_stage():
            return
        if not self.lesson.title:
            self.set_lesson(replace(self.lesson, title=ending_in(SUFFIX, path).stem))
        lesson = self.lesson
        self._work.cancel(self._saving)
        self._saving = self._work.start(write, saved, _("Saving…"))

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

    def _may_replace(self, path: Path) -> bool:
        stamp = _stamp(path)
        if stamp is None or stamp == self._stamps.get(path, stamp):
            return True
        text = _(
            "“{name}” has been changed outside this window. Replace it? "
            "To keep both versions, answer No, and save the lesson under another name."
        )
        return confirms(self._window, text.format(name=path.name))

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


def _stamp(path: Path) -> object:
    """What changes when a file is written, or None if there is no such file."""
    try:
        status = path.expanduser().stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
