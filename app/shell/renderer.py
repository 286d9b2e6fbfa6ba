"""A slide that is never on the screen, for painting into files."""

from collections.abc import Callable
from functools import partial

import shiboken6
from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from mlsteps.core.engine import StageFrames

from ..plots.canvas import Canvas, moves_held
from ..theme import THEMES, Theme
from .frame_widget import Context
from .slide import Slide
from .work import Work

SIZE = (1280, 800)
_CONTROLS = ("tools", "offer", "copy")  # Object names of the buttons, which files leave out.


class OffscreenRenderer(QObject):
    def __init__(
        self, theme: Theme, parent: QObject, size: tuple[int, int] = SIZE, captioned: bool = True
    ) -> None:
        super().__init__(parent)
        self.size = QSize(*size)
        self._work = Work(self)
        self._slide = Slide(Context(THEMES[theme.name].scaled(1.1), self._work))
        self._slide.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._slide.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._slide.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._slide.setFixedSize(self.size)
        self._slide.words.setVisible(captioned)
        self._slide.installEventFilter(self)
        self._slide.show()
        self.destroyed.connect(self._slide.deleteLater)

    @property
    def dots_per_inch(self) -> int:
        return self._slide.logicalDpiX()

    @property
    def is_ready(self) -> bool:
        """Whether the analyses that the picture shows have arrived."""
        return not self._work.jobs

    def put(self, displayed: StageFrames, heading: str = "") -> None:
        with moves_held():
            self._slide.show_stage(displayed, heading=heading)
            for widget in self._slide.findChildren(QWidget):
                if widget.objectName() in _CONTROLS:
                    widget.hide()
            self._lay_out()

    def slow_parts(self, density: float) -> list[Callable[[], object]]:
        """What another thread can do before the painting, which is then quick."""
        self._lay_out()
        layers = [layer for canvas in self._canvases() for layer in canvas.dense_layers]
        return [partial(layer.binned, density) for layer in layers]

    def paint(self, painter: QPainter) -> None:
        """As vectors. Qt's SVG misplaces what a child widget clips, so plots are painted apart."""
        self._lay_out()
        canvases = self._canvases()
        for canvas in canvases:
            canvas.is_painted_apart = True
        self._slide.render(painter, QPoint())
        for canvas in canvases:
            canvas.is_painted_apart = False
            painter.save()
            painter.translate(canvas.mapTo(self._slide, QPoint()))
            painter.setClipRect(canvas.viewport().visibleRegion().boundingRect())
            canvas.paint_into(painter)
            painter.restore()

    def grab(self, density: float) -> QImage:
        image = QImage(self.size * density, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(density)
        self._lay_out()
        self._slide.render(image)
        image.setDevicePixelRatio(1)
        return image

    def close(self) -> None:
        """The slide has no parent. If it lived on, a worker might drop its last reference."""
        self._work.close()
        shiboken6.delete(self._slide)
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt would paint the slide for a screen that it is not on."""
        return event.type() == QEvent.Type.UpdateRequest

    def _canvases(self) -> list[Canvas]:
        return [each for each in self._slide.findChildren(Canvas) if each.isVisible()]

    def _lay_out(self) -> None:
        for _depth in range(6):  # Each request to lay out may lead to one from the parent.
            for widget in (*self._slide.findChildren(QWidget), self._slide):
                QApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)
