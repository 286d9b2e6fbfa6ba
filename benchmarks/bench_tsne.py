"""t-SNE from an array to its map, with the peer's 1,000 iterations, and redrawing its steps."""

from itertools import cycle

from centroid_drag import redraw_rows, stepping
from driver import Driver
from harness import WINDOW, Row, clouds, side_by_side
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE, trustworthiness

from mlsteps.core import start


def compare(points):
    peer, results = TSNE(random_state=0, n_jobs=-1), {}

    def ours():
        frame = start("tsne", points).frame()
        results.update(frame.values())

    times = side_by_side(ours, lambda: peer.fit(points), repeats=1)
    ours_trust, theirs = (
        trustworthiness(points, xy) for xy in (results["embedding"], peer.embedding_)
    )
    assert abs(ours_trust - theirs) < 0.01
    return Row(f"t-SNE; {len(points):,} × {points.shape[1]}", "scikit-learn", *times, 2)


def redraws(name, data=None, example=None):
    ui = Driver("tsne", data, example, size=WINDOW, iterations=150, early_iterations=50)
    session, notches, rows = ui.window.session, cycle([1, -1]), cycle(range(100))
    steps = cycle(range(10, 38))
    ui.click("step", 9)
    gestures = {
        "Step and Back": stepping(ui),
        "scrub": lambda: session.go_to(next(steps)),
        "zoom": lambda: ui.wheel((0, 0), next(notches), settle=False),
        "click a point": lambda: ui.view.set_look(row=next(rows)),
    }
    return redraw_rows(name, ui, ui.frame.scene.data.rows, gestures)


def rows():
    yield compare(load_digits().data)
    yield compare(clouds(5000, 20, 12))
    yield from redraws("t-SNE of words", example="words")
    yield from redraws("t-SNE of digits", example="digits")
    yield from redraws("t-SNE", clouds(20_000, 6, 12))
