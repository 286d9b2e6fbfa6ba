"""Correlation on the stage: one pair of columns, and for many columns their two matrices."""

from mlsteps.core.engine.tables.point_edits import with_point
from mlsteps.core.engine.tables.spread import SHOWN_COLUMNS
from mlsteps.core.text.language import _
from mlsteps.core.topics.correlation.story import CorrelationFrame

from ...plots.matrix import Heat, HeatMap
from ...plots.plane import Drag, Plane, Pointer
from ...shell.frame_widget import Context
from ...shell.view import View
from ...shell.widgets import column, holding, row
from ..pca.point_editing import point_under
from .panel import CorrelationPanel
from .plot import CorrelationPlot


class CorrelationView(View[CorrelationFrame]):
    panel_type = CorrelationPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plot = CorrelationPlot(self.theme)
        plane = self.adopt(self.plot.plane, keeps_zoom=False)
        plane.grab_at = lambda at: point_under(plane, at)
        plane.zoomed.connect(lambda area: self.set_look(zoom=area, zoomed_on=self.plot.space))
        plane.clicked.connect(self._select)
        plane.dragged.connect(self._drag)
        self._titles = {"covariance": _("Covariance"), "correlation": _("Correlation, r")}
        self.matrices = {name: HeatMap(self.theme, title) for name, title in self._titles.items()}
        for matrix in self.matrices.values():
            matrix.cell_clicked.connect(self._open_pair)
        self._beside = holding(column(*self.matrices.values(), spacing=self.theme.px(8)))
        layout = row(plane, self._beside, spacing=self.theme.px(16))
        layout.setStretch(0, 4)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def hint(self) -> str:
        if len(self.frame.story.columns) > 2:
            return _("Click a cell to open that pair  ·  drag a point")
        if self.plot.plane.points.is_dense:
            return _("Click a point to move it")
        return _("Drag a point  ·  click one for its rectangle")

    def main_plane(self) -> Plane:
        return self.plot.plane

    def draw(self, frame: CorrelationFrame) -> None:
        has_many = len(frame.story.columns) > 2
        self._beside.setVisible(has_many)
        if has_many:
            for name, matrix in self.matrices.items():
                matrix.setVisible(frame.look.matrices in (name, "both"))
                matrix.show_heat(self._heat(frame, name))
        self.plot.draw(frame)

    def animate(self, before: CorrelationFrame, progress: float) -> None:
        self.plot.grow(progress if before.index < self.frame.index else 1)

    def _shown_columns(self, frame: CorrelationFrame) -> list[int]:
        """The first few, and always the pair."""
        pair = set(frame.story.pair.columns)
        others = [at for at in range(len(frame.story.columns)) if at not in pair]
        return sorted([*pair, *others][:SHOWN_COLUMNS])

    def _heat(self, frame: CorrelationFrame, name: str) -> Heat:
        story, shown, title = frame.story, self._shown_columns(frame), self._titles[name]
        names = [story.columns[at] for at in shown]
        if len(shown) < len(story.columns):
            title = _("{matrix}: {count} of the columns").format(matrix=title, count=len(shown))
        values = getattr(story.moments, name)[shown][:, shown]
        x, y = map(shown.index, story.pair.columns)
        decimals = 2 if name == "correlation" else None
        return Heat(title, names, names, values, decimals=decimals, marked=[(y, x)])

    def _open_pair(self, line: int, place: int) -> None:
        names, shown = self.frame.story.columns, self._shown_columns(self.frame)
        self.set_settings(x=names[shown[place]], y=names[shown[line]])

    def _select(self, pointer: Pointer) -> None:
        position = self.plot.plane.points.point_at(pointer.at)
        self.set_look(row=self.frame.story.features.row_of(position))

    def _drag(self, drag: Drag) -> None:
        assert isinstance(drag.key, int)
        story = self.settled.story
        row = int(story.features.rows[drag.key])
        values = dict(zip(story.names, drag.at.tolist(), strict=True))
        self.send(lambda scene: with_point(scene, story.features, row, values), drag.finished)
