"""A slow result that a view or a panel asks for while it draws."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from .work import Job, Work

Result = TypeVar("Result")


class Analysis(QObject):
    """Runs one cancelable core function at a time, and remembers its last results."""

    ready = Signal()

    def __init__(self, work: Work, label: str, parent: QObject, kept: int = 4) -> None:
        super().__init__(parent)
        self._work, self._label, self._kept = work, label, kept
        self._results: dict[Hashable, Any] = {}
        self._key: Hashable = None
        self._job: Job | None = None
        parent.destroyed.connect(lambda: self.stop())  # A final resize may have started a job.

    @property
    def is_running(self) -> bool:
        return self._job in self._work.jobs

    def get(self, function: Callable[..., Result], *arguments: Hashable) -> Result | None:
        """`function(*arguments)` if it is known. If not, start it, and emit `ready` later.

        What failed or was canceled is not tried again until something else is asked, or `stop`.
        """
        key = (function, arguments)
        if key != self._key:
            self.stop()
            self._key = key
            if key not in self._results:
                compute = partial(function, *arguments)
                self._job = self._work.start(compute, partial(self._keep, key), self._label)
                self._job.abandoned = self.ready.emit
        result: Result | None = self._results.get(key)
        return result

    def stop(self) -> None:
        """Call it when the result is no longer shown."""
        self._work.cancel(self._job)
        self._key = self._job = None

    def _keep(self, key: Hashable, result: Any) -> None:
        self._results = dict([*self._results.items(), (key, result)][-self._kept :])
        self.ready.emit()
