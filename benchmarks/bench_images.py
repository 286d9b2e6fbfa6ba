"""The PCA of images, from an array to its components, and the redrawing of its steps."""

from itertools import cycle

import numpy as np
from centroid_drag import redraw_rows, stepping
from driver import Driver
from harness import WINDOW, Row, side_by_side
from sklearn.decomposition import PCA

from mlsteps.core import start


def smooth_images(count, side):
    noise = np.random.default_rng(1).normal(size=(count, side, side))
    return noise.cumsum(axis=1).cumsum(axis=2).reshape(count, -1)


def compare(count, side):
    pixels, peer, results = smooth_images(count, side), PCA(), {}

    def ours():
        frame = start("images", pixels, keep=100).frame()
        results.update(frame.values())

    times = side_by_side(ours, lambda: peer.fit(pixels))
    assert np.allclose(results["variance_ratios"], peer.explained_variance_ratio_)
    return Row(f"PCA of images; {count:,} × {side * side:,}", "scikit-learn", *times, 3)


def redraws(data, keep):
    ui = Driver("images", data, size=WINDOW, keep=keep)
    session, view = ui.window.session, ui.view
    view.set_look(show="overview")
    ui.click("step", 6)
    steps, keeps, notches = cycle(range(3, keep)), cycle(range(10, keep)), cycle([1, -1])
    sigmas = cycle(np.linspace(-2, 2, 40))
    gestures = {
        "Step and Back": stepping(ui),
        "scrub": lambda: session.go_to(next(steps)),
        "components slider": lambda: ui.panel.set_settings(False, keep=next(keeps)),
        "morph": lambda: view.set_look(False, morph=[next(sigmas), 0, 0, 0, 0]),
        "zoom": lambda: ui.wheel((0, 0), next(notches), settle=False),
    }
    return redraw_rows("Images", ui, ui.frame.scene.data.rows, gestures)


def rows():
    yield compare(5000, 32)
    yield compare(400, 64)
    yield from redraws(None, 40)
    yield from redraws(smooth_images(5000, 32), 100)
