"""PCA on the stage: a plane or a 3-D cloud, and for three or more columns a heat map beside it."""

from PySide6.QtGui import QResizeEvent

from mlsteps.core import Scene
from mlsteps.core.engine.tables.point_edits import uncentered, with_point
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.topics.pca.algorithm import Phase, angle_of
from mlsteps.core.topics.pca.story import PCAFrame

from ...plots.matrix import HeatMap
from ...plots.plane import Drag, Plane, Pointer
from ...plots.viewport import Area
from ...shell.frame_widget import Context
from ...shell.view import View
from ...shell.widgets import discard, row
from .line import LINE_ENDS
from .panel import PCAPanel
from .plot import PCAPlot
from .point_editing import point_under
from .tables import heat_of

_ROOM_FOR_TABLE = 560


class PCAView(View[PCAFrame]):
    panel_type = PCAPanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plot = self._new_plot(is_cloud=False)
        self.table = HeatMap(self.theme, _("The columns, their covariance or their loadings"))
        self.table.cell_clicked.connect(self._open_pair)
        self._layout = row(self.plot.plane, self.table, spacing=self.theme.px(16))
        self._layout.setStretch(0, 8)
        self._layout.setStretch(1, 5)
        self.setLayout(self._layout)

    def hint(self) -> str:
        if self.plot.cloud:
            return _("Drag to turn the box  ·  click a point to move it")
        if not self._can_move_points:
            return _("Click a point for its scores")
        if self.plot.plane.points.is_dense:
            return _("Click a point to move it")
        if self.frame.story.shows_line(self.frame):
            return _("Turn the line by a handle  ·  drag a point")
        return _("Drag a point  ·  click one for its arithmetic")

    def main_plane(self) -> Plane:
        return self.plot.plane

    def draw(self, frame: PCAFrame) -> None:
        is_cloud = frame.story.pictures(frame.look).axes == 3
        if is_cloud != (self.plot.cloud is not None):
            discard(self.plot.plane)
            self.plot = self._new_plot(is_cloud)
            self._layout.insertWidget(0, self.plot.plane, 13 if is_cloud else 8)
            self.plot.plane.lower()  # First among the children, as it is on the stage.
            self.plot.plane.show()
        if len(frame.story.columns) > 2:
            self.table.show_heat(heat_of(frame))
        self._make_room()
        self.plot.draw(frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """Beside another scene, the points need all the width."""
        has_room = self.width() >= self.theme.px(_ROOM_FOR_TABLE)
        self.table.setVisible(has_room and len(self.frame.story.columns) > 2)

    def animate(self, before: PCAFrame, progress: float) -> None:
        self.plot.animate(before, progress)

    def _new_plot(self, is_cloud: bool) -> PCAPlot:
        plot = PCAPlot(self.theme, is_cloud)
        plane = self.adopt(plot.plane, keeps_zoom=False)
        plane.zoomed.connect(self._zoom)
        plane.clicked.connect(self._select)
        plane.dragged.connect(self._drag)
        if plot.cloud:
            plot.cloud.turned.connect(lambda angles, done: self.set_look(done, camera=angles))
        else:
            plane.grab_at = lambda at: point_under(plane, at) if self._can_move_points else None
        return plot

    @property
    def _can_move_points(self) -> bool:
        """Not among the scores, whose axes would turn away under the pointer."""
        return self.frame.step.phase not in (Phase.ROTATE, Phase.DROP)

    def _zoom(self, area: Area) -> None:
        self.set_look(zoom=area, zoomed_on=self.plot.space)

    def _select(self, pointer: Pointer) -> None:
        if pointer.key in LINE_ENDS:
            return
        position = self.plot.plane.points.point_at(pointer.at)
        if position is None:
            position = self.plot.projected.point_at(pointer.at)
        self.set_look(row=self.frame.story.features.row_of(position))

    def _open_pair(self, line: int, place: int) -> None:
        names = self.frame.story.columns
        if self.frame.step.phase == Phase.COVARIANCE and line != place and not self.plot.cloud:
            self.set_look(x_axis=names[place], y_axis=names[line])

    def _drag(self, drag: Drag) -> None:
        if drag.key in LINE_ENDS:
            angle = angle_of(self.plot.picture.local(drag.at))
            self.set_look(drag.finished, angle=round(angle, 1))
        elif isinstance(drag.key, int):
            self._move_point(drag.key, drag.at, drag.finished)

    def _move_point(self, position: int, to: Floats, finished: bool) -> None:
        frame, story = self.settled, self.settled.story
        features, pictures = story.features, story.pictures(frame.look)
        if self.plot.cloud:
            to = self.plot.cloud.moved_to(pictures.at(frame.step.phase).points[position], to)
        arrows = self.frame.story.arrows(self.frame)
        look: dict[str, object] = {"facing": None if finished or not len(arrows) else arrows}
        if not story.shows_everything(frame.look):  # Automatic axes could change under the drag.
            x, y = (story.columns[at] for at in pictures.columns)
            look |= {"x_axis": x, "y_axis": y}
        is_centered = frame.step.phase not in (Phase.DATA, Phase.RECONSTRUCT)

        def change(scene: Scene) -> Scene:
            values = {
                story.columns[at]: uncentered(features, position, at, value, story.settings.ddof)
                if is_centered
                else value
                for at, value in zip(pictures.columns, to.tolist(), strict=False)
            }
            row = int(features.rows[position])
            return with_point(scene, features, row, values).with_look(**look)

        self.send(change, finished)
