"""Small drawings that are painted once, and then copied wherever they are needed."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPixmap

from mlsteps.core.numerics import Floats

_FEW = 12


@dataclass(frozen=True)
class Sprite:
    """`paint(painter, *arguments)` draws around (0, 0), within `reach` pixels across and up."""

    paint: Callable[..., None]
    arguments: tuple[Hashable, ...]
    reach: tuple[float, float]

    def put(self, painter: QPainter, places: Floats) -> None:
        """At each of (m, 2) pixel positions. In an SVG or a PDF it stays a vector drawing."""
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            for x, y in places.tolist():
                painter.save()
                painter.translate(x, y)
                self.paint(painter, *self.arguments)
                painter.restore()
            return
        density = painter.deviceTransform().m11()
        picture, width, height = _picture(self, density)
        if len(places) <= _FEW:
            for x, y in places.tolist():
                corner = QPointF(x - width / density / 2, y - height / density / 2)
                painter.drawPixmap(corner, picture)
            return
        fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(places))
        fields = fragments.ndarray()
        fields[:, :2] = np.round(places * density) / density
        fields[:, 2:] = (0, 0, width, height, 1 / density, 1 / density, 0, 1)
        arguments: list[Any] = [*fragments.drawargs(), picture]
        painter.drawPixmapFragments(*arguments)

    def put_in(self, painter: QPainter, box: QRectF) -> None:
        self.put(painter, np.array([box.center().toTuple()]))

    def box_at(self, x: float, y: float) -> QRectF:
        """The pixels that it covers with its middle there."""
        across, up = self.reach
        return QRectF(x - across, y - up, 2 * across, 2 * up)


@contextmanager
def painting(picture: QPixmap, density: float) -> Iterator[QPainter]:
    """Clears `picture`, and gives a painter for it with `density` pixels to each unit."""
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield painter


@lru_cache(maxsize=2048)
def _picture(sprite: Sprite, density: float) -> tuple[QPixmap, int, int]:
    width, height = (2 * math.ceil(reach * density + 1) for reach in sprite.reach)
    picture = QPixmap(width, height)
    with painting(picture, density) as painter:
        painter.translate(width / density / 2, height / density / 2)
        sprite.paint(painter, *sprite.arguments)
    return picture, width, height
