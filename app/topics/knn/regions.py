"""The decision regions behind the points: a coarse picture at once, and then a sharp one."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from mlsteps.core.numerics.arrays import Floats, Integers
from mlsteps.core.text.language import _
from mlsteps.core.topics.knn.analyses import Regions, outlined, regions
from mlsteps.core.topics.knn.story import KNNFrame

from ...plots.plane import Plane
from ...plots.segments import stroke_lines
from ...shell.frame_widget import FrameWidget
from ...theme import mix

_COARSE = 8  # Pixels to the side of a coarse cell.
_MOST_CELLS = 20_000
_WASH, _EDGE = 0.14, 0.7  # How strong the color of a region is, and that of its border.


class RegionsLayer:
    def __init__(self, view: FrameWidget[KNNFrame], plane: Plane) -> None:
        self._plane, self._theme = plane, view.theme
        self._sketch = plane.under  # Your turn hides this layer, which would tell the vote.
        self._coarse = view.analysis(_("Finding the decision regions…"))
        self._sharp = view.analysis(_("Sharpening the decision regions…"))
        self._found: Regions | None = None
        self.classes: Integers | None = None  #: For each pixel of what is drawn.
        self._drawn: object = None

    def draw(self, frame: KNNFrame) -> None:
        """After a zoom, the last area's regions stay in their place until the new ones come."""
        story, voting, k = frame.story, frame.story.voting, frame.story.settings.k
        if not frame.look.regions or not story.shown(frame.look).shows_everything:
            self._coarse.stop()
            self._sharp.stop()
            self._found = None
        else:
            area, (width, height) = self._plane.shown.area, self._plane.shown.pixels[2:]
            cell = max(_COARSE, math.sqrt(width * height / _MOST_CELLS))
            shape = math.ceil(height / cell), math.ceil(width / cell)
            self._found = self._coarse.get(regions, voting, area, *shape) or self._found
        found = self._found
        if found is None or found.voting != voting:
            self._sketch.clear()
            self.classes = self._drawn = None
            return
        sharp = self._sharp.get(outlined, found, k)
        if self._drawn != (drawn := (found, k, sharp is None)):
            self._drawn = drawn
            self.classes, borders = sharp or (found.winners[k - 1], np.empty((0, 2, 2)))
            picture = self._colored(self.classes, len(story.classes.names))
            self._sketch.clear()
            self._sketch.add(self._stroke(picture, borders, np.reshape(found.area, (2, 2)).T))

    def _colored(self, classes: Integers, count: int) -> QImage:
        theme, codes = self._theme, classes.astype(np.uint8)
        washes = [mix(theme.background, theme.color(each), _WASH) for each in range(count)]
        height, width = codes.shape
        picture = QImage(codes.data, width, height, width, QImage.Format.Format_Indexed8)
        picture.setColorTable([QColor(each).rgb() for each in washes])
        return picture.convertToFormat(QImage.Format.Format_RGB32)

    def _stroke(
        self, picture: QImage, borders: Floats, corners: Floats
    ) -> Callable[[QPainter], None]:
        """Smoothing and borders take longer than the rest of a frame, so they are done once."""
        theme = self._theme

        @lru_cache(1)
        def finished(width: int, height: int) -> QImage:
            image = picture.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(mix(theme.background, theme.muted, _EDGE)), 0))
                stroke_lines(painter, (borders * (width, height)).reshape(-1, 4))
            return image

        def stroke(painter: QPainter) -> None:
            viewport, density = self._sketch.viewport, min(painter.deviceTransform().m11(), 2)
            (left, bottom), (right, top) = viewport.to_pixels(corners).round().tolist()
            target = QRectF(left, top, right - left, bottom - top)
            size = (round(side * max(density, 1)) for side in viewport.pixels[2:])
            painter.drawImage(target, finished(*size) if target == viewport.rect else picture)

        return stroke
