"""The kd-tree on the stage: the plane and the tree diagram, side by side."""

from collections.abc import Callable
from functools import partial

from mlsteps.core import Scene
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.topics.kdtree.actions import Action, Delete, Insert, Rebuild
from mlsteps.core.topics.kdtree.algorithm import Location
from mlsteps.core.topics.kdtree.edits import scene_after, scene_searching
from mlsteps.core.topics.kdtree.settings import MODES
from mlsteps.core.topics.kdtree.story import KDTreeFrame

from ...plots.plane import Drag, Plane, Pointer
from ...shell.frame_widget import Context
from ...shell.view import View
from ...shell.widgets import OneLine, button, column, holding, row
from .diagram import TreeDiagram
from .panel import KDTreePanel
from .plot import KDTreePlot
from .query_marks import QUERY


class KDTreeView(View[KDTreeFrame]):
    panel_type = KDTreePanel

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.diagram = TreeDiagram(self.theme)
        self.plot = KDTreePlot(self.theme, lambda: self.diagram.texts)
        self.diagram.plane.moved.connect(self.plot.draw_marks)
        plane = self.adopt(self.plot.plane)
        plane.dragged.connect(self._drag)
        plane.clicked.connect(self._click)
        plane.hovered.connect(partial(self._hover, self._location_on_plane))
        self.diagram.plane.clicked.connect(self._click_node)
        self.diagram.plane.hovered.connect(partial(self._hover, self.diagram.location_at))
        self.lit: Location | None = None  #: The node that the pointer is on, or in whose cell.

        self._modes = {
            mode: button(title, partial(self.set_look, mode=mode), "small", f"mode_{mode}")
            for mode, title in MODES.items()
        }
        for each in self._modes.values():
            each.setCheckable(True)
        self._depth = OneLine("muted", right=True)
        self._depth.setObjectName("depth")
        self._rebuild = button(_("Rebuild"), partial(self._act, Rebuild()), "small", "rebuild")
        px = self.theme.px
        bar = row(
            *self._modes.values(),
            self._depth,
            self._rebuild,
            spacing=px(6),
            margins=(px(12), 0, 0, 0),
        )
        bar.setStretchFactor(self._depth, 1)
        pictures = row(plane, self.diagram.plane, spacing=px(10))
        pictures.setStretch(0, 6)
        pictures.setStretch(1, 5)
        layout = column(holding(bar, "tools"), pictures, spacing=px(6))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def main_plane(self) -> Plane:
        return self.plot.plane

    def hint(self) -> str:
        if self.frame.look.mode == "insert":
            return _("Click the plane to insert a point")
        if self.frame.look.mode == "delete":
            return _("Click a point or a node to delete it")
        if self.frame.step.task.query is None:
            return _("Click to place a query  ·  point at a node to see its cell")
        return _("Drag the query  ·  click it to step through its search")

    def draw(self, frame: KDTreeFrame) -> None:
        picture, step = frame.story.picture(frame), frame.step
        self.lit = None
        self.diagram.draw(frame, picture.diagram)
        self.plot.draw(frame, picture)
        for mode, each in self._modes.items():
            each.setChecked(mode == frame.look.mode)
        self._depth.setText(frame.story.depth_text(step))
        self._rebuild.setVisible(step.tree.is_lopsided)

    def animate(self, before: KDTreeFrame, progress: float) -> None:
        self.plot.animate(before, progress)
        self.diagram.animate(before, progress)

    def delete_selection(self) -> None:
        if (selected := self.plot.picture.selected) is not None:
            self._act(Delete(self.frame.story.row_of(selected.node.index)))

    def _point_at(self, place: Floats) -> int | None:
        position = self.plot.plane.points.point_at(place)
        return None if position is None else int(self.plot.picture.indices[position])

    def _location_on_plane(self, place: Floats) -> Location | None:
        """The node of the point under the pointer, or else that of the cell."""
        index = None if self.plot.plane.points.is_dense else self._point_at(place)
        for entry in self.diagram.entries.values():
            if entry.location.node.index == index and entry.state != "waiting":
                return entry.location
        return self.plot.picture.location_at(place.tolist())

    def _hover(self, find: Callable[[Floats], Location | None], pointer: Pointer | None) -> None:
        location = None if pointer is None or pointer.key == QUERY else find(pointer.at)
        if location != self.lit:
            self.lit = location
            self.plot.light(location)
            self.diagram.light(location)

    def _click(self, pointer: Pointer) -> None:
        mode, index = self.frame.look.mode, self._point_at(pointer.at)
        if mode == "insert":
            self._act(Insert(self._in_space(pointer.at)))
        elif mode == "delete":
            self._choose(index)
        elif pointer.key == QUERY:
            self._search(self.settled.step.task.query or (), to_end=False)
        elif index is not None and not self.plot.plane.points.is_dense:
            self._choose(index)
        else:
            self._search(self._in_space(pointer.at), to_end=False)

    def _click_node(self, pointer: Pointer) -> None:
        location = self.diagram.location_at(pointer.at)
        is_node = location is not None and self.frame.step.shows(location)
        self._choose(location.node.index if location and is_node else None)

    def _choose(self, index: int | None) -> None:
        chosen = None if index is None else self.frame.story.row_of(index)
        if chosen is not None and self.frame.look.mode == "delete":
            self._act(Delete(chosen))
        else:
            self.set_look(row=None if chosen == self.frame.look.row else chosen)

    def _drag(self, drag: Drag) -> None:
        self._search(self._in_space(drag.at), to_end=True, finished=drag.finished)

    def _in_space(self, place: Floats) -> tuple[float, ...]:
        """A place on the plane, with the query's unseen coordinates, or else the mean's."""
        query, shown = self.settled.step.task.query, self.plot.picture.shown
        point = list(query or self.settled.story.features.mean.tolist())
        for axis, value in zip(shown.columns, place.tolist(), strict=False):
            point[axis] = value
        return tuple(point)

    def _search(self, query: tuple[float, ...], to_end: bool, finished: bool = True) -> None:
        seen = self.settled

        def change(scene: Scene) -> Scene:
            return scene_searching(seen, scene, query, seen.step.task.k, to_end).with_look(row=None)

        self.send(change, finished)

    def _act(self, action: Action) -> None:
        seen = self.settled
        self.send(lambda scene: scene_after(seen, scene, action).with_look(row=None))
