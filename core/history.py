"""Undo and redo."""

from .scene import Stage

_LONGEST = 200


class History:
    """A stack of stages, with an entry for each change of the numbers."""

    def __init__(self, stage: Stage) -> None:
        self._stages = [stage]
        self._position = 0

    @property
    def current(self) -> Stage:
        return self._stages[self._position]

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._stages) - 1

    def record(self, stage: Stage) -> None:
        """Stepping and looking update the current entry. Any other change adds one."""
        if stage.setup == self.current.setup:
            self._stages[self._position] = stage
        else:
            self._stages = [*self._stages[: self._position + 1], stage][-_LONGEST:]
            self._position = len(self._stages) - 1

    def undo(self) -> Stage:
        self._position -= self.can_undo
        return self.current

    def redo(self) -> Stage:
        self._position += self.can_redo
        return self.current
