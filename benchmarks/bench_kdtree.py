"""The kd-tree tab: from an array to a painted answer, and redrawing its steps."""

from itertools import cycle

import numpy as np
from centroid_drag import redraw_rows, stepping
from driver import Driver
from harness import WINDOW, Row, clouds, side_by_side, until_painted
from PySide6.QtCore import QEvent
from scipy.spatial import cKDTree

from mlsteps.core import make_stage
from mlsteps.core.data.table import table_of
from mlsteps.core.engine.scene import END

MILLION = 1_000_000


def first_answer():
    """Ours paints the points, and then the partition with the answer. The peer draws nothing."""
    points, ui, found = clouds(MILLION, 2, 5), Driver("kdtree", size=WINDOW), {}
    query, session = points[0] + 0.01, ui.window.session

    def ours():
        session.open(lambda: make_stage("kdtree", points, None, {"query": query}))
        until_painted(ui)
        session.go_to(END)
        until_painted(ui)

    times = side_by_side(ours, lambda: found.update(peer=cKDTree(points).query(query)), repeats=5)
    (nearest,) = ui.frame.step.best
    assert np.allclose((nearest.distance, nearest.number), found["peer"], rtol=1e-12)
    ui.close()
    return Row("kd-tree: first picture and one query; 1,000,000 points", "cKDTree", *times, 2)


def redraws(topic, name, rows):
    points = clouds(rows, 2, 5)
    classes = (points[:, 0] + np.sin(3 * points[:, 1]) > points[:, 0].mean()).astype(int)
    query = points[0] + 0.01
    ui = Driver(topic, table_of(points, classes=classes), size=WINDOW, query=query, k=5)
    last = ui.frame.run.reach()
    ui.window.session.go_to(last - 1)
    ui.settle()
    places, notches = cycle(points[:40]), cycle([1, -1])
    steps = cycle(np.linspace(last, 1, 4).astype(int).tolist())
    gestures = {
        "Step and Back": stepping(ui),
        "scrub": lambda: ui.window.session.go_to(next(steps)),
        "hover": lambda: ui.mouse(QEvent.Type.MouseMove, next(places), held=False, settle=False),
        "zoom": lambda: ui.wheel(query, next(notches), settle=False),
    }
    return redraw_rows(name, ui, rows, gestures)


def rows():
    yield first_answer()
    for topic, name in (("kdtree", "kd-tree"), ("knn", "Classify")):
        for size in (200, MILLION):
            yield from redraws(topic, name, size)
