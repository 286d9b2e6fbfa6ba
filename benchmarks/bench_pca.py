"""PCA from an array to all components, and redrawing the steps of PCA and of correlation."""

from itertools import cycle

import numpy as np
from centroid_drag import redraw_rows, stepping
from driver import Driver
from harness import WINDOW, Row, clouds, side_by_side
from sklearn.decomposition import PCA

from mlsteps.core import start
from mlsteps.core.topics.pca.algorithm import Fit


def compare(rows, columns):
    """The algorithm on an array, and then the same by way of a table, as `start` makes one."""
    random = np.random.default_rng(1)
    strengths = 1 / np.sqrt(np.arange(1, 201))
    points = random.normal(size=(rows, 200)) * strengths @ random.normal(size=(200, columns))
    points += random.normal(100, 0.5, (rows, columns))
    peer, name = PCA(), f"PCA; {rows:,} × {columns:,}"
    ways = {name: Fit, f"{name}, through `start`": lambda data: start("pca", data).story.fit}
    for work, way in ways.items():
        times = side_by_side(lambda way=way: way(points), lambda: peer.fit(points))
        fit = way(points)
        assert np.allclose(fit.variances, peer.explained_variance_)
        assert np.allclose(fit.components[:100], peer.components_[:100])
        yield Row(work, "scikit-learn", *times, 3)


def redraws(topic, count, columns):
    ui = Driver(topic, clouds(count, columns, 3), size=WINDOW)
    last, plane = ui.frame.run.reach(), ui.view.main_plane()
    ui.window.session.go_to(last - 2)
    ui.settle()
    steps, notches = cycle([0, last, 2, last - 1, 1, 3, last - 2]), cycle([1, -1])
    angles = cycle(range(10, 180, 7))

    def middle():
        return plane.shown.corners.mean(axis=0)

    gestures = {
        "Step and Back": stepping(ui),
        "scrub": lambda: ui.window.session.go_to(next(steps)),
        "hover": lambda: ui.hover(middle() + next(notches) * 0.01, plane),
        "zoom": lambda: ui.wheel(middle(), next(notches), plane, settle=False),
    }
    if (topic, columns) == ("pca", 2):
        gestures["turn the line"] = lambda: ui.view.send(
            lambda scene: scene.at(1).with_look(angle=next(angles)), finished=False
        )
    if (topic, columns) == ("pca", 3):

        def turn():
            if plane.handles.held is None:
                ui.press((0, 0), plane)
            ui.move((next(angles) / 400, 0), plane, settle=False)

        gestures["turn the cloud"] = turn
    name = "PCA" if topic == "pca" else "Correlation"
    return redraw_rows(f"{name} of {columns} columns", ui, count, gestures)


def rows():
    yield from compare(5000, 1024)
    yield from compare(400, 4096)
    for count in (200, 1_000_000):
        for topic, columns in (
            ("pca", 2),
            ("pca", 3),
            ("pca", 8),
            ("correlation", 2),
            ("correlation", 8),
        ):
            yield from redraws(topic, count, columns)
