"""Working ahead of the user: where Step leads, the rest of the run, and the lesson's next entry."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from mlsteps.core.engine import Playback, Stage, StageFrames, step_after
from mlsteps.core.lessons.entry import Entry
from mlsteps.core.lessons.lesson import Lesson
from mlsteps.core.lessons.stops import Stop, stops_of
from mlsteps.core.numerics import sparing_a_core

from .view_types import view_type
from .work import Job, Work


class LookAhead(QObject):
    """It tells no error, since the user meets it on getting that far."""

    found = Signal()

    def __init__(self, playback: Playback, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self.next_step: int | None = None
        self._playback, self._work = playback, work
        self._job: Job | None = None
        self._stops: tuple[Entry | None, list[Stop]] = (None, [])

    def stops_of(self, entry: Entry | None) -> list[Stop]:
        known, stops = self._stops
        return stops if known and entry and replace(known, notes=entry.notes) == entry else []

    def follow(self, displayed: StageFrames) -> None:
        is_known, step = all(run.keys for run in displayed.runs), displayed.stage.step
        self.next_step = step_after("step", step, displayed.runs) if is_known else None

    def stop(self) -> None:
        self._work.cancel(self._job)

    def start(self, displayed: StageFrames, lesson: Lesson) -> None:
        if self.next_step is not None and lesson.position_of(displayed.stage) is None:
            return
        entry, following = lesson.entry_of(displayed.stage), lesson.after(displayed.stage)

        def found(next_step: int) -> None:
            self.next_step = next_step
            self.found.emit()
            self._job = self._work.start(finish, finished, failed=lambda _error: finished([]))

        def finish() -> list[Stop]:
            with sparing_a_core():
                if entry is not None and entry.is_paced:
                    return list(stops_of(entry, self._playback))
                for run in displayed.runs:
                    run.survey()
            return []

        def finished(stops: list[Stop]) -> None:
            self._stops = (entry, stops)
            self.found.emit()
            if following is not None:
                prepare = partial(self._prepare, following.opening)
                self._job = self._work.start(prepare, lambda _none: None, failed=lambda _e: None)

        self.stop()
        find = partial(step_after, "step", displayed.stage.step, displayed.runs)
        self._job = self._work.start(find, found, failed=lambda _error: self.found.emit())

    def _prepare(self, stage: Stage) -> None:
        with sparing_a_core():
            self._playback.prepare(stage)
        self._work.on_ui_thread(view_type, stage.scene.topic)
