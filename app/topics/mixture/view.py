"""A Gaussian mixture on the stage, with means to drag, add and remove."""

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.topics.mixture import edits
from mlsteps.core.topics.mixture.edits import AddGaussian, MoveMean, RemoveGaussian
from mlsteps.core.topics.mixture.story import MixtureFrame

from ..kmeans.centers_view import CentersView
from .panel import MixturePanel
from .plot import MixturePlot


class MixtureView(CentersView[MixtureFrame, MixturePlot]):
    panel_type = MixturePanel
    selection = "gaussian"
    center_actions = (MoveMean, AddGaussian, RemoveGaussian)
    scene_after = staticmethod(edits.scene_after)

    def new_plot(self, shows_classes: bool, is_small: bool) -> MixturePlot:
        return self.with_gestures(MixturePlot(self.theme, shows_classes, is_small))

    def centers(self, frame: MixtureFrame) -> Floats:
        return frame.step.gaussians.means

    def hint(self) -> str:
        if self.selected is not None:
            return _("Drag a mean  ·  Delete removes the selected one")
        return _("Drag a mean  ·  click a point")
