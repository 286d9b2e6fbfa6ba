"""From a stage and the user's presses to the frames that show it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from ..data import Data
from ..numerics import forget, give_back
from ..text import Caption, InputError, Question, _, shortened
from .compare import titles
from .run import Frame, Run
from .scene import Scene, Stage

Press = Literal["step", "back", "single step", "single back"]
_KEPT_RUNS = 16
_MOST_STEP_BYTES = 200_000_000  # Of all those runs.
_FARTHEST = 24  # How many steps ahead a question is looked for.
_LARGE = 8_000_000  # Bytes.


class Heading(NamedTuple):
    """The title of a lesson's entry, and its place in the lesson."""

    title: str
    number: int  #: From 1.
    total: int


@dataclass(frozen=True, eq=False)
class StageFrames:
    """A stage with a prepared frame for each of its scenes."""

    stage: Stage
    frames: tuple[Frame[Any, Any, Any], ...]
    instead: str = ""  #: While a question is open, a text in place of a step that would answer it.
    is_asking: bool = False  #: Whether a question is open, which the results might answer.
    heading: Heading | None = None
    own_caption: str = ""  #: The lecturer's sentence, in place of the step's.
    question: Question | None = None  #: The lesson's, asked or answered.

    @property
    def frame(self) -> Frame[Any, Any, Any]:
        return self.frames[self.stage.focus]

    @property
    def caption(self) -> Caption:
        """That of the scene in focus or, once its run has ended, of one that goes on."""
        if self.instead:
            text = _("This step is hidden until the answer is shown.")
            return Caption(self.frame.caption.title, text)
        if self.own_caption and len(self.frames) > 1:  # The lecturer speaks of all the scenes.
            return self.frame.caption._replace(title=_("Comparison"), text=self.own_caption)
        position = self.stage.focus
        if self.frame.index != self.stage.step and not self.at_end:
            position = [frame.index for frame in self.frames].index(self.stage.step)
        own, name = self.frames[position].caption, titles(self.stage)[position]
        own = own._replace(text=self.own_caption or own.text)
        return own._replace(title=f"{shortened(name, 28)}  ›  {own.title}") if name else own

    @property
    def runs(self) -> list[Run]:
        return [frame.run for frame in self.frames]

    @property
    def live(self) -> bool:
        return self.frame.live

    @property
    def at_end(self) -> bool:
        return all(frame.status != "running" for frame in self.frames)


class Playback:
    """Finds the run of each scene, and keeps the recent ones for undo and for edits to build on."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._previewed: set[Data | None] = set()
        self._lock = threading.Lock()

    def forget_runs(self) -> None:
        """A run may hold texts, so each is made anew in another language."""
        with self._lock:
            self._runs = []

    def step_of(self, stage: Stage) -> int:
        return reached(stage.step, self.runs_of(stage))

    def pressed(self, press: Press, stage: Stage) -> Stage:
        return stage.at(step_after(press, self.step_of(stage), self.runs_of(stage)))

    def runs_of(self, stage: Stage, live: bool = False) -> list[Run]:
        """Those of a `live` preview are not kept, and are good only for the stage's step."""
        wanted = {scene.data for scene in stage.scenes}
        if not live and any(map(_is_large, wanted)):
            self._make_room_for(wanted)
        runs = [self._run(scene, stage.step if live else None) for scene in stage.scenes]
        self._drop_large_runs(but=runs)
        return runs

    def prepare(self, stage: Stage) -> None:
        """Compute a stage before it is asked for, unless that would displace large data."""
        if not any(_is_large(scene.data) for scene in stage.scenes):
            for scene, run in zip(stage.scenes, self.runs_of(stage), strict=True):
                Frame(scene.at(run.reach(stage.step)), run).prepare()

    def show(self, stage: Stage, live: bool = False) -> StageFrames:
        self._forget_previews(stage, live)
        runs = self.runs_of(stage, live)
        scenes = tuple(
            scene.at(run.reach(stage.step)) for scene, run in zip(stage.scenes, runs, strict=True)
        )
        frames: tuple[Frame[Any, Any, Any], ...] = tuple(
            Frame(scene, run, live) for scene, run in zip(scenes, runs, strict=True)
        )
        for frame in frames:
            frame.prepare()
        return StageFrames(replace(stage, scenes=scenes), frames)

    def _run(self, scene: Scene, previewed: int | None) -> Run:
        with self._lock:
            alike = [run for run in self._runs if run.scene.setup[:-1] == scene.setup[:-1]]
        same = next((run for run in alike if run.scene.edits == scene.edits), None)
        run = same or Run(scene, alike[-1] if alike else None, previewed)
        if previewed is None:
            with self._lock:
                others = [each for each in self._runs if each is not run]
                self._runs = [*others, run][-_KEPT_RUNS:]
        return run

    def _drop_large_runs(self, but: Sequence[Run]) -> None:
        """The oldest first."""
        with self._lock:
            for run in [each for each in self._runs if each.story.step_bytes and each not in but]:
                if sum(each.story.step_bytes for each in self._runs) > _MOST_STEP_BYTES:
                    self._runs.remove(run)

    def _forget_previews(self, stage: Stage, live: bool) -> None:
        """Dragging a point makes new data for each frame. What is derived from it refers back to
        it, so each would otherwise stay until the garbage is collected."""
        wanted = {scene.data for scene in stage.scenes}
        with self._lock:
            passed = self._previewed - wanted - {run.scene.data for run in self._runs}
            self._previewed = wanted if live else set()
        for data in passed - {None}:
            forget(data)

    def _make_room_for(self, wanted: set[Data | None]) -> None:
        """What was derived from other large data is several times its size, so it is not kept."""
        with self._lock:
            is_new = not wanted <= {run.scene.data for run in self._runs}
            others = {run.scene.data for run in self._runs if _is_large(run.scene.data)} - wanted
            self._runs = [run for run in self._runs if run.scene.data not in others]
        for other in others:
            forget(other)
        if is_new:  # Reading or copying it left much behind.
            give_back()


def _is_large(data: Data | None) -> bool:
    return data is not None and data.bytes > _LARGE


def reached(step: int, runs: Sequence[Run]) -> int:
    """`step`, or the end of the longest run if that comes sooner."""
    return max(run.reach(step) for run in runs)


def step_after(press: Press, step: int, runs: Sequence[Run]) -> int:
    """Where a press leads. Runs that step together stop wherever one of them has a key step."""
    match press:
        case "step":
            keys = (run.next_key(step) for run in runs)
            return min((key for key in keys if key is not None), default=step)
        case "back":
            return max(run.previous_key(step) for run in runs)
        case "single step":
            return reached(step + 1, runs)
        case "single back":
            return max(step - 1, 0)


def next_question(frame: Frame[Any, Any, Any]) -> tuple[int, Question]:
    """The first question from this step on, and the step at which it is asked."""
    for _step in range(_FARTHEST):
        if frame.status != "running":
            break
        if not frame.run.is_edited_at(frame.index) and (question := frame.question):
            return frame.index, question
        frame = type(frame)(frame.scene.at(frame.run.reach(frame.index + 1)), frame.run)
    raise InputError(_("There is nothing more to predict from here; go back or restart first."))
