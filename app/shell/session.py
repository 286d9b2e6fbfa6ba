"""The one-way flow: input becomes a new stage, a worker computes it, and the window shows it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Literal

from PySide6.QtCore import QObject, Signal

from mlsteps.core import InputError
from mlsteps.core.engine import END, Change, Scene, Stage, compare, examples
from mlsteps.core.engine.kept_names import with_surviving_names
from mlsteps.core.engine.opening import with_data_of
from mlsteps.core.engine.playback import Playback, Press, StageFrames
from mlsteps.core.engine.restaging import retried
from mlsteps.core.engine.undo import History
from mlsteps.core.lessons.lesson import Lesson
from mlsteps.core.lessons.stops import Stop, stops_of
from mlsteps.core.text import Note, _

from .look_ahead import LookAhead
from .view_types import view_type
from .work import Job, Work

_STALE = 0.25  # Seconds after which a newer request interrupts the one in progress.


@dataclass(frozen=True)
class _Request:
    apply: Callable[[Stage], Stage]  #: Runs off the UI thread.
    kind: Literal["press", "change", "replacement"]


class Session(QObject):
    """Requests apply in order and none is lost, except that only the newest preview counts.

    A request that fails changes nothing: the stage stays as it was.
    """

    shown = Signal(StageFrames, bool)  #: And whether to animate the way there.
    arriving = Signal(StageFrames, str)  #: Make the "stage" or "panel" of the next topic.
    failed = Signal(object)
    told = Signal(str)  #: A message that is not an error, such as "Saved slides.pdf."
    looked_ahead = Signal()  #: `next_step` or the runs' lengths have become known.

    def __init__(
        self, displayed: StageFrames, playback: Playback, work: Work, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.displayed = displayed
        self.settled = displayed  #: The last that was no preview.
        self.lesson = Lesson()
        self.edits = 0  #: How many changes of the stage there are to undo, in all topics.
        self.keeps_data = False
        self.retries_refused = False  #: Whether a new setting is tried on the refused table too.
        self.playback, self._work = playback, work
        self._histories = {displayed.stage.scenes[0].topic: History(displayed.stage)}
        self._requests: list[_Request] = []
        self._refused: list[_Request] = []
        self._preview: _Request | None = None
        self._job: Job | None = None
        self._is_showing = False
        self._ahead = LookAhead(playback, work, self)
        self._ahead.found.connect(self.looked_ahead)
        self._ahead.start(displayed, self.lesson)

    @property
    def topic(self) -> str:
        return self.displayed.stage.scenes[0].topic

    @property
    def history(self) -> History:
        return self._histories[self.topic]

    @property
    def next_step(self) -> int | None:
        return self._ahead.next_step

    @property
    def stops(self) -> list[Stop]:
        """Those of the entry on the stage, if it has a pace and they are known."""
        return self._ahead.stops_of(self.lesson.entry_of(self.settled.stage))

    @property
    def at_last_stop(self) -> bool:
        if stops := self.stops:
            return Stop.of(self.settled.stage).order >= stops[-1].order
        return self.settled.at_end

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    @property
    def has_requests(self) -> bool:
        return bool(self._requests)

    @property
    def is_at_rest(self) -> bool:
        return not self._work.jobs

    def open(self, make: Callable[[], Stage], entry: int | None = None) -> None:
        """Replace the stage by the one that `make` returns.

        The lesson keeps its place, unless the key of another `entry` is given.
        """
        self._requests.clear()
        self._work.cancel(self._job)
        self._job = None

        def replacement(stage: Stage) -> Stage:
            return replace(make(), entry=stage.entry if entry is None else entry)

        self._request(_Request(replacement, "replacement"))

    def switch(self, topic: str) -> None:
        """Go to a topic: on this data if it `keeps_data`, as it was left, or else anew."""
        history, left, keeps_data = self._histories.get(topic), self.settled.stage, self.keeps_data

        def make() -> Stage:
            usual = history.current if history else None
            kept = with_data_of(left, topic, usual) if keeps_data else None
            return kept or usual or examples.find(topic).stage

        self.open(make)

    def undo(self) -> None:
        if any(request.kind == "change" for request in self._requests):
            self.give_up()
        elif self.history.can_undo:
            self.edits -= 1
            self.go_back_to(self.history.undo())

    def redo(self) -> None:
        if self.history.can_redo:
            self.edits += 1
            self.go_back_to(self.history.redo())

    def go_back_to(self, stage: Stage) -> None:
        """With the lesson at the entry that it was at then."""
        self.open(lambda: stage, None if self.lesson.position_of(stage) is None else stage.entry)

    def press(self, press: Press) -> None:
        self._request(_Request(partial(self.lesson.pressed, self.playback, press), "press"))

    def go_to(self, step: int, animate: bool = False) -> None:
        self._request(_Request(lambda stage: stage.at(step), "press" if animate else "change"))

    def go_to_stop(self, position: int) -> None:
        """One of the stops of an entry with a pace. Anywhere else, 0 and −1 are the run's ends."""
        lesson, playback = self.lesson, self.playback

        def go(stage: Stage) -> Stage:
            if (entry := lesson.entry_of(stage)) is None or not entry.is_paced:
                return stage.at(END if position else 0)
            stops = islice(stops_of(entry, playback), None if position < 0 else position + 1)
            return list(stops)[-1].on(stage)

        self.change_stage(go)

    def close_scene(self, position: int) -> None:
        self._change_as_seen(position, lambda stage: compare.without(stage, position))

    def change_topic(self, position: int, topic: str) -> None:
        """Of one scene among several."""
        self._change_as_seen(position, lambda stage: compare.with_topic(stage, position, topic))

    def add_topic(self, topic: str) -> None:
        self.change_stage(lambda stage: compare.beside(stage, topic))

    def change_stage(self, change: Callable[[Stage], Stage]) -> None:
        self._request(_Request(change, "change"))

    def edit(self, position: int, change: Change, seen: Stage | None = None) -> None:
        """`seen` is the stage that the change was made on, by default the settled one."""
        if not self._is_being_replaced:
            seen = seen or self.settled.stage
            self._request(_changing(seen, position, change, self.retries_refused))

    def preview(self, position: int, change: Change | None, seen: Stage) -> None:
        """Show what `change` would do, without keeping it. None ends the preview."""
        if change is None:
            self.change_stage(lambda stage: stage)
        elif not self._is_being_replaced:
            self._preview = _changing(seen, position, change)
            self._compute()

    def retry_with(self, offer: Note) -> None:
        """Repeat what was last refused, with the settings that its error offered."""
        self._requests, self._refused = self._refused, []

        def accepting(scene: Scene) -> Scene:
            is_for_its_topic = offer.settings.keys() <= scene.settings.values().keys()
            return scene.accepting(offer) if is_for_its_topic else scene

        self.change_stage(lambda stage: stage.with_each(accepting))

    def give_up(self) -> None:
        """Drop all that is not yet shown."""
        self._work.cancel(self._job)
        self._requests, self._preview, self._job = [], None, None
        self._show(self.settled, animate=False)

    @property
    def _is_being_replaced(self) -> bool:
        """Gestures are then ignored, since they are about the old stage."""
        return any(request.kind == "replacement" for request in self._requests)

    def _change_as_seen(self, position: int, change: Callable[[Stage], Stage]) -> None:
        self._request(_about(self.settled.stage, position, change))

    def _request(self, request: _Request) -> None:
        self._requests.append(request)
        self._preview = None
        if self._job is not None and self._job.age > _STALE and request.kind != "press":
            self._work.cancel(self._job)
            self._job = None
        self._compute()

    def _compute(self) -> None:
        if self._job is not None:
            return
        if self._requests:
            requests, is_preview = list(self._requests), False
        elif self._preview is not None:
            requests, is_preview, self._preview = [self._preview], True, None
        else:
            return
        settled, playback, lesson = self.settled.stage, self.playback, self.lesson

        def compute() -> StageFrames:
            stage = settled
            for request in requests:
                stage = request.apply(stage)
            if not is_preview and all(request.kind == "change" for request in requests):
                stage, is_name_lost = with_surviving_names(settled, stage, playback)
                if is_name_lost:
                    self._work.on_ui_thread(self._tell_of_lost_names)
            displayed = lesson.show(playback, stage, live=is_preview)
            if stage.scene.topic not in (scene.topic for scene in settled.scenes):
                # Making a topic's widgets is spread over several turns, to keep each one short.
                self._work.on_ui_thread(view_type, stage.scene.topic)
                for part in ("stage", "panel"):
                    self._work.on_ui_thread(self._announce, displayed, part)
            return displayed

        self._ahead.stop()
        done, failed = partial(self._computed, requests), partial(self._fail, is_preview)
        self._job = self._work.start(compute, done, _("Computing…"), failed, gesture=True)
        self._job.abandoned, self._job.is_edit = self.give_up, True
        if not self._is_showing:  # Or else the later listeners would end with the older frames.
            self._work.hurry(self._job, is_repeated=is_preview)

    def _tell_of_lost_names(self) -> None:
        self.told.emit(_("A cluster that changed has lost its name. Undo brings it back."))

    def _announce(self, displayed: StageFrames, part: str) -> None:
        self.arriving.emit(displayed, part)

    def _computed(self, requests: list[_Request], displayed: StageFrames) -> None:
        self._job = None
        if not displayed.live:
            del self._requests[: len(requests)]
            self._count_edit(displayed.stage)
            before, self.settled = self.settled.stage, displayed
            topic = displayed.stage.scenes[0].topic
            is_change = all(request.kind == "change" for request in requests)
            if is_change and topic != before.scenes[0].topic and len(before.scenes) > 1:
                # A comparison has passed to another topic's history, and Undo must lead back.
                self._histories.setdefault(topic, History(before)).record(before)
            self._histories.setdefault(topic, History(displayed.stage)).record(displayed.stage)
        self._show(displayed, animate=[request.kind for request in requests] == ["press"])
        self._compute()

    def _count_edit(self, stage: Stage) -> None:
        """Going to an entry of the lesson is none, nor is going back to a topic as it was left."""
        history = self._histories.get(stage.scenes[0].topic)
        is_new = history is not None and stage.setup != history.current.setup
        self.edits += is_new and self.lesson.entry_of(stage) is None

    def _fail(self, is_preview: bool, error: BaseException) -> None:
        if is_preview and isinstance(error, InputError):
            self._job = None  # The gesture may yet move on to a place that works.
            self._compute()
        else:
            self._refused = self._requests
            self.give_up()
            self.failed.emit(error)

    def _show(self, displayed: StageFrames, animate: bool) -> None:
        self.displayed = displayed
        self._ahead.follow(displayed)
        self._is_showing = True
        self.shown.emit(displayed, animate)
        self._is_showing = False
        if not (displayed.live or self._requests or self._job):
            self._ahead.start(displayed, self.lesson)


def _about(seen: Stage, position: int, change: Callable[[Stage], Stage]) -> _Request:
    """A change is about a scene of the stage that the user had `seen`, and another may be in its
    place by now: after an earlier request, or when a field sends its text as it is replaced."""

    def outline(stage: Stage) -> object:
        return [scene.topic for scene in stage.scenes], stage.example, stage.entry

    def apply(stage: Stage) -> Stage:
        is_same = outline(stage) == outline(seen) and position < len(stage.scenes)
        return change(stage) if is_same else stage

    return _Request(apply, "change")


def _changing(
    seen: Stage, position: int, change: Change, retries_refused: bool = False
) -> _Request:
    def apply(stage: Stage) -> Stage:
        changed = stage.with_scene(position, change(stage.scenes[position]))
        return retried(changed) if retries_refused and changed.setup != stage.setup else changed

    return _about(seen, position, apply)
