"""The base of a topic's picture on the stage."""

from typing import Any, ClassVar

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent

from ..plots.plane import Plane
from .frame_widget import FrameT, FrameWidget
from .panel import PanelWidget


class View(FrameWidget[FrameT]):
    """Draws any frame of its topic at any size, and turns gestures into changes."""

    panel_type: ClassVar[type[PanelWidget[Any]]] = PanelWidget
    _is_drawn = False
    _reported_size = QSize()

    def hint(self) -> str:
        """What the user can do here: "Drag a centroid · double-click to add one"."""
        return self.frame.picture.hint

    def animate(self, before: FrameT, progress: float) -> None:
        """Draw the way from `before` to `self.frame`, which `draw` has drawn. 1 is arrival."""

    def main_plane(self) -> Plane | None:
        """The plane on which the places of a story's question lie."""
        return next((each for each in self.findChildren(Plane) if each.isVisibleTo(self)), None)

    def delete_selection(self) -> None:
        """The user pressed Delete."""
        if (change := self.settled.picture.delete) is not None:
            self.send(change)

    def adopt(self, plane: Plane, keeps_zoom: bool = True) -> Plane:
        """Wire up a plane. The one that `keeps_zoom` passes `look.zoom` to its `show_area`."""
        plane.drag_canceled.connect(lambda: self.previewed.emit(None))
        if keeps_zoom:
            plane.zoomed.connect(lambda area: self.set_look(zoom=area))
        return plane

    def show_frame(self, frame: FrameT) -> None:
        # A gesture is about the scene that it began on. Other data, or an undo, ends it.
        if not frame.live and hasattr(self, "settled"):
            is_held = self.frame.live or frame.scene.data is not self.settled.scene.data
            if is_held and frame.scene.setup != self.settled.scene.setup:
                for plane in self.findChildren(Plane):
                    plane.drop_drag()
        self._is_drawn = False
        try:
            super().show_frame(frame)
        finally:
            self._is_drawn = True
        if self.isVisible() and self.size() != self._reported_size:
            self.event(QResizeEvent(self.size(), self._reported_size))

    def event(self, event: QEvent) -> bool:
        # Showing or hiding a part lays the window out at once. A view that is only partly
        # drawn cannot handle a resize, so `show_frame` sends it one when the drawing is done.
        if event.type() == QEvent.Type.Resize:
            if not self._is_drawn:
                return True
            self._reported_size = self.size()
        return super().event(event)

    def fit(self) -> None:
        for plane in self.findChildren(Plane):
            plane.fit()
        zooms = [name for name in self.frame.look.values() if name.endswith("zoom")]
        self.set_look(True, **dict.fromkeys(zooms))
