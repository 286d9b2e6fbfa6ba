"""A Gaussian mixture on the stage, with means to drag, add and remove."""

from functools import partial

from mlsteps.core import Scene
from mlsteps.core.clustering.mixture_edits import (
    Action,
    AddGaussian,
    MoveMean,
    RemoveGaussian,
    scene_after,
)
from mlsteps.core.clustering.mixture_story import MixtureFrame
from mlsteps.core.language import _

from ..plots.plane import Drag, Pointer
from .mixture_panel import MixturePanel
from .mixture_plot import MixturePlot
from .points_view import PointsView


class MixtureView(PointsView[MixtureFrame, MixturePlot]):
    panel_type = MixturePanel

    def new_plot(self, shows_classes: bool, is_small: bool) -> MixturePlot:
        plot = MixturePlot(self.theme, shows_classes, is_small)
        plot.plane.dragged.connect(partial(self._drag, plot))
        plot.plane.clicked.connect(
            lambda at: self.set_look(row=plot.row_at(at), gaussian=at.key),
        )
        plot.plane.double_clicked.connect(partial(self._add, plot))
        return plot

    def hint(self) -> str:
        if self.frame.look.gaussian is not None:
            return _("Drag a mean  ·  Delete removes the selected one")
        return _("Drag a mean  ·  click a point")

    def delete_selection(self) -> None:
        selected = self.frame.look.gaussian
        if selected is not None and selected < len(self.frame.step.gaussians):
            self._act(RemoveGaussian(selected))

    def _drag(self, plot: MixturePlot, drag: Drag) -> None:
        means, features = self.settled.step.gaussians.means, self.settled.story.features
        if isinstance(drag.key, int) and drag.key < len(means):
            to = features.to_file_units(plot.shown.moved(means[drag.key], drag.at))
            self._act(MoveMean(drag.key, tuple(to)), drag.finished)

    def _add(self, plot: MixturePlot, pointer: Pointer) -> None:
        if pointer.key is None:
            self._act(AddGaussian(plot.place_in_file_units(pointer)))

    def _act(self, action: Action, finished: bool = True) -> None:
        seen = self.settled

        def change(scene: Scene) -> Scene:
            scene = scene_after(seen, scene, action)
            is_move = isinstance(action, MoveMean)
            return scene if is_move else scene.with_look(row=None, gaussian=None)

        self.send(change, finished)
