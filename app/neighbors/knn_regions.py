"""The decision regions behind the points: a coarse picture at once, and then a sharp one."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from mlsteps.core.arrays import Floats, Integers
from mlsteps.core.language import _
from mlsteps.core.neighbors.knn_analyses import Regions, regions, sharpened
from mlsteps.core.neighbors.knn_story import KNNFrame

from ..plots.plane import Plane
from ..shell.part import Part
from ..theme import mix

_COARSE = 8  # Pixels to the side of a coarse cell.
_MOST_CELLS = 20_000
_WASH, _EDGE = 0.14, 0.55  # How much of a class's color its region has, and its border.


class RegionsLayer:
    def __init__(self, view: Part[KNNFrame], plane: Plane) -> None:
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
        sharp = self._sharp.get(sharpened, found, k)
        if self._drawn != (drawn := (found, k, sharp is None)):
            self._drawn = drawn
            self.classes = found.winners[k - 1] if sharp is None else sharp
            picture = self._colored(self.classes, len(story.classes.names), sharp is not None)
            self._sketch.clear()
            self._sketch.add(self._stroke(picture, np.reshape(found.area, (2, 2)).T))

    def _colored(self, classes: Integers, count: int, with_borders: bool) -> QImage:
        theme, codes = self._theme, classes.astype(np.uint8)
        if with_borders:
            codes[1:][classes[1:] != classes[:-1]] = count
            codes[:, 1:][classes[:, 1:] != classes[:, :-1]] = count
        washes = [mix(theme.background, theme.color(each), _WASH) for each in range(count)]
        colors = [*washes, mix(theme.background, theme.faint, _EDGE)]
        height, width = codes.shape
        picture = QImage(codes.data, width, height, width, QImage.Format.Format_Indexed8)
        picture.setColorTable([QColor(each).rgb() for each in colors])
        return picture.convertToFormat(QImage.Format.Format_RGB32)

    def _stroke(self, picture: QImage, corners: Floats) -> Callable[[QPainter], None]:
        """Smooth scaling takes longer than the rest of a frame, so it is done once for a size."""
        smooth = Qt.TransformationMode.SmoothTransformation
        scaled = lru_cache(1)(partial(picture.scaled, mode=smooth))

        def stroke(painter: QPainter) -> None:
            viewport = self._sketch.viewport
            (left, bottom), (right, top) = viewport.to_pixels(corners).round().tolist()
            target = QRectF(left, top, right - left, bottom - top)
            is_still = target == viewport.rect
            painter.drawImage(target, scaled(*viewport.pixels[2:]) if is_still else picture)

        return stroke
