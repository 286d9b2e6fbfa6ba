"""The gestures that redraw a computed step, in any topic that shows points on a plane."""

from itertools import cycle

from centroid_drag import redraw_rows, stepping
from driver import Driver
from harness import WINDOW
from PySide6.QtCore import QEvent


def point_redraw_rows(name, topic, points, step, **settings):
    """The scrubber goes round every other step up to `step`, so that none is still remembered."""
    ui = Driver(topic, points, size=WINDOW, **settings)
    ui.window.session.go_to(step)
    ui.settle(600)
    plane, steps = ui.view.main_plane(), cycle(range(1, ui.frame.index + 1, 2))
    places, turns = cycle(points[:9, :2]), cycle([1, -1])
    hover = QEvent.Type.MouseMove
    gestures = {
        "Step and Back": stepping(ui),
        "scrub": lambda: ui.window.session.go_to(next(steps)),
        "hover": lambda: ui.mouse(hover, next(places), plane, held=False, settle=False),
        "zoom": lambda: ui.wheel(points[0, :2], next(turns), plane, settle=False),
    }
    yield from redraw_rows(name, ui, len(points), gestures)
