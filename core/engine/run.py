"""A Run remembers the steps of a scene, and a Frame is one of them, ready to draw."""

import bisect
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from ..numerics import Floats, checkpoint, watched_by
from ..text import Block, Caption, InputError, Question, ResultTable, _, count, ngettext
from ..text.widths import closed_up
from . import registry
from .marks import Picture
from .marks.panel import Panel
from .naming import ClusterNames, with_axis_names
from .pacing import SHORT_RUN, SINGLE_STEPS
from .scene import END, Scene
from .settings import Look, Parameters
from .story import Status, StepT, Story
from .strict_json import plain
from .topic import ExtraFile

StoryT = TypeVar("StoryT", bound=Story[Any, Any])
LookT = TypeVar("LookT", bound=Look)


class Run:
    """The steps of a scene, computed when they are first asked for. Safe to share among threads."""

    #: What a notebook shows for a run or a frame. `mlsteps.core` sets it.
    display: ClassVar[Callable[["Run | Frame[Any, Any, Any]"], dict[str, Any]]]

    def __init__(
        self, scene: Scene, earlier: "Run | None" = None, previewed: int | None = None
    ) -> None:
        """An `earlier` run lends its story and the steps before the last edit, where it can.

        With `previewed`, only that step will be shown.
        """
        self.scene = scene
        self.topic = registry.find(scene.topic).topic
        self.steps: list[Any] = []  #: Those computed so far. The list only grows.
        self.finished = False
        self.keys: list[int] | None = None  #: All the key steps, after `survey`.
        self._actions = dict(scene.edits)
        self._edited = sorted(self._actions)
        self._advancing = threading.Lock()
        self._error: Exception | None = None
        if earlier is not None and earlier.scene.setup[:-1] == scene.setup[:-1]:
            self.story: Story[Any, Any] = earlier.story
            self.steps = earlier._steps_shared_with(scene)
        elif previewed is not None:
            self.story = self.topic.story.for_preview(scene.data, scene.settings, previewed)
        else:
            self.story = self.topic.story(scene.data, scene.settings)
        self._source: Iterator[Any] = iter(()) if self.steps else self.story.steps()

    def __repr__(self) -> str:
        steps = f"{len(self.steps)} steps" if self.finished else f"{len(self.steps)} steps so far"
        return f"<Run {self.scene.subject}, {steps}>"

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return Run.display(self)

    def _steps_shared_with(self, scene: Scene) -> list[Any]:
        if not scene.edits:
            return []
        last = scene.edits[-1].step
        mine = tuple(edit for edit in self.scene.edits if edit.step < last)
        return self.steps[: last + 1] if mine == scene.edits[:-1] and self.has(last) else []

    def edited(self, step: int, action: Parameters) -> "Run":
        """The run that follows when the user does `action` at `step`."""
        return Run(self.scene.at(step).with_edit(action), self)

    def has(self, index: int) -> bool:
        return index < len(self.steps)

    def reach(self, index: int = END) -> int:
        """Compute up to step `index`, and return it, or the last one if the run ends sooner."""
        while not self.has(index) and not self.finished:
            checkpoint()
            # The timeout lets this thread notice that another one has got there for it.
            if self._advancing.acquire(timeout=0.002):
                try:
                    self._advance()
                finally:
                    self._advancing.release()
        return min(index, len(self.steps) - 1)

    def _advance(self) -> None:
        if self._error is not None:
            raise self._error
        if self.finished:
            return
        index = len(self.steps)
        try:
            with watched_by(None):  # A generator that was interrupted could not go on later.
                if index - 1 in self._actions:
                    self._source = self.story.steps_after(self.steps[-1], self._actions[index - 1])
                step = next(self._source)
            ends = self.story.status(step) != "running" and index not in self._actions
            if ends and self._edited and self._edited[-1] > index:
                raise InputError(_("An edit comes after the end of the run."))
        except Exception as error:
            self._error = error
            raise
        self.steps.append(step)
        if ends:
            self.finished, self._source = True, iter(())

    def is_edited_at(self, index: int) -> bool:
        return index in self._actions

    def is_last(self, index: int) -> bool:
        """Whether the computed step `index` ends the run."""
        return self.story.status(self.steps[index]) != "running" and index not in self._actions

    def is_key(self, index: int) -> bool:
        """Whether Step stops at `index`. It always stops at both ends, and around an edit."""
        checkpoint()
        if self.reach(index) < index:
            return False
        if index == 0 or self.is_last(index) or self._actions.keys() & {index, index - 1}:
            return True
        edits = bisect.bisect_left(self._edited, index)
        start = self._edited[edits - 1] + 1 if edits else 0
        stop = self._edited[edits] if edits < len(self._edited) else END
        is_long = index - start > SINGLE_STEPS and (
            self.reach(min(stop, start + SHORT_RUN + 1)) > start + SHORT_RUN
        )
        return self.story.is_key(self.steps[index], index - start, is_long)

    def next_key(self, index: int) -> int | None:
        """The first key step after `index`, or None at the end."""
        if self.keys is not None:
            return self.keys[bisect.bisect(self.keys, index)] if index < self.keys[-1] else None
        while self.reach(index + 1) > index:
            index += 1
            if self.is_key(index):
                return index
        return None

    def previous_key(self, index: int) -> int:
        earlier = range(self.reach(max(index - 1, 0)), -1, -1)
        return next(each for each in earlier if self.is_key(each))

    def key_steps(self, until: int = END) -> list[int]:
        """The key steps before `until`, and that step itself."""
        last = self.reach(until)
        return [index for index in range(last) if self.is_key(index)] + [last]

    def survey(self) -> None:
        """Compute to the end, and note where Step stops, so that no press has to search."""
        self.keys = self.keys or self.key_steps()

    def frame(self, step: int = END) -> "Frame[Any, Any, Any]":
        """A negative `step` counts from the end, as in a list. One past the end gives the last."""
        if step < 0 and (step := step + self.reach() + 1) < 0:
            text = ngettext(
                "The run has only {count} step.", "The run has only {count} steps.", len(self.steps)
            )
            raise InputError(text.format(count=count(len(self.steps))))
        return Frame(self.scene.at(self.reach(step)), self)


