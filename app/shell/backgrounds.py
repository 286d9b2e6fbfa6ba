"""The slow results that the marks of one plot, or the items of one panel, wait for."""

from collections.abc import Iterable
from typing import Any

from mlsteps.core.engine import marks

from .analysis import Analysis
from .frame_widget import FrameWidget


class Backgrounds:
    def __init__(self, owner: FrameWidget[Any]) -> None:
        self._owner = owner
        self._analyses: dict[str, Analysis] = {}
        self._last: dict[str, Any] = {}
        self._used: set[str] = set()

    def made(self, wanted: marks.Background, is_hurried: bool = False) -> Iterable[Any]:
        """What stands for `wanted` now. While it `is_hurried`, the last result serves if it may."""
        label = wanted.label
        if label not in self._analyses:
            self._analyses[label] = self._owner.analysis(label)
        self._used.add(label)
        analysis, result = self._analyses[label], self._last.get(label)
        if result is None or not is_hurried:
            found = analysis.get(wanted.function, *wanted.arguments)
            result = result if found is None else found
        if wanted.keeps_last:
            self._last[label] = result
        return wanted.waiting(analysis.is_running) if result is None else wanted.make(result)

    def stop_unused(self) -> None:
        """Those that were not asked for since the last call."""
        for label in self._analyses.keys() - self._used:
            self._analyses[label].stop()
            self._last.pop(label, None)
        self._used.clear()
