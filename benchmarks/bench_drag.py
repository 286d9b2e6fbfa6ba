"""Dragging a centroid, against matplotlib and SciPy."""

from itertools import cycle

import numpy as np
from centroid_drag import K, drag_path, our_drag, redraw_rows, stepping
from driver import Driver
from harness import WINDOW, Row, clouds, median_seconds
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtWidgets import QApplication
from scipy.cluster.vq import vq
from scipy.spatial import Voronoi


def matplotlib_drag(points, centroids):
    """Reused artists, one fast `plot` of markers a cluster, and blitting over the axes."""
    figure = Figure(figsize=np.divide(WINDOW, 100), dpi=100, layout="tight")
    canvas, axes = FigureCanvasQTAgg(figure), figure.add_subplot()
    size = 7 if len(points) < 3000 else 2
    clusters = [axes.plot(*points.T, "o", ms=size, mew=0, animated=True)[0] for _ in centroids]
    regions = [axes.fill([0], [0], alpha=0.1, animated=True)[0] for _ in centroids]
    (handles,) = axes.plot(*centroids.T, "ko", ms=20, animated=True)
    axes.set_aspect("equal", "datalim")
    canvas.show()
    QApplication.processEvents()
    canvas.draw()
    background = canvas.copy_from_bbox(axes.bbox)
    far = 100 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    path, moved = cycle(drag_path(centroids)), centroids.copy()

    def frame():
        moved[0] = next(path)
        labels = vq(points, moved, check_finite=False)[0]
        cells = Voronoi(np.vstack([moved, far]))
        canvas.restore_region(background)
        for j, (cluster, region) in enumerate(zip(clusters, regions, strict=True)):
            region.set_xy(cells.vertices[cells.regions[cells.point_region[j]]])
            cluster.set_data(*points[labels == j].T)
        handles.set_data(*moved.T)
        for artist in (*regions, *clusters, handles):
            axes.draw_artist(artist)
        canvas.blit(axes.bbox)
        QApplication.processEvents()

    taken = median_seconds(frame, 60 if len(points) < 3000 else 7)
    canvas.close()
    return taken


def rows():
    for count, target in ((1_000_000, 30), (100_000, 8), (200, 2)):
        points = clouds(count, 2, K)
        ours = {step: our_drag(points, points[:K], step) for step in (0, 3)}
        theirs = matplotlib_drag(points, points[:K])
        for step, (taken, centroids, labels) in ours.items():
            assert (labels == vq(points, centroids)[0]).all()
            work = f"Drag a centroid {'mid-run' if step else 'at the start'}; {count:,} points"
            yield Row(work, "matplotlib + SciPy", taken, theirs, target)
    for count in (200, 1_000_000):
        ui = Driver("kmeans", clouds(count, 2, K), size=WINDOW, k=K)
        ui.click("step", 2)
        steps, notches = cycle([3, 11, 6, 9, 2, 7, 12, 5]), cycle([1, -1])
        gestures = {
            "Step and Back": stepping(ui),
            "scrub": lambda ui=ui, steps=steps: ui.window.session.go_to(next(steps)),
            "zoom": lambda ui=ui, notches=notches: ui.wheel((0, 0), next(notches), settle=False),
        }
        yield from redraw_rows("k-means", ui, count, gestures)
