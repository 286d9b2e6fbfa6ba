"""k-means on the stage: one plot, two side by side, or a scatter matrix."""

from collections.abc import Callable
from functools import partial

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
from .kmeans_panel import KMeansPanel
from .kmeans_plot import KMeansPlot
from .points_view import PointsView


class KMeansView(PointsView[KMeansFrame, KMeansPlot]):
    panel_type = KMeansPanel

    def new_plot(self, shows_classes: bool, is_small: bool) -> KMeansPlot:
        plot = KMeansPlot(self.theme, shows_classes, is_small)
        plot.plane.dragged.connect(partial(self._drag, plot))
        plot.plane.clicked.connect(partial(self._select, plot))
        plot.plane.double_clicked.connect(partial(self._add, plot))
        return plot

    def hint(self) -> str:
        if self.frame.look.centroid is not None:
            return _("Drag a centroid  ·  Delete removes the selected one")
        return _("Drag a centroid  ·  double-click to add one")

    def delete_selection(self) -> None:
        centroid = self.frame.look.centroid
        if centroid is not None and centroid < len(self.frame.step.centroids):
            self._act(lambda: RemoveCentroid(centroid), deselect=True)

    def _drag(self, plot: KMeansPlot, drag: Drag) -> None:
        centroid, centroids = drag.key, self.settled.step.centroids
        assert isinstance(centroid, int)
        if centroid < len(centroids):
            moved = plot.shown.moved(centroids[centroid], drag.at)
            to = self.settled.story.features.to_file_units(moved)
            self._act(lambda: MoveCentroid(centroid, tuple(to)), drag.finished)

    def _add(self, plot: KMeansPlot, pointer: Pointer) -> None:
        if pointer.key is None:
            at = plot.place_in_file_units(pointer)
            self._act(lambda: AddCentroid(at), deselect=True)

    def _select(self, plot: KMeansPlot, pointer: Pointer) -> None:
        self.set_look(row=plot.row_at(pointer), centroid=pointer.key)

    def _act(
        self, action: Callable[[], Action], finished: bool = True, deselect: bool = False
    ) -> None:
        frame = self.settled

        def change(scene: Scene) -> Scene:
            scene = scene_after(frame, scene, action())
            return scene.with_look(row=None, centroid=None) if deselect else scene

        self.send(change, finished)
