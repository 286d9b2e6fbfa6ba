"""Progress and cancellation. Long work calls `checkpoint`, and whoever started it may watch."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Canceled(Exception):
    """Raised by `checkpoint` in work that nobody wants any more."""


@dataclass
class Progress:
    fraction: float | None = None
    canceled: bool = False


_watcher: ContextVar[Progress | None] = ContextVar("watcher", default=None)


def checkpoint(fraction: float | None = None) -> None:
    """Stop here if the work was canceled, and say what share of it is done, if that is known."""
    progress = _watcher.get()
    if progress is None:
        return
    if progress.canceled:
        raise Canceled
    if fraction is not None:
        progress.fraction = fraction


@contextmanager
def watched_by(progress: Progress | None) -> Iterator[None]:
    """Send this thread's checkpoints to `progress`. With None, the work cannot be interrupted."""
    token = _watcher.set(progress)
    try:
        yield
    finally:
        _watcher.reset(token)
