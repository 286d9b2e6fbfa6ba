"""A plot for pictures that are mostly text: lists, matrices and cards, with things to click."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.engine.marks.gestures import Pointer

from ...plots.layer import Layer
from ...plots.plain_text import as_plain_text
from ...plots.plane import Plane
from ...theme import Theme
from .text_painter import ClickTarget, TextPainter

_CACHED = 8  # Painted pictures, so that going back to one, or a fade, only copies pixels.
_NOTCH = 120


@dataclass(frozen=True)
class Picture:
    key: Hashable  #: Equal for pictures that look the same.
    paint: Callable[[TextPainter], None] = field(compare=False)


_BLANK = Picture(None, lambda _page: None)


class _Painted(NamedTuple):
    pixels: QPixmap
    targets: list[ClickTarget]
    texts: list[str]


def _paint(theme: Theme, picture: Picture, size: tuple[float, float], density: float) -> _Painted:
    box = QRectF(0, 0, *size)
    pixels = QPixmap((box.size() * density).toSize())
    pixels.setDevicePixelRatio(density)
    pixels.fill(QColor(theme.background))
    with QPainter(pixels) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture.paint(page := TextPainter(painter, theme, box))
    return _Painted(pixels, page.targets, page.texts)


class _PictureLayer(Layer):
    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(theme, parent)
        self.picture = _BLANK
        self.fading: tuple[Picture, float] | None = None  #: The last picture, and its opacity.
        self._paint = lru_cache(_CACHED)(partial(_paint, theme))
        self._density = 1.0

    def painted(self, picture: Picture) -> _Painted:
        return self._paint(picture, self.viewport.pixels[2:], self._density)

    def draw(self, painter: QPainter) -> None:
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            self.picture.paint(TextPainter(painter, self.theme, QRectF(self._rect)))
            return
        self._density = painter.deviceTransform().m11()
        painter.drawPixmap(QPointF(), self.painted(self.picture).pixels)
        if self.fading is not None:
            painter.setOpacity(self.fading[1])
            painter.drawPixmap(QPointF(), self.painted(self.fading[0]).pixels)
            painter.setOpacity(1)


class TextPlot(Plane):
    selected = Signal(object)  #: The fields of the look that a click selects: none, beside all.
    scrolled = Signal(int)  #: Notches of the wheel, downward.

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(theme, name, zooms=False, equal=False, grid=False)
        self._layer = self.add_layer(_PictureLayer)
        self._wheel_angle = 0
        self.clicked.connect(self._click)
        self.hovered.connect(self._hover)

    def show_picture(self, picture: Picture) -> None:
        if (picture, None) != (self._layer.picture, self._layer.fading):
            self._layer.picture, self._layer.fading = picture, None
            self._layer.update()

    def fade_from(self, before: Picture | None, progress: float) -> None:
        """With no picture `before`, from the background."""
        self._layer.fading = (before or _BLANK, 1 - progress) if progress < 1 else None
        self._layer.update()

    @property
    def targets(self) -> list[ClickTarget]:
        return self._layer.painted(self._layer.picture).targets

    @property
    def texts(self) -> list[str]:
        return self._layer.painted(self._layer.picture).texts

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel_angle -= event.angleDelta().y()
        if notches := int(self._wheel_angle / _NOTCH):
            self._wheel_angle -= notches * _NOTCH
            self.scrolled.emit(notches)

    def _target(self, pointer: Pointer | None) -> ClickTarget | None:
        if pointer is None:
            return None
        pixel = QPointF(*self.shown.to_pixels(pointer.at))
        return next((each for each in reversed(self.targets) if each.box.contains(pixel)), None)

    def _click(self, pointer: Pointer) -> None:
        target = self._target(pointer)
        self.selected.emit(target.selects if target else {})

    def _hover(self, pointer: Pointer | None) -> None:
        target = self._target(pointer)
        self.setToolTip(as_plain_text(target.tip if target else ""))
        if target is not None:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
