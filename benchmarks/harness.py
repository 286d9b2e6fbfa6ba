"""Timing two things side by side, and reporting the ratio."""

import os
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # Of what the offscreen platform lacks.
os.environ["XDG_CONFIG_HOME"] = tempfile.mkdtemp()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Our code gets bytecode, as the peers' has.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
WINDOW = (1400, 900)


@dataclass
class Row:
    work: str
    peer: str
    ours: float  #: Seconds.
    theirs: float
    target: float  #: The least that theirs / ours may be: 30, 1, or 1 / 1.5.

    def __str__(self):
        ratio = self.theirs / self.ours
        if self.target >= 1:
            found, wanted = f"{ratio:.1f}× as fast", f"{self.target:g}×"
        else:
            found, wanted = f"{1 / ratio:.2f}× its time", f"at most {1 / self.target:.3g}×"
        verdict = "met" if ratio >= self.target else "**missed**"
        times = f"{self.ours * 1000:,.1f} | {self.theirs * 1000:,.1f}"
        return f"| {self.work} | {self.peer} | {times} | {found} | {wanted} | {verdict} |"


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work, repeats=15):
    """After one run to warm up."""
    work()
    return statistics.median(seconds(work) for _ in range(repeats))


def side_by_side(ours, theirs, repeats=3):
    """The median seconds of each, taking turns, with a pause for idle threads to stop spinning."""
    times = ([], [])
    for _ in range(repeats + 1):
        for work, taken in zip((ours, theirs), times, strict=True):
            time.sleep(0.25)
            taken.append(seconds(work))
    return tuple(statistics.median(taken[1:]) for taken in times)


def frames_in_turns(ours, theirs, counts):
    """The median seconds of each, over five turns with `counts` frames of each in a turn.

    A shared machine's speed drifts from second to second, and so both meet the same drift.
    """
    times = ([], [])
    ours()
    theirs()
    for _turn in range(5):
        for frame, count, taken in zip((ours, theirs), counts, times, strict=True):
            taken += [seconds(frame) for _ in range(count)]
    return tuple(map(statistics.median, times))


def clouds(rows, columns, k, seed=1):
    """Overlapping Gaussian clouds."""
    random = np.random.default_rng(seed)
    centers = random.uniform(-5, 5, (k, columns)) * min(1, 8 / columns)
    return centers[random.integers(k, size=rows)] + random.normal(size=(rows, columns))


def until_painted(ui):
    """Run the event loop until the last gesture's result is on the screen."""
    from PySide6.QtWidgets import QApplication

    while ui.window.session.is_busy:
        time.sleep(0.0002)
        QApplication.processEvents()
    for _pass in range(3):  # A plot's update reaches the screen through queued events.
        QApplication.processEvents()
