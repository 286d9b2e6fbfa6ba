"""Keeping an error in an event handler from ending the process.

PySide 6.12 crashes when an error that was raised in C, as NumPy's are, leaves a Python override.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any


def guarded(handler: Callable[..., None]) -> Callable[..., None]:
    """Its errors go to `sys.excepthook`, as those of a slot do."""

    @functools.wraps(handler)
    def handle(*arguments: Any) -> None:
        try:
            handler(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return handle


class GuardedEvents:
    """A mixin that guards `resizeEvent`, `paintEvent` and the like in all its subclasses."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name, handler in list(vars(cls).items()):
            if name.endswith("Event"):
                setattr(cls, name, guarded(handler))
