"""DBSCAN on the stage, with a radius to drag."""

from functools import partial

import numpy as np

from mlsteps.core.text.language import _
from mlsteps.core.topics.density.story import DensityFrame

from ...plots.plane import Drag, Pointer
from ..kmeans.points_view import PointsView
from .panel import DensityPanel, with_radius
from .plot import DensityPlot


class DensityView(PointsView[DensityFrame, DensityPlot]):
    panel_type = DensityPanel

    def new_plot(self, shows_classes: bool, is_small: bool) -> DensityPlot:
        plot = DensityPlot(self.theme, shows_classes, is_small)
        plot.plane.dragged.connect(partial(self._drag, plot))
        plot.plane.clicked.connect(partial(self._select, plot))
        return plot

    def hint(self) -> str:
        return _("Drag the circle  ·  click a point")

    def _drag(self, plot: DensityPlot, drag: Drag) -> None:
        """The radius scales with the pointer's distance, which also suits a handle off the rim."""
        before, after = (float(np.hypot(*(each - plot.center))) for each in (drag.start, drag.at))
        pixel = 1 / plot.plane.shown.scale[0]
        radius = self.settled.story.radius * max(after, pixel) / max(before, pixel)
        self.send(partial(with_radius, radius), drag.finished)

    def _select(self, plot: DensityPlot, pointer: Pointer) -> None:
        if (row := plot.row_at(pointer)) is not None:
            self.set_look(row=row)
