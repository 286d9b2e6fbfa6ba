"""Keeping the last state on this computer, to restore after a crash or a restart.

Each window writes a lesson file of its own, whose last entry is the stage, and holds a lock on it.
A note in the preferences says what the file has, and whether its window was closed properly.
"""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from mlsteps.core import InputError
from mlsteps.core.engine import Stage
from mlsteps.core.lessons.lesson import SUFFIX, Entry, Lesson, title_for
from mlsteps.core.text import _

from ..banner import Banner
from ..command import Command
from ..preferences import own_folder, preferences
from ..session import Session
from ..work import Job, Work, timer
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
        self._timer = timer(self, _SOONEST_MS, self.keep)
        session.shown.connect(self._keep_soon)
        lessons.changed.connect(self._keep_soon)

    def offer(self, banner: Banner) -> None:
        """After a crash, say that its state is still there, until the user has answered."""
        crashed = [file for file in self._files() if _note(file, "open") and _is_free(file)]
        if crashed:
            text = _("mlsteps did not close properly last time.")
            answered = partial(_take_as_closed, crashed)
            banner.offer(text, _("Restore"), partial(self.restore, crashed[0]), answered)

    def commands(self) -> list[Command]:
        def title(file: Path) -> str:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(int(file.stem) / 1e9))
            name = preferences().value(f"states/{file.stem}/title", "")
            if _note(file, "unsaved"):
                return _("{when}: {title}, not saved").format(when=when, title=name)
            return _("{when}: {title}").format(when=when, title=name)

        found = [
            Command(file.stem, title(file), partial(self.restore, file))
            for file in self._left_behind()
        ]
        return found or [Command("none", _("There is none yet"), enabled=lambda: False)]

    def restore(self, file: Path) -> None:
        from mlsteps.core.lessons import file as lesson_file

        self._lessons.load(partial(lesson_file.load, file), self._use)

    def keep(self) -> None:
        """Write the state in the background, if it has changed."""
        state = self._state()
        if self._job in self._work.jobs:
            self._keep_soon()
        elif state != self._written:
            write = partial(self._write, state, self._lessons.is_modified)
            self._job = self._work.start(write, partial(self._kept, state), failed=lambda _e: None)

    def close(self) -> None:
        self._timer.stop()
        if self._job is not None:  # It was canceled, but may be in the middle of writing.
            with suppress(Exception):
                self._job.future.result()
        state = self._state()
        if state != self._written:
            with suppress(InputError, OSError):
                self._write(state, self._lessons.is_modified)
        if self._lock.isLocked():
            self._describe(state, self._lessons.is_modified, is_open=False)
        self._lock.unlock()
        # States with an unsaved lesson are counted apart, so that others never displace them.
        left = self._left_behind()
        for is_unsaved in (False, True):
            for old in [file for file in left if _note(file, "unsaved") == is_unsaved][_KEPT:]:
                preferences().remove(f"states/{old.stem}")
                with suppress(OSError):
                    old.unlink()

    def _describe(self, state: tuple[Lesson, Stage], is_modified: bool, is_open: bool) -> None:
        lesson, stage = state
        title = lesson.title or title_for(lesson.entries[0].stage if lesson.entries else stage)
        is_unsaved = is_modified and bool(lesson.entries)
        notes = preferences()
        for name, value in (("title", title), ("unsaved", is_unsaved), ("open", is_open)):
            notes.setValue(f"states/{self._file.stem}/{name}", value)
        notes.sync()

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _state(self) -> tuple[Lesson, Stage]:
        return self._session.lesson, self._session.settled.stage

    def _write(self, state: tuple[Lesson, Stage], is_modified: bool) -> float:
        """The seconds that it took. Even the lock waits for the disk, so all of it is in here."""
        from mlsteps.core.lessons import file as lesson_file

        (lesson, stage), started = state, time.monotonic()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        self._describe(state, is_modified, is_open=True)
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
        self._session.open(lambda: current.stage, keys.get(current.title))

    def _files(self) -> list[Path]:
        """Other windows' states, the newest first."""
        files = sorted(self._folder.glob(f"*{SUFFIX}"), reverse=True)
        return [each for each in files if each.stem.isdigit() and each != self._file]

    def _left_behind(self) -> list[Path]:
        return list(filter(_is_free, self._files()))


def _note(file: Path, name: str) -> bool:
    return bool(preferences().value(f"states/{file.stem}/{name}", False, bool))


def _take_as_closed(files: list[Path]) -> None:
    for file in files:
        preferences().setValue(f"states/{file.stem}/open", False)


def _lock_of(file: Path) -> QLockFile:
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # A lock is stale only once its process has ended.
    return lock


def _is_free(file: Path) -> bool:
    lock = _lock_of(file)
    is_free = lock.tryLock(0)
    lock.unlock()
    return is_free
