"""Collecting garbage only on the UI thread, where Qt objects may be destroyed."""

from functools import cache

from pyqtgraph.util.garbage_collector import GarbageCollector


@cache
def collect_on_this_thread() -> object:
    return GarbageCollector(interval=0.5)
