"""k-means on the stage, with centroids to drag, add and remove."""

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.topics.kmeans import edits
from mlsteps.core.topics.kmeans.edits import AddCentroid, MoveCentroid, RemoveCentroid
from mlsteps.core.topics.kmeans.story import KMeansFrame

from .centers_view import CentersView
from .panel import KMeansPanel
from .plot import KMeansPlot


class KMeansView(CentersView[KMeansFrame, KMeansPlot]):
    panel_type = KMeansPanel
    selection = "centroid"
    center_actions = (MoveCentroid, AddCentroid, RemoveCentroid)
    scene_after = staticmethod(edits.scene_after)

    def new_plot(self, shows_classes: bool, is_small: bool) -> KMeansPlot:
        return self.with_gestures(KMeansPlot(self.theme, shows_classes, is_small))

    def centers(self, frame: KMeansFrame) -> Floats:
        return frame.step.centroids

    def hint(self) -> str:
        if self.selected is not None:
            return _("Drag a centroid  ·  Delete removes the selected one")
        return _("Drag a centroid  ·  double-click to add one")
