"""A lesson: stages in order, each with a title and notes, which a clicker steps through."""

import itertools
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from mlsteps import resources

from ..engine import END, Playback, Press, Scene, Stage, examples, registry
from ..engine.opening import make_stage
from ..text import _

SUFFIX = ".mlsteps"
DOCUMENT_NAME = "lesson.json"
_keys = itertools.count()


@dataclass(frozen=True)
class Entry:
    title: str
    notes: str
    stage: Stage  #: At the step where the entry begins.
    key: int = field(default_factory=_keys.__next__)  #: Stays the same as the entry is edited.

    @property
    def opening(self) -> Stage:
        return replace(self.stage, entry=self.key, refused=None)


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    entries: tuple[Entry, ...] = ()

    def position_of(self, stage: Stage) -> int | None:
        """The entry that `stage` is at, if that is in this lesson."""
        keys = [entry.key for entry in self.entries]
        return keys.index(stage.entry) if stage.entry in keys else None

    def after(self, stage: Stage) -> Entry | None:
        position = self.position_of(stage)
        return None if position is None else next(iter(self.entries[position + 1 :]), None)

    def pressed(self, playback: Playback, press: Press, stage: Stage) -> Stage:
        """Where a press leads: through the stage, and from either of its ends to the next one."""
        position = self.position_of(stage)
        moved = playback.pressed(press, stage)
        if position is None:
            return moved
        if press in ("step", "single step"):
            following = self.after(stage)
            is_at_end = playback.step_of(moved) == playback.step_of(stage)
            return following.opening if following and is_at_end else moved
        own, step = self.entries[position].stage, playback.step_of(stage)
        is_as_opened = own.setup == stage.setup and step == playback.step_of(own)
        if position and (step == 0 or is_as_opened):
            return self.entries[position - 1].opening.at(END)
        return moved

    def with_entry(self, position: int, **changes: Any) -> "Lesson":
        changed = replace(self.entries[position], **changes)
        return self.without(position).inserting(position, changed)

    def with_each_stage(self, change: Callable[[Stage], Stage]) -> "Lesson":
        entries = (replace(entry, stage=change(entry.stage)) for entry in self.entries)
        return replace(self, entries=tuple(entries))

    def inserting(self, position: int, entry: Entry) -> "Lesson":
        return replace(self, entries=(*self.entries[:position], entry, *self.entries[position:]))

    def without(self, position: int) -> "Lesson":
        return replace(self, entries=self.entries[:position] + self.entries[position + 1 :])

    def moving(self, position: int, to: int) -> "Lesson":
        return self.without(position).inserting(max(to, 0), self.entries[position])


def is_lesson(path: Path) -> bool:
    """By its content, whatever its name. A file with our suffix counts too, as a damaged lesson."""
    import zipfile

    if path.suffix.lower() == SUFFIX:
        return True
    with suppress(OSError, ValueError, RuntimeError, zipfile.BadZipFile):
        if path.expanduser().is_file():
            with zipfile.ZipFile(path.expanduser()) as archive:
                return DOCUMENT_NAME in archive.namelist()
    return False


def title_for(stage: Stage) -> str:
    """A first title for an entry: its example's, or its data's name."""
    scene = stage.scenes[0]
    for example in examples.examples_of(scene.topic):
        if example.name == stage.example:
            return example.title
    return scene.data.name if scene.data and scene.data.name else registry.find(scene.topic).title


@cache
def _recipes() -> dict[str, dict[str, Any]]:
    files = sorted(resources.path("lessons").glob("*.toml"))
    return {file.stem.partition("-")[2]: tomllib.loads(file.read_text("utf-8")) for file in files}


def bundled_titles() -> dict[str, str]:
    """The lessons in resources/lessons/, by name."""
    return {name: _(recipe["title"]) for name, recipe in _recipes().items()}


def bundled(name: str) -> Lesson:
    """Each of its `[[scenes]]` is an example, perhaps with `settings`, a `look` and a `step`."""
    entries = []
    for part in _recipes()[name]["scenes"]:
        stage = make_stage(part["topic"], None, part["example"], part.get("settings"))
        stage = stage.with_each(partial(Scene.with_look, **part.get("look", {})))
        if "step" in part:
            stage = stage.at(END if part["step"] == "end" else part["step"])
        entries.append(Entry(_(part["title"]), _(part["notes"].strip()), stage))
    return Lesson(bundled_titles()[name], tuple(entries))
