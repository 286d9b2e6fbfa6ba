"""Our centroid drag, which is also the yardstick for redrawing a step in any topic."""

from itertools import cycle

import numpy as np
from driver import Driver
from harness import WINDOW, Row, clouds, median_seconds, until_painted

K = 5


def drag_path(centroids):
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    return centroids[0] + np.column_stack([np.cos(angles) - 1, np.sin(angles)])


def our_drag(points, centroids, step):
    """Seconds from a mouse move to the painted window, and the last centroids and colors."""
    ui = Driver("kmeans", points, size=WINDOW, centroids=centroids)
    ui.click("step", step)
    ui.press(ui.frame.step.centroids[0])
    path = cycle(drag_path(ui.frame.step.centroids)[1:])

    def frame():
        ui.move(next(path), settle=False)
        until_painted(ui)

    taken = median_seconds(frame, 60)
    drawn = ui.frame.step.centroids, ui.frame.story.labels(ui.frame)
    assert ui.frame.live
    ui.close()
    return taken, *drawn


def redraw_rows(name, ui, rows, gestures):
    """A row for each of `gestures`, a dict of functions that redraw a computed step of `ui`."""

    def painted(gesture):
        gesture()
        until_painted(ui)

    times = {what: median_seconds(lambda g=each: painted(g)) for what, each in gestures.items()}
    ui.close()
    points = clouds(rows, 2, K)
    yardstick = our_drag(points, points[:K], 0)[0]
    for what, taken in times.items():
        yield Row(f"{name}: {what}; {rows:,} rows", "our centroid drag", taken, yardstick, 1 / 3)


def stepping(ui):
    """A gesture that goes Step, Back, Step and so on."""
    presses = cycle(["step", "back"])
    return lambda: ui.window.session.press(next(presses))