@dataclass(frozen=True, eq=False)
class Frame(Generic[StoryT, StepT, LookT]):
    """One computed step of a scene: all that the picture, the caption and the panel describe."""

    scene: Scene
    run: Run
    live: bool = False  #: A preview, while a gesture goes on.
    before: Self | None = None  #: While the picture is on its way from another step.
    progress: float = 1  #: How much of that way is done.
    is_figure: bool = False  #: For a report, which wants no trails and no marks of the step.

    def __repr__(self) -> str:
        return f"<Frame {self.scene.subject}, step {self.index}, {self.status}>"

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return Run.display(self)

    @property
    def story(self) -> StoryT:
        return cast(StoryT, self.run.story)

    @property
    def look(self) -> LookT:
        return cast(LookT, self.scene.look)

    @property
    def index(self) -> int:
        return self.scene.step

    @property
    def step(self) -> StepT:
        return cast(StepT, self.run.steps[self.index])

    @property
    def following(self) -> StepT:
        """The next step, or this one at the end. It may have to be computed."""
        return cast(StepT, self.run.steps[self.run.reach(self.index + 1)])

    @property
    def steps_so_far(self) -> list[StepT]:
        return self.run.steps[: self.index + 1]

    @property
    def status(self) -> Status:
        return self.story.status(self.step) if self.run.is_last(self.index) else "running"

    @property
    def grown(self) -> float:
        """How much of what is new at this step has appeared. Going back, all of it has."""
        return self.progress if self.before and self.before.index < self.index else 1

    def between(self, before: Floats, now: Floats) -> Floats:
        """What moves from one step to this one, as far as it has come."""
        return before + (now - before) * self.progress if self.before else now

    @property
    def cluster_count(self) -> int:
        """How many can be named. Before an edit none can, since it may change their numbers."""
        is_final = all(edit.step < self.index for edit in self.scene.edits)
        return self.story.cluster_count(self.step) if is_final else 0

    @cached_property
    def cluster_names(self) -> ClusterNames:
        given = self.look.cluster_names
        return ClusterNames.among(given, self.cluster_count if given else 0)

    @cached_property
    def caption(self) -> Caption:
        caption = self.run.topic.caption(self)
        return caption._replace(text=closed_up(caption.text))

    @cached_property
    def picture(self) -> Picture:
        # From a copy, since the marks refer to their frame. A cycle would keep large data alive.
        return with_axis_names(self.run.topic.picture(replace(self)), dict(self.look.axis_names))

    @cached_property
    def panel(self) -> Panel:
        return self.run.topic.panel(replace(self))

    @property
    def question(self) -> Question | None:
        return self.run.topic.question(self)

    @cached_property
    def arithmetic(self) -> Sequence[Block]:
        return self.run.topic.arithmetic(self)

    @property
    def pseudocode(self) -> list[str]:
        lines, changed = self.run.topic.pseudocode(), self.run.topic.changed_lines(self)
        return [changed.get(at, line) for at, line in enumerate(lines)]

    @property
    def line(self) -> int | None:
        return self.run.topic.line(self)

    @cached_property
    def summary(self) -> str:
        return self.story.summary()

    def prepare(self) -> None:
        """Compute all that drawing this frame will need, so that the UI thread does not."""
        for name in ("picture", "panel", "caption", "summary"):
            getattr(self, name)

    def values(self) -> dict[str, Any]:
        return self.run.topic.results.values(self.story, self.step)

    def table(self) -> ResultTable:
        table = self.run.topic.results.table(self.story, self.step)
        return self.cluster_names.in_table(table) if self.story.lists_clusters else table

    def columns(self) -> Mapping[str, Any]:
        columns = self.run.topic.results.columns(self.story, self.step)
        numbers = self.story.cluster_numbers(self.step, columns) if self.cluster_names else None
        return columns if numbers is None else self.cluster_names.in_columns(columns, numbers)

    def predict(self, data: Any) -> list[Any]:
        """This step's prediction for each row of a file, a DataFrame or an array."""
        if (predictor := self.story.predictor(self.step)) is None:
            raise InputError(_("This topic makes no predictions; use knn, regression or logistic."))
        return predictor(data)

    def extra_file(self) -> ExtraFile | None:
        return self.run.topic.results.file(self.story, self.step)

    def report(self) -> dict[str, Any]:
        """What `mlsteps run --json` prints."""
        shared = {
            "topic": self.scene.topic,
            "step": self.index,
            "status": self.status,
            "title": self.caption.title,
            "caption": self.caption.text,
            "line": self.line,
            "settings": self.story.settings_at(self.step).values(),
            "columns": self.story.columns,
        }
        return cast(dict[str, Any], plain(shared | self.values()))
