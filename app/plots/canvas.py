"""A plot: layers within axes, over an area that holds still. `Plane` adds the gestures."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsScene, QSizePolicy

from mlsteps.core.engine.marks.area import Area, around
from mlsteps.core.engine.marks.axis import Axis

from ..guarding import GuardedEvents
from ..theme import Theme
from .axes import Axes
from .handles import HandlesLayer
from .layer import Layer
from .legend import LegendLayer
from .points import PointsLayer
from .sketch import Sketch
from .viewport import Viewport

LayerT = TypeVar("LayerT", bound=Layer)
_pending_moves: list[dict["Canvas", None]] = []  # For each `moves_held` in progress.


@contextmanager
def moves_held() -> Iterator[None]:
    """Canvases emit `moved` only at the end, when nothing is half drawn."""
    _pending_moves.append({})
    try:
        yield
    finally:
        moved = _pending_moves.pop()
    for canvas in moved:
        canvas._report_move()


class Canvas(GuardedEvents, pg.GraphicsView):
    """From the back: the grid, `under`, `points`, any added layers, `over`, `legend`, `handles`."""

    is_painted_apart = False  #: While `paint_into` stands in for its usual painting.
    moved = Signal()  #: The visible area or the size has changed.

    def __init__(
        self, theme: Theme, name: str, *, equal: bool = True, grid: bool = True, small: bool = False
    ) -> None:
        """`name` is for screen readers. With `equal`, both axes have one scale."""
        self._is_built = False
        super().__init__(background=QColor(theme.background))
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # See `Layer.update`.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)
        self.setInteractive(False)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.theme = theme
        self.equal = equal
        self.shown = Viewport()
        self._fitted: Area = self.shown.area
        self._zoom: Area | None = None
        self._shared: Area | None = None
        self._requested: tuple[Hashable, Any] | None = None

        self.axes = Axes(theme, 12 if small else 14, grid)
        self._clip = QGraphicsRectItem()
        self._clip.setPen(QPen(Qt.PenStyle.NoPen))
        self._clip.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)
        self.addItem(self.axes)
        self.addItem(self._clip)
        self._layers: list[Layer] = []
        self.under = self.add_layer(Sketch)
        self.points = self.add_layer(PointsLayer)
        self.over = self.add_layer(Sketch, height=1)
        self.legend = self.add_layer(LegendLayer, height=1)
        self.handles = self.add_layer(HandlesLayer, height=2)
        self.top = self.add_layer(Sketch, height=3)  #: The shell's, for Your turn.
        self.over.obstacles = lambda: self.handles.boxes() + self.legend.boxes()
        self.top.obstacles = lambda: self.over.taken or self.handles.boxes()
        self.over.points_under = self.legend.points_under = self.points.count_under
        self._is_built = True

    def add_layer(self, kind: type[LayerT], height: int = 0) -> LayerT:
        layer = kind(self.theme, self._clip)
        layer.setZValue(height)
        layer.set_viewport(self.shown)
        self._layers.append(layer)
        return layer

    @property
    def dense_layers(self) -> list[PointsLayer]:
        return [each for each in self._layers if isinstance(each, PointsLayer) and each.is_dense]

    def set_axes(self, x: Axis | None, y: Axis | None) -> None:
        if (x, y) != (self.axes.across, self.axes.up):
            self.axes.across, self.axes.up = x, y
            self._lay_out(again=True)

    def show_area(
        self,
        points: ArrayLike,
        subject: Hashable = None,
        zoom: Sequence[float] | None = None,
        padding: float = 0.07,
    ) -> None:
        """Bring (m, 2) `points` into view, or else show the look's `zoom`.

        Given a `subject`, such as the data, the view holds still for as long as that stays the
        same and the points neither leave the view nor fill too little of it.
        """
        before = (self._fitted, self._zoom)
        is_new = subject is None or self._requested is None or self._requested[0] != subject
        if is_new or not (self.handles.held or self._shows_well(around(points, 0, self.equal))):
            self._fitted = around(points, padding, self.equal)
        if self._requested != (subject, zoom):
            self._zoom = None if zoom is None else around(np.reshape(zoom, (2, 2)).T, 0, False)
        self._requested = (subject, zoom)
        if before != (self._fitted, self._zoom):
            self._lay_out()

    def _shows_well(self, needed: Area) -> bool:
        shown = replace(self.shown, area=self._fitted)
        low, high = (shown.with_equal_scale() if self.equal else shown).corners
        first, last = Viewport(needed).corners
        is_inside = (low <= first).all() and (last <= high).all()
        return bool(is_inside and ((last - first) * 3 >= high - low).any())

    @staticmethod
    def share_area(canvases: Sequence["Canvas"]) -> None:
        """Have them all show what any of them needs."""
        corners = np.vstack([Viewport(each._fitted).corners for each in canvases])
        shared = around(corners, 0, False) if len(canvases) > 1 else None
        for each in canvases:
            if each._shared != shared:
                each._shared = shared
                each._lay_out()

    def zoom_to(self, area: Area | None) -> None:
        """Show `area`, or with None the fitted area again."""
        self._zoom = area
        self._lay_out()

    def paint_into(self, painter: QPainter) -> None:
        """With the painter's origin at the top left corner."""
        whole = QRectF(self.rect())
        painter.fillRect(whole, self.backgroundBrush())
        self.scene().render(painter, whole, whole)

    def paintEvent(self, event: Any) -> None:
        if not self.is_painted_apart:
            super().paintEvent(event)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self._lay_out()

    def sizeHint(self) -> QSize:
        return QSize(200, 150)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 40)

    @property
    def _far_margin(self) -> int:
        """The pixels left free above the plot and on its right."""
        return 2 if self.axes.up or self.axes.across else 0

    def _lay_out(self, again: bool = False) -> None:
        area, edge = self._zoom or self._shared or self._fitted, self._far_margin
        shown = Viewport(area, (0, 0, max(self.width(), 1), max(self.height(), 1)))
        for _pass in range(2):  # The margins depend on the ticks, and those on the margins.
            left, bottom = self.axes.margins(shown)
            size = (max(self.width() - left - edge, 8), max(self.height() - bottom - edge, 8))
            shown = Viewport(area, (left, edge, *size))
            shown = shown.with_equal_scale() if self.equal else shown
        if shown == self.shown and not again:
            return
        self.shown = shown
        self._clip.setRect(shown.rect)
        for layer in (self.axes, *self._layers):
            layer.set_viewport(shown)
        self.viewport().update()
        self._report_move()

    def _report_move(self) -> None:
        if _pending_moves:
            _pending_moves[-1][self] = None
        else:
            self.moved.emit()
