"""A plot for pictures that are mostly text: lists, matrices and cards, with things to click."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPen,
    QPixmap,
    QStaticText,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem

from mlsteps.core.arrays import Floats
from mlsteps.core.language import _
from mlsteps.core.notation import count

from ..plots.layer import Layer
from ..plots.plane import Plane, Pointer
from ..theme import REGULAR, Theme

Align = tuple[float, float]  #: The share of a box's spare room that lies left of text, and above.
LEFT, CENTER, RIGHT, BOTTOM = (0, 0.5), (0.5, 0.5), (1, 0.5), (0.5, 1)
_KEPT = 8  # Painted pictures, so that going back to one, or a fade, only copies pixels.
_NOTCH = 120


class Spot(NamedTuple):
    box: QRectF
    selects: Mapping[str, Any]  #: Fields of the look.
    tip: str


@dataclass
class Paper:
    """What a picture paints on. It notes what is written, and where a click selects something."""

    painter: QPainter
    theme: Theme
    box: QRectF
    spots: list[Spot] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def write(
        self,
        box: QRectF,
        text: str,
        size: float = 14,
        color: str | None = None,
        weight: QFont.Weight = REGULAR,
        align: Align = LEFT,
    ) -> None:
        """One line of plain text, cut short where it does not fit."""
        line = _line(self.theme, text, size, weight)
        left, top, width, height = box.x(), box.y(), box.width(), box.height()
        if line.width > width:
            short = QFontMetricsF(line.font).elidedText(text, Qt.TextElideMode.ElideRight, width)
            line = _line(self.theme, short, size, weight)
        across, down = align
        corner = QPointF(left + across * (width - line.width), top + down * (height - line.height))
        self.painter.setFont(line.font)
        self.painter.setPen(_pen(color or self.theme.ink))
        self.painter.drawStaticText(corner, line.shaped)
        self.texts.append(line.text)

    def width(self, text: str, size: float = 14, weight: QFont.Weight = REGULAR) -> float:
        return _line(self.theme, text, size, weight).width

    def number_width(self, largest: int, size: float) -> float:
        """Enough for any whole number up to `largest`, though digits differ in width."""
        return self.width(re.sub(r"\d", "4", count(largest)), size) + 1

    def card(self, box: QRectF, fill: str | None, outline: str | None = None) -> None:
        pen = QPen(QColor(outline), 2.5 * self.theme.scale) if outline else Qt.PenStyle.NoPen
        self.painter.setPen(pen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, self.theme.px(6), self.theme.px(6))

    def spot(self, box: QRectF, tip: str = "", **selects: Any) -> None:
        """A later spot lies on top of an earlier one."""
        self.spots.append(Spot(QRectF(box), selects, tip))


@dataclass(frozen=True)
class Picture:
    key: Hashable  #: Equal for pictures that look the same.
    paint: Callable[[Paper], None] = field(compare=False)


class _Painted(NamedTuple):
    pixels: QPixmap
    spots: list[Spot]
    texts: list[str]


class _PictureLayer(Layer):
    def __init__(self, theme: Theme, parent: QGraphicsItem | None) -> None:
        super().__init__(theme, parent)
        self.picture: Picture | None = None
        self.fading: tuple[Picture, float] | None = None  #: The last picture, and its opacity.
        self._kept: dict[Hashable, _Painted] = {}
        self._density = 1.0

    def painted(self, picture: Picture) -> _Painted:
        key = (picture, self.viewport.pixels, self._density)
        found = self._kept.pop(key, None) or self._paint(picture)
        self._kept = dict([*self._kept.items(), (key, found)][-_KEPT:])
        return found

    def _paint(self, picture: Picture) -> _Painted:
        pixels = QPixmap((self._rect.size() * self._density).toSize())
        pixels.setDevicePixelRatio(self._density)
        pixels.fill(QColor(self.theme.background))
        with QPainter(pixels) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            picture.paint(paper := Paper(painter, self.theme, QRectF(self._rect)))
        return _Painted(pixels, paper.spots, paper.texts)

    def draw(self, painter: QPainter) -> None:
        if self.picture is None:
            return
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            self.picture.paint(Paper(painter, self.theme, QRectF(self._rect)))
            return
        self._density = painter.deviceTransform().m11()
        painter.drawPixmap(QPointF(), self.painted(self.picture).pixels)
        if self.fading is not None:
            painter.setOpacity(self.fading[1])
            painter.drawPixmap(QPointF(), self.painted(self.fading[0]).pixels)
            painter.setOpacity(1)


class _Cover(Layer):
    """What stands in for a picture that would give away the answer to a question."""

    covers: Layer

    def draw(self, painter: QPainter) -> None:
        if not self.covers.isVisible():
            text = _("The topics are hidden until the answer is shown.")
            paper = Paper(painter, self.theme, self._rect)
            paper.write(self._rect, text, 17, self.theme.muted, align=CENTER)


class Board(Plane):
    selected = Signal(object)  #: The fields of the look that a click selects: none, beside all.
    scrolled = Signal(int)  #: Notches of the wheel, downward.

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(theme, name, zooms=False, equal=False, grid=False)
        self._layer = self.add_layer(_PictureLayer)
        self._layer.setParentItem(self.under)  # Which a question can conceal.
        self.add_layer(_Cover).covers = self._layer
        self._turned = 0
        self.clicked.connect(self._click)
        self.hovered.connect(self._point)

    def show_picture(self, picture: Picture) -> None:
        if (picture, None) != (self._layer.picture, self._layer.fading):
            self._layer.picture, self._layer.fading = picture, None
            self._layer.update()

    def fade_from(self, before: Picture | None, progress: float) -> None:
        """With no picture `before`, from a blank board."""
        blank = Picture(None, lambda _paper: None)
        self._layer.fading = (before or blank, 1 - progress) if progress < 1 else None
        self._layer.update()

    @property
    def spots(self) -> list[Spot]:
        return self._layer.painted(self._layer.picture).spots if self._layer.picture else []

    @property
    def texts(self) -> list[str]:
        return self._layer.painted(self._layer.picture).texts if self._layer.picture else []

    def place_of(self, **selects: Any) -> Floats:
        """Where a click selects just this, in the plane's units."""
        middle = next(spot for spot in self.spots if spot.selects == selects).box.center()
        return self.shown.to_data((middle.x(), middle.y()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned -= event.angleDelta().y()
        if notches := int(self._turned / _NOTCH):
            self._turned -= notches * _NOTCH
            self.scrolled.emit(notches)

    def _spot(self, pointer: Pointer | None) -> Spot | None:
        if pointer is None or not self._layer.isVisible():
            return None
        pixel = QPointF(*self.shown.to_pixels(pointer.at))
        return next((spot for spot in reversed(self.spots) if spot.box.contains(pixel)), None)

    def _click(self, pointer: Pointer) -> None:
        spot = self._spot(pointer)
        self.selected.emit(spot.selects if spot else {})

    def _point(self, pointer: Pointer | None) -> None:
        spot = self._spot(pointer)
        self.setToolTip(f"<p>{escape(spot.tip)}</p>" if spot and spot.tip else "")
        if spot is not None:
            self.setCursor(Qt.CursorShape.PointingHandCursor)


class _Line(NamedTuple):
    text: str
    font: QFont
    shaped: QStaticText
    width: float
    height: float


@lru_cache(maxsize=4096)
def _line(theme: Theme, text: str, size: float, weight: QFont.Weight) -> _Line:
    """Shaping text takes longer than painting it, and most words come back in the next step."""
    font, shaped = theme.font(size, weight), QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    metrics = QFontMetricsF(font)
    return _Line(text, font, shaped, metrics.horizontalAdvance(text), metrics.height())


@lru_cache(maxsize=64)
def _pen(color: str) -> QPen:
    return QPen(QColor(color))
