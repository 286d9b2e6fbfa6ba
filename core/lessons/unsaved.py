"""The work that has left the screen and is in no lesson."""

from pathlib import Path

from ..data import Table
from ..engine import Stage
from .lesson import Lesson

_MOST_STAGES = 50
_MOST_BYTES = 1_000_000_000


class UnsavedWork:
    """Follows the stage. When another replaces it, keeps it if the user had worked on it."""

    def __init__(self, stage: Stage) -> None:
        self._opened = self._shown = stage
        self._is_work = _is_made_by_hand(stage)
        self._left: list[Stage] = []

    def follow(self, stage: Stage, lesson: Lesson) -> None:
        if _content(stage) != _content(self._shown) and _replaces(stage, self._shown, lesson):
            if self._is_work:
                self._forget(self._opened)  # The work on it has gone on.
                self.keep(self._shown)
            self._opened = stage
        self._shown = stage
        is_changed = _content(stage) != _content(self._opened) or _is_made_by_hand(stage)
        self._is_work = is_changed and not (_is_in(lesson, stage) or _is_blank(stage))

    def keep(self, stage: Stage) -> None:
        self._forget(stage)
        self._left = [*self._left, stage][-_MOST_STAGES:]
        while len(self._left) > 1 and sum(map(_bytes, self._left)) > _MOST_BYTES:
            self._forget(max(self._left, key=_bytes))

    def left(self, lesson: Lesson) -> list[Stage]:
        """The oldest first."""
        others = (each for each in self._left if _content(each) != _content(self._shown))
        return [each for each in others if not _is_in(lesson, each)]

    def exists(self, lesson: Lesson) -> bool:
        """Whether there is any, on the screen or not."""
        stages = [*self._left, self._shown] if self._is_work else self._left
        return not all(_is_in(lesson, each) for each in stages)

    def _forget(self, stage: Stage) -> None:
        self._left = [each for each in self._left if _content(each) != _content(stage)]


def _replaces(stage: Stage, before: Stage, lesson: Lesson) -> bool:
    """Whether `stage` is something else, and not a change of the one before."""
    return _origin(stage) != _origin(before) or _is_in(lesson, stage) or _is_blank(stage)


def _is_blank(stage: Stage) -> bool:
    """As when a new drawing begins."""
    return stage.refused is not None and not stage.refused.table.rows


def _origin(stage: Stage) -> object:
    """What stays the same while the user works on a stage."""
    scene, refused = stage.scenes[0], stage.refused
    data = refused.table if refused else scene.data
    return scene.topic, stage.example, stage.entry, data and data.name


def _content(stage: Stage) -> object:
    return stage.setup, stage.refused


def _is_in(lesson: Lesson, stage: Stage) -> bool:
    return stage.refused is None and any(each.stage.setup == stage.setup for each in lesson.entries)


def _is_made_by_hand(stage: Stage) -> bool:
    """Whether it has a table that no example and no file would give again."""
    table = stage.refused.table if stage.refused else stage.scene.data
    if not isinstance(table, Table):
        return False
    has_source = isinstance(table.reading.origin, Path) or (stage.example and not stage.refused)
    return table.reading.is_edited or not has_source


def _bytes(stage: Stage) -> int:
    return sum(data.bytes for data in {scene.data for scene in stage.scenes} if data is not None)
