"""Which steps an export shows."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine import Playback, Stage
from ..lessons.lesson import Entry, Lesson


class Page(NamedTuple):
    entry: Entry
    stage: Stage


def pages_of(lesson: Lesson, playback: Playback, every_key_step: bool) -> Iterator[Page]:
    """Each entry at its own step and, with `every_key_step`, at the key steps after it."""
    for entry in lesson.entries:
        stage = entry.stage.at(playback.step_of(entry.stage))
        yield Page(entry, stage)
        while every_key_step and (following := playback.pressed("step", stage)).step > stage.step:
            stage = following
            yield Page(entry, stage)
