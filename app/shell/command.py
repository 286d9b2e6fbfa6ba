"""A command: something in a menu, perhaps with keys."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QKeySequence

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    run: Callable[[], object]
    keys: tuple[str | Key, ...] = ()
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    #: For a submenu in place of `run`: its commands, asked for each time that it opens.
    entries: Callable[[], list["Command"]] | None = None
