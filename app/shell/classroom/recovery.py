"""Keeping the last state on this computer, to restore after a crash or a restart.

Each window writes a lesson file of its own, whose last entry is the stage. It holds a lock beside
the file, so a lock whose process is gone marks a crash.
"""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from mlsteps.core import InputError
from mlsteps.core.language import _
from mlsteps.core.lesson import SUFFIX, Entry, Lesson
from mlsteps.core.scene import Stage

from ..banner import Banner
from ..preferences import own_folder
from ..session import Session
from ..work import Job, Work
from .lessons import Lessons

_KEPT = 5
_SOONEST_MS = 2000


class Recovery(QObject):
    def __init__(self, session: Session, lessons: Lessons, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._lessons, self._work = session, lessons, work
        self._folder = own_folder() / "last states"
        self._file = self._folder / f"{time.time_ns()}{SUFFIX}"
        self._lock = _lock_of(self._file)
        self._written = self._state()
        self._job: Job | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SOONEST_MS)
        self._timer.timeout.connect(self.keep)
        session.shown.connect(self._keep_soon)
        lessons.changed.connect(self._keep_soon)

    def offer(self, banner: Banner) -> None:
        """After a crash, say that its state is still there."""
        crashed = {file for file in self._files() if Path(_lock_of(file).fileName()).exists()}
        if found := crashed.intersection(self._left_behind()):
            text = _("mlsteps did not close properly last time.")
            banner.offer(text, _("Restore"), partial(self.restore, max(found)))

    def restore(self, file: Path | None = None) -> None:
        from mlsteps.core import lesson_file

        file = file or next(iter(self._left_behind()), None)
        if file is None:
            self._work.failed.emit(InputError(_("There is no earlier state to restore.")))
        else:
            self._lessons.load(partial(lesson_file.load, file), self._use)

    def keep(self) -> None:
        """Write the state in the background, if it has changed."""
        state = self._state()
        if self._job in self._work.jobs:
            self._keep_soon()
        elif state != self._written and self._claim():
            self._job = self._work.start(
                partial(self._write, state), partial(self._kept, state), failed=lambda _error: None
            )

    def close(self) -> None:
        self._timer.stop()
        if (state := self._state()) != self._written and self._claim():
            with suppress(InputError, OSError):
                self._write(state)
        self._lock.unlock()
        for old in self._left_behind()[_KEPT - 1 :]:
            with suppress(OSError):
                old.unlink()

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _state(self) -> tuple[Lesson, Stage]:
        return self._session.lesson, self._session.settled.stage

    def _claim(self) -> bool:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def _write(self, state: tuple[Lesson, Stage]) -> float:
        from mlsteps.core import lesson_file

        (lesson, stage), started = state, time.monotonic()
        position = lesson.position_of(stage)
        current = Entry("" if position is None else str(position), "", stage)
        lesson_file.save(lesson.inserting(len(lesson.entries), current), self._file)
        return time.monotonic() - started

    def _kept(self, state: tuple[Lesson, Stage], seconds: float) -> None:
        self._written = state
        # Large data is written less often, so that this takes a small share of the time.
        self._timer.setInterval(max(_SOONEST_MS, round(seconds * 50_000)))

    def _use(self, state: Lesson) -> None:
        *entries, current = state.entries
        was_shown = self._lessons.is_shown
        self._lessons.adopt(replace(state, entries=tuple(entries)), is_saved=False)
        if not entries and not was_shown:
            self._lessons.toggle()
        keys = {str(position): entry.key for position, entry in enumerate(entries)}
        self._session.open(lambda: replace(current.stage, entry=keys.get(current.title)))

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob(f"*{SUFFIX}"), reverse=True)

    def _left_behind(self) -> list[Path]:
        """The states of windows that are no longer open, the newest first."""
        return [file for file in self._files() if file != self._file and _is_free(file)]


def _lock_of(file: Path) -> QLockFile:
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # A lock is stale only once its process has ended.
    return lock


def _is_free(file: Path) -> bool:
    lock = _lock_of(file)
    is_free = lock.tryLock(0)
    lock.unlock()
    return is_free
