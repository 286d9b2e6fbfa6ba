"""A hierarchy on the stage: the points, the dendrogram and, for a few, their distance matrix."""

import numpy as np
from PySide6.QtGui import QResizeEvent

from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import decimals_for
from mlsteps.core.topics.hierarchy.clusters_shown import picture_of
from mlsteps.core.topics.hierarchy.story import HierarchyFrame

from ...plots.matrix import Heat, HeatMap
from ...plots.plane import Drag
from ...shell.frame_widget import Context
from ...shell.widgets import column, set_direction
from ..kmeans.points_view import PointsView
from .dendrogram import Dendrogram
from .panel import HierarchyPanel
from .plot import HierarchyPlot


class HierarchyView(PointsView[HierarchyFrame, HierarchyPlot]):
    panel_type = HierarchyPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.dendrogram = Dendrogram(self.theme)
        tree = self.adopt(self.dendrogram.plane, keeps_zoom=False)
        tree.dragged.connect(self._drag_cut)
        tree.clicked.connect(
            lambda pointer: self.set_look(row=None, pair=self.dendrogram.merge_at(pointer.at))
        )
        self.matrix = HeatMap(self.theme, _("Distance matrix"))
        self.matrix.cell_clicked.connect(self._choose_cell)
        self._beside = column(tree, self.matrix, spacing=self.theme.px(4))
        self._layout.addLayout(self._beside, 1)
        self._growing = self.analysis(_("Finding the merges…"))

    def new_plot(self, shows_classes: bool, is_small: bool) -> HierarchyPlot:
        plot = HierarchyPlot(self.theme, shows_classes, is_small)
        plot.plane.clicked.connect(lambda at: self.set_look(row=plot.row_at(at), pair=None))
        return plot

    def hint(self) -> str:
        if self.frame.story.is_bare(self.frame.step):
            return ""
        return _("Drag the cut line  ·  click a merge")

    def draw(self, frame: HierarchyFrame) -> None:
        super().draw(frame)
        if frame.story.is_bare(frame.step):  # So that the first Step need not wait.
            self._growing.get(picture_of, frame.story.features, frame.story.settings.linkage)
        else:
            self._growing.stop()
        self.dendrogram.show_frame(frame)
        has_matrix = frame.story.has_matrix(frame.look)
        self.matrix.setVisible(has_matrix)
        if has_matrix:
            self.matrix.show_heat(_distances(frame))
        self._arrange()

    def animate(self, before: HierarchyFrame, progress: float) -> None:
        super().animate(before, progress)
        self.dendrogram.animate(before, progress)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The tree goes under the points where that shows them clearly larger."""
        if not self.plots:
            return
        across, up = np.ptp(self.plots[0].shown.corners, axis=0).tolist()
        width, height = self.width(), self.height()
        units_beside = max(2 * across / max(width, 1), up / max(height, 1))
        units_above = max(across / max(width, 1), 2 * up / max(height, 1))
        is_above = len(self.plots) < 3 and units_above * 1.1 < units_beside
        set_direction(self._layout, not is_above)
        set_direction(self._beside, is_above)
        is_tall = is_above and self.matrix.isHidden()  # A tree reads well at any height.
        self._layout.setStretch(0, (4 if is_tall else 3) * min(len(self.plots), 2))
        self._layout.setStretch(1, 3)

    def _drag_cut(self, drag: Drag) -> None:
        story, step = self.settled.story, self.settled.step
        self.send(lambda scene: story.cut_at(float(drag.at[1]), scene, step), drag.finished)

    def _choose_cell(self, row: int, column: int) -> None:
        story = self.frame.story
        nodes = story.picture.by_row(story.tabled(self.frame.step))
        pair = [nodes[each] for each in sorted((row, column))]
        self.set_look(row=None, pair=None if row == column else pair)


def _distances(frame: HierarchyFrame) -> Heat:
    """The nearer two clusters are, the stronger their cell."""
    picture, merged = frame.story.picture, frame.story.tabled(frame.step)
    nodes, values = picture.by_row(merged), picture.matrix(merged)
    names = [picture.short_name(node) for node in nodes]
    apart = values[~np.eye(len(nodes), dtype=bool)]
    nearest, farthest = apart.min(initial=values.max()), values.max()
    strengths = (
        0.05 + 0.6 * (1 - (values - nearest) / ((farthest - nearest) or np.inf)).clip(0, 1) ** 4
    )
    np.fill_diagonal(strengths, 0)
    pair = frame.story.pair(frame) or ()
    cell = [nodes.index(node) for node in pair if node in nodes]
    return Heat(
        _("Distances between clusters"),
        names,
        names,
        values,
        strengths,
        decimals_for(float(picture.matrix(0).max()), 3) if farthest > 1e-2 else None,
        [(cell[0], cell[1]), (cell[1], cell[0])] if len(cell) == 2 else (),
    )
