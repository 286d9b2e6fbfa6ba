"""Small drawings that are painted once, and then copied wherever they are needed."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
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


@lru_cache(maxsize=2048)
def _picture(sprite: Sprite, density: float) -> tuple[QPixmap, int, int]:
    width, height = (2 * math.ceil(reach * density + 1) for reach in sprite.reach)
    picture = QPixmap(width, height)
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(width / density / 2, height / density / 2)
        sprite.paint(painter, *sprite.arguments)
    return picture, width, height
