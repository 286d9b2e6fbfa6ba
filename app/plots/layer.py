"""The base of all that is painted on a plane."""

from typing import Any, cast

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView

from ..guarding import guarded
from ..theme import Theme
from .viewport import Viewport


class Layer(QGraphicsItem):
    """It is given data coordinates and paints in pixels, so any magnitude draws equally well."""

    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(parent)
        self.theme = theme
        self.viewport = Viewport()
        self._rect = self.viewport.rect

    def set_viewport(self, viewport: Viewport) -> None:
        self.prepareGeometryChange()
        self.viewport, self._rect = viewport, viewport.rect
        self.update()

    def update(self, *unused: Any) -> None:
        """Updates the widget directly. Through its scene, each plot would repaint the window."""
        if (scene := self.scene()) is not None:
            cast(QGraphicsView, scene.parent()).viewport().update(self._rect.toAlignedRect())

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._rect

    @guarded
    def paint(self, painter: QPainter, /, *unused: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError
