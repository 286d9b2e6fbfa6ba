"""k-means on the stage: one plot, two side by side, or a scatter matrix."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from mlsteps.core import Scene
from mlsteps.core.clustering.kmeans_edits import (
    Action,
    AddCentroid,
    MoveCentroid,
    RemoveCentroid,
    scene_after,
)
from mlsteps.core.clustering.kmeans_story import KMeansFrame
from mlsteps.core.language import _

from ..plots.plane import Drag, Pointer
from ..shell.part import Context
from ..shell.view import View
from ..shell.widgets import column, discard
from .kmeans_panel import KMeansPanel
from .kmeans_plot import KMeansPlot


class KMeansView(View[KMeansFrame]):
    panel_type = KMeansPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plots: list[KMeansPlot] = []
        self._colorings: list[bool] = []
        self._grid = QWidget()
        self._layout = column(self._grid)
        self.setLayout(self._layout)

    def hint(self) -> str:
        if self.frame.look.centroid is not None:
            return _("Drag a centroid  ·  Delete removes the selected one")
        return _("Drag a centroid  ·  double-click to add one")

    def draw(self, frame: KMeansFrame) -> None:
        planes = frame.story.planes(frame.look)
        color_by = frame.look.color_by if frame.story.features.classes else "clusters"
        if color_by == "both" and len(planes) == 1:
            planes, colorings = planes * 2, [False, True]
        else:
            colorings = [color_by == "classes"] * len(planes)
        if colorings != self._colorings:
            self._build(colorings)
        for position, (plot, shown) in enumerate(zip(self.plots, planes, strict=True)):
            plot.draw(frame, shown, is_first=position == 0)

    def animate(self, before: KMeansFrame, progress: float) -> None:
        for plot in self.plots:
            plot.animate(before, progress)

    def delete_selection(self) -> None:
        centroid = self.frame.look.centroid
        if centroid is not None and centroid < len(self.frame.step.centroids):
            self._act(lambda: RemoveCentroid(centroid), deselect=True)

    def _build(self, colorings: list[bool]) -> None:
        discard(self._grid)
        self._colorings, self._grid = colorings, QWidget()
        grid, is_matrix = QGridLayout(self._grid), len(colorings) > 2
        grid.setContentsMargins(0, 0, 0, 0)
        below_diagonal = [(line, place) for line in range(3) for place in range(line + 1)]
        places = below_diagonal if is_matrix else [(0, 0), (0, 1)]
        self.plots = [KMeansPlot(self.theme, each, is_matrix) for each in colorings]
        for plot, (line, place) in zip(self.plots, places, strict=False):
            grid.addWidget(self.adopt(plot.plane, keeps_zoom=plot is self.plots[0]), line, place)
            plot.plane.dragged.connect(partial(self._drag, plot))
            plot.plane.clicked.connect(partial(self._select, plot))
            plot.plane.double_clicked.connect(partial(self._add, plot))
        self._layout.addWidget(self._grid)
        self._grid.show()

    def _drag(self, plot: KMeansPlot, drag: Drag) -> None:
        centroid, centroids = drag.key, self.settled.step.centroids
        assert isinstance(centroid, int)
        if centroid < len(centroids):
            moved = plot.shown.moved(centroids[centroid], drag.at)
            to = self.settled.story.features.to_file_units(moved)
            self._act(lambda: MoveCentroid(centroid, tuple(to)), drag.finished)

    def _add(self, plot: KMeansPlot, pointer: Pointer) -> None:
        if pointer.key is None:
            features = self.settled.story.features
            at = features.to_file_units(plot.shown.moved(features.mean, pointer.at))
            self._act(lambda: AddCentroid(tuple(at)), deselect=True)

    def _select(self, plot: KMeansPlot, pointer: Pointer) -> None:
        position = None if pointer.key is not None else plot.plane.points.point_at(pointer.at)
        row = None if position is None else int(self.frame.story.features.rows[position])
        self.set_look(row=row, centroid=pointer.key)

    def _act(
        self, action: Callable[[], Action], finished: bool = True, deselect: bool = False
    ) -> None:
        frame = self.settled

        def change(scene: Scene) -> Scene:
            scene = scene_after(frame, scene, action())
            return scene.with_look(row=None, centroid=None) if deselect else scene

        self.send(change, finished)
