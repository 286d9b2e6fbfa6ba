"""The gestures of a topic with k centers: drag one, click it, add one, and remove one."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from mlsteps.core import Scene
from mlsteps.core.numerics.arrays import Floats

from ...plots.plane import Drag, Pointer
from ...shell.frame_widget import FrameT
from .points_view import PlotT, PointsView


class CentersView(PointsView[FrameT, PlotT]):
    selection: ClassVar[str]  #: The field of the look that holds the clicked center.
    #: The topic's actions: move(center, to), add(at) and remove(center).
    center_actions: ClassVar[tuple[Callable[..., Any], Callable[..., Any], Callable[..., Any]]]

    def centers(self, frame: FrameT) -> Floats:
        raise NotImplementedError

    def scene_after(self, seen: FrameT, scene: Scene, action: Any) -> Scene:
        raise NotImplementedError

    @property
    def selected(self) -> int | None:
        center: int | None = getattr(self.frame.look, self.selection)
        return center if center is not None and center < len(self.centers(self.frame)) else None

    def with_gestures(self, plot: PlotT) -> PlotT:
        plot.plane.dragged.connect(partial(self._drag, plot))
        plot.plane.clicked.connect(partial(self._select, plot))
        plot.plane.double_clicked.connect(partial(self._add, plot))
        return plot

    def delete_selection(self) -> None:
        _move, _add, remove = self.center_actions
        if self.selected is not None:
            self._act(partial(remove, self.selected), deselect=True)

    def _drag(self, plot: PlotT, drag: Drag) -> None:
        move, _add, _remove = self.center_actions
        centers, features = self.centers(self.settled), self.settled.story.features
        if isinstance(drag.key, int) and drag.key < len(centers):
            to = features.to_file_units(plot.shown.moved(centers[drag.key], drag.at))
            self._act(partial(move, drag.key, tuple(to)), drag.finished)

    def _add(self, plot: PlotT, pointer: Pointer) -> None:
        _move, add, _remove = self.center_actions
        if pointer.key is None:
            self._act(partial(add, plot.place_in_file_units(pointer)), deselect=True)

    def _select(self, plot: PlotT, pointer: Pointer) -> None:
        self.set_look(row=plot.row_at(pointer), **{self.selection: pointer.key})

    def _act(
        self, action: Callable[[], Any], finished: bool = True, deselect: bool = False
    ) -> None:
        """The action is made within the change, where a place out of range is refused politely."""
        seen = self.settled

        def change(scene: Scene) -> Scene:
            scene = self.scene_after(seen, scene, action())
            return scene.with_look(row=None, **{self.selection: None}) if deselect else scene

        self.send(change, finished)
