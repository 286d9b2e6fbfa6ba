"""The open lesson and its file."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from mlsteps.core.data.atomic import stamp_of
from mlsteps.core.engine.slides import translated_slide
from mlsteps.core.lessons.history import LessonHistory
from mlsteps.core.lessons.lesson import SUFFIX, Lesson, bundled_name
from mlsteps.core.text import _

from ...theme import LIGHT
from ..command import Command
from ..dialogs import ask_for_file, ask_where_to_save, confirms, ending_in
from ..session import Session
from ..work import Job, Work
from .editor import LessonEditor

if TYPE_CHECKING:
    from .thumbnails import Thumbnails

Loaded = TypeVar("Loaded")


class Lessons(LessonEditor):
    def __init__(self, session: Session, work: Work, parent: QWidget) -> None:
        super().__init__(session, parent)
        self.shows_next_step = False
        self.path: Path | None = None
        self._work, self._window = work, parent
        self._saved = session.lesson
        self._saving: Job | None = None
        self._stamps: dict[Path, object] = {}  # Of each file, when it was last read or written.

    @property
    def is_modified(self) -> bool:
        return self.lesson != self._saved

    @cached_property
    def thumbnails(self) -> "Thumbnails":
        from .thumbnails import Thumbnails

        return Thumbnails(self._session, self._work, self)

    def translate(self) -> None:
        """Put the ready-made texts into the current language. That is no change to save or undo."""
        self._saved = self._saved.translated()
        self._history.translate()
        self._session.lesson = self.lesson.translated()
        self._session.playback.forget_runs()
        self._session.change_stage(translated_slide)

    def toggle(self) -> None:
        self.is_shown = not self.is_shown
        self.changed.emit()

    def new(self) -> None:
        if self.may_discard():
            self.adopt(Lesson())

    def choose(self) -> None:
        folder, kinds = self.path.parent if self.path else "", {_("Lessons"): f"*{SUFFIX}"}
        if path := ask_for_file(self._window, _("Open a lesson"), folder, kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        from mlsteps.core.lessons import file

        def use(loaded: tuple[object, Lesson]) -> None:
            self._stamps[path], lesson = loaded
            self.adopt(lesson, path if bundled_name(path) is None else None)

        self.load(lambda: (stamp_of(path), file.load(path)), use)

    def bundled(self) -> list[Command]:
        from mlsteps.core.lessons.bundled import bundled, bundled_titles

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
        self._saved, self.path = lesson if is_saved else Lesson(), path
        self.is_shown, self._history = True, LessonHistory()
        self._show_lesson(lesson)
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

        from .algorithm_pictures import with_pictures

        def write() -> None:
            file.save(with_pictures(lesson, self._session.playback, self._work, LIGHT), path)
            self._stamps[path] = stamp_of(path)  # Here, since a canceled job delivers nothing.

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
        self._finish_saving()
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
            self._finish_saving()
        return answer == buttons.Discard or not self.is_modified

    def _finish_saving(self) -> None:
        """The pictures of a user's algorithm are painted on this thread, so it cannot just wait."""
        while self._saving in self._work.jobs:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            time.sleep(0.002)

    def _may_replace(self, path: Path) -> bool:
        stamp = stamp_of(path)
        if stamp is None or stamp == self._stamps.get(path, stamp):
            return True
        text = _(
            "“{name}” has been changed outside this window. Replace it? "
            "To keep both versions, answer No, and save the lesson under another name."
        )
        return confirms(self._window, text.format(name=path.name))

    def _ask_about_the_stage(self) -> bool:
        """If the stage differs from its scene, ask which to save. False means not to save."""
        position, stage = self.position, self._session.settled.stage
        if position is None or (entry := self.lesson.entries[position]).stage.setup == stage.setup:
            return True
        if entry.is_about(stage):
            text = _("The stage differs from scene {number} of the lesson. Save it as that scene?")
        else:
            text = _("The stage is not in the lesson. Add it after scene {number}?")
        buttons = QMessageBox.StandardButton
        choices = buttons.Yes | buttons.No | buttons.Cancel
        answer = QMessageBox.question(
            self._window, "mlsteps", text.format(number=position + 1), choices
        )
        if answer != buttons.Yes:
            return answer == buttons.No
        if not entry.is_about(stage):
            return self.add() is not None
        self.update(position)
        return True
