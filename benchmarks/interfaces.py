"""Every topic through the window, the command line and Python, on a file that it has not seen.

`python benchmarks/interfaces.py [TOPIC]...` prints the milliseconds of each action, on Linux.
Each case runs in a process of its own, so that its peak memory is its own.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import WINDOW, clouds, paint, seconds

MILLION = 1_000_000
LABELED = ("knn", "logistic")
STEPS = 3  # The command line and Python run this far.
#: A name, its topic, the usual and the tenfold number of rows, the columns and the settings.
CASES = [
    ("kmeans", "kmeans", (MILLION // 10, MILLION), 8, {}),
    ("kmeans, k = 100", "kmeans", (10_000, 100_000), 2, {"k": 100}),
    ("kmeans, wide", "kmeans", (1000, 10_000), 500, {}),
    ("colors", "colors", (1_200_000, 12 * MILLION), 3, {}),
    ("mixture", "mixture", (MILLION // 10, MILLION), 8, {}),
    ("hierarchy", "hierarchy", (2000, 20_000), 3, {}),
    ("density", "density", (10_000, 100_000), 2, {}),
    ("pca", "pca", (MILLION // 10, MILLION), 8, {}),
    ("pca, wide", "pca", (500, 5000), 1000, {}),
    ("images", "images", (500, 5000), 1024, {}),
    ("correlation", "correlation", (MILLION // 10, MILLION), 8, {}),
    ("documents", "documents", (2000, 20_000), 40, {}),
    ("autoencoder", "autoencoder", (10_000, 100_000), 8, {}),
    ("tsne", "tsne", (500, 5000), 8, {}),
    ("kdtree", "kdtree", (MILLION // 10, MILLION), 8, {}),
    ("knn", "knn", (MILLION // 10, MILLION), 8, {}),
    ("descent", "descent", (0,), 0, {}),
    ("regression", "regression", (MILLION // 10, MILLION), 8, {}),
    ("logistic", "logistic", (MILLION // 10, MILLION), 8, {}),
]


def make_input(topic, rows, columns):
    """The pixels of a photo, texts, an array of images, or a table."""
    import pandas as pd
    from PIL import Image

    random = np.random.default_rng(rows)
    if topic == "colors":
        side = round((rows / 12) ** 0.5)
        coarse = Image.fromarray(random.integers(256, size=(30, 40, 3), dtype=np.uint8))
        return np.asarray(coarse.resize((4 * side, 3 * side)))
    if topic == "images":
        return clouds(rows, columns, 10).astype(np.float32)
    if topic == "documents":
        words = ["".join(random.choice(list("abcdefgh"), 6)) for _ in range(5000)]
        picks = random.zipf(1.3, (rows, columns)) + 400 * random.integers(8, size=(rows, 1))
        return [" ".join(words[at] for at in line) for line in (picks % 5000).tolist()]
    frame = pd.DataFrame(clouds(rows, columns, 6).round(4)).add_prefix("x")
    if topic in LABELED:
        frame["class"] = np.where(frame.x0 + frame.x1 > frame.x2, "yes", "no")
    return frame


def write_input(topic, rows, columns, folder):
    """Its path, or "" for no rows. Topics that take the same table share one file."""
    from PIL import Image

    if not rows:
        return ""
    endings = {"colors": "jpg", "images": "npy", "documents": "txt"}
    endings |= dict.fromkeys(LABELED, "labeled.csv")
    path = folder / f"{rows}x{columns}.{endings.get(topic, 'csv')}"
    if not path.exists():
        data = make_input(topic, rows, columns)
        if topic == "colors":
            Image.fromarray(data).save(path)
        elif topic == "images":
            np.save(path, data)
        elif topic == "documents":
            path.write_text("\n".join(data))
        else:
            data.to_csv(path, index=False)
    return str(path)


class Stalls:
    """For each action, the longest gap between the ticks of a timer on the UI thread."""

    def __init__(self):
        from PySide6.QtCore import Qt, QTimer

        self.longest, self.doing, self._last = {}, "", time.perf_counter()
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self):
        now = time.perf_counter()
        self.longest[self.doing] = max(self.longest.get(self.doing, 0), now - self._last)
        self._last = now


class TimedWindow:
    """The window as the command opens it, with the seconds and the stalls of each action."""

    def __init__(self, topic="kmeans"):
        from driver import Driver

        from mlsteps.core.numerics import share_one_heap

        share_one_heap()
        self.ui = Driver(topic, size=WINDOW)
        self.ui.window.own_the_process()
        self.stalls, self._times, self._errors = Stalls(), {}, []
        for source in (self.ui.window.work, self.ui.window.session):
            source.failed.connect(self._errors.append)

    def do(self, name, action, job=""):
        """Until it is painted, and no job is left that has `job` in its label."""
        window = self.ui.window

        def until_painted():
            action()
            while window.session.is_busy or any(job and job in j.label for j in window.work.jobs):
                pause(1)
            paint()

        self.stalls.doing = name
        self._times.setdefault(name, []).append(seconds(until_painted))
        pause(30)
        assert not self._errors, self._errors

    def medians(self):
        return {name: float(np.median(taken)) for name, taken in self._times.items()}


def pause(milliseconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def in_window(topic, path, settings):
    """Seconds for each action, while the run works ahead in the background as it would."""
    from PySide6.QtCore import QEvent

    timed = TimedWindow(topic)
    ui, do = timed.ui, timed.do
    window, session = ui.window, ui.window.session

    def mouse(kind, place, held=True):
        return lambda: ui.mouse(kind, place, plane, held, settle=False)

    if path:
        do("open", lambda: window.open_path(Path(path)), "Reading")
        session.edit(0, lambda scene: scene.with_settings(**settings))
    for _ in range(5):
        do("Step", lambda: session.press("step"))
    for step in (1, 3, 2):
        do("scrub", lambda step=step: session.go_to(step))
    do("Back", lambda: session.press("back"))
    if plane := ui.view.main_plane():
        low, high = plane.shown.corners
        places = np.linspace(low, high, 11)[3:8]
        for place in places:
            do("hover", mouse(QEvent.Type.MouseMove, place, held=False))
        held = plane.handles.handles[0].at if plane.handles.handles else places[0]
        mouse(QEvent.Type.MouseButtonPress, held)()
        for place in places:
            do("drag", mouse(QEvent.Type.MouseMove, place))
        do("drag", mouse(QEvent.Type.MouseButtonRelease, places[-1]))
        for turn in (1, -1, 1):
            do("zoom", lambda turn=turn: ui.wheel(places[2], turn, plane, settle=False))
    for name in ("pca" if topic == "kmeans" else "kmeans", topic):
        do("switch", lambda name=name: session.switch(name))
    with tempfile.TemporaryDirectory() as folder:
        do("save", lambda: window.lessons.save_to(Path(folder, "a.mlsteps")), "Saving")
        do("export", lambda: window.exports.write(Path(folder, "a.png"), "step"), "Exporting")
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    print(json.dumps([timed.medians(), timed.stalls.longest, peak]))
    ui.close()


def call(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE).stdout


def measure_window(topic, path, settings):
    """Seconds for each action, the longest stall with its action, and the peak in bytes."""
    times, stalls, peak = json.loads(call(__file__, "-", topic, path, json.dumps(settings)))
    return times, max(stalls.items(), key=lambda item: item[1]), peak


def measure(name, topic, rows, columns, settings):
    from mlsteps.core import start

    with tempfile.TemporaryDirectory() as folder:
        path = write_input(topic, rows, columns, Path(folder))
        times, (during, stall), peak = measure_window(topic, path, settings)
        options = [f"--set={key}={value}" for key, value in settings.items()]
        command = ["-m", "mlsteps.app", "run", topic, *filter(None, [path]), f"--step={STEPS}"]
        times["command"] = seconds(lambda: call(*command, *options))
        times["Python"] = seconds(
            lambda: start(topic, path or None, **settings).frame(STEPS).caption
        )
    cells = [f"{times[each] * 1000:,.0f}" if each in times else "" for each in ACTIONS]
    size = f"{rows:,} × {columns:,}" if rows else ""
    cells += [f"{stall * 1000:,.0f} ({during})", f"{peak / 1e6:,.0f}"]
    return f"| {name} | {size} | {' | '.join(cells)} |"


ACTIONS = ("open", "Step", "Back", "scrub", "drag", "hover", "zoom", "switch", "save", "export")
ACTIONS += ("command", "Python")


def main(topics):
    print(f"| Topic | Input | {' | '.join(ACTIONS)} | Longest stall | Peak MB |")
    print("|---|---|" + "--:|" * (len(ACTIONS) + 2))
    for name, topic, sizes, columns, settings in CASES:
        for rows in sizes if not topics or topic in topics else ():
            print(measure(name, topic, rows, columns, settings), flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["-"]:
        in_window(sys.argv[2], sys.argv[3], json.loads(sys.argv[4]))
    else:
        main(sys.argv[1:])
