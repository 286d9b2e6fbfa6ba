"""What an open window changes in its process, and puts back when the last window closes.

Python's garbage collector runs in whichever thread allocates, and destroying a Qt object in a
worker thread crashes. So while a window is open, a timer in the UI thread collects instead.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

#: In seconds. The UI thread gives up the GIL at every call into Qt, and by default would then wait
#: 5 ms for a worker to hand it back.
_SWITCH_INTERVAL = 0.0002


class _Process:
    def __init__(self) -> None:
        self._users = 0
        self._before = (True, 0.005)

    def acquire(self) -> None:
        if not self._users:
            self._before = (gc.isenabled(), sys.getswitchinterval())
            gc.disable()
            sys.setswitchinterval(_SWITCH_INTERVAL)
        self._users += 1

    def release(self) -> None:
        self._users -= 1
        if not self._users:
            was_collecting, interval = self._before
            sys.setswitchinterval(interval)
            if was_collecting:
                gc.enable()


process = _Process()


@contextmanager
def loading() -> Iterator[None]:
    """For the command's start. What it makes lasts, so the collector need never look at it."""
    process.acquire()
    try:
        yield
    finally:
        gc.freeze()
        process.release()


def collect_garbage() -> None:
    """The oldest generation that is due, as the automatic collector would choose it."""
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if all(due) else int(due[1]))
