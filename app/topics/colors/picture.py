"""A picture on a plane: the original, its k colors, or both with a wipe between them."""

import math
from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from mlsteps.core.data.picture import OPAQUE, Packed
from mlsteps.core.engine.marks.area import Area
from mlsteps.core.engine.marks.shapes import Handle
from mlsteps.core.numerics import Floats, Integers
from mlsteps.core.text import _, counted
from mlsteps.core.topics.colors.story import ColorsFrame
from mlsteps.core.topics.kmeans.steps import Start

from ...plots.plane import Plane
from ...theme import Theme, faded

WIPE = "wipe"
_DETAIL = 1.25  # At most this many of the picture's pixels are read for one of the screen's.
_SQUARES_ZOOM = 3  # From this magnification on, pixels are squares.
_GRIP = 6
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
_SLIMMEST = 20  # A strip that is this many times as long as wide is stretched, to be seen.
_GRID_ZOOM = 24  # From this magnification on, lines divide the pixels, so that they can be counted.


class PicturePlane(Plane):
    """Pixel (column, row) covers the square from (column, −row) to (column + 1, −row − 1)."""

    frame: ColorsFrame

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(theme, name, grid=False)
        self.linked: PicturePlane | None = None  #: It zooms and pans with this one.
        self._coloring: Packed | None = None
        self._wipe, self._has_handle = 1.0, False
        self._patch: tuple[Hashable, Packed, Integers] | None = None
        self.under.add(self._paint)
        self.grab_at = self._grab
        self.moved.connect(self._draw_marks)

    def show_picture(
        self, frame: ColorsFrame, coloring: Packed, wipe: float, can_wipe: bool
    ) -> None:
        """The share `wipe` of what is in view shows the original, and the rest each bin's color."""
        self.frame, self._coloring, self._wipe, self._has_handle = frame, coloring, wipe, can_wipe
        picture = frame.story.data
        self.equal = 1 / _SLIMMEST < picture.width / picture.height < _SLIMMEST
        self.show_area([(0, -picture.height), (picture.width, 0)], picture, frame.look.zoom, 0.001)
        self._draw_marks()

    def zoom_to(self, area: Area | None) -> None:
        super().zoom_to(area)
        if self.linked is not None:
            Plane.zoom_to(self.linked, area)

    def wipe_at(self, x: float) -> float:
        left, right, _bottom, _top = self._in_view()
        return round(min(max((x - left) / ((right - left) or 1), 0), 1), 3)

    def _in_view(self) -> Area:
        picture, (left, right, bottom, top) = self.frame.story.data, self.shown.area
        left, right = (min(max(x, 0), picture.width) for x in (left, right))
        bottom, top = (min(max(y, -picture.height), 0) for y in (bottom, top))
        return left, right, bottom, top

    def _edge(self) -> float:
        left, right, _bottom, _top = self._in_view()
        return left + self._wipe * (right - left)

    def _grab(self, place: Floats) -> Hashable:
        if not self._has_handle:
            return None
        is_near = abs(place[0] - self._edge()) * self.shown.scale[0] <= self.theme.px(_GRIP)
        return WIPE if is_near else None

    def _draw_marks(self) -> None:
        if self._coloring is None:
            return
        story, sketch, theme = self.frame.story, self.over, self.theme
        (left, right, bottom, top), edge = self._in_view(), self._edge()
        sketch.clear()
        if min(map(abs, self.shown.scale)) >= _GRID_ZOOM:
            self._draw_grid()
        grip = Handle(WIPE, (edge, (bottom + top) / 2), theme.accent_fill, "‹ ›", 19)
        self.handles.show_handles([grip] if self._has_handle else ())
        if 0 < self._wipe < 1:
            sketch.line([(edge, bottom), (edge, top)], "#ffffff", 2)
        if self._wipe > 0.1:
            sketch.label((left, top), _("Original"), sides=[(1, -1)])
        if self._wipe < 0.9:
            text = counted("{count} color", "{count} colors", story.k)
            text = _("Not yet assigned") if isinstance(self.frame.step, Start) else text
            sketch.label((right, top), text, sides=[(-1, -1)])
        if (pixel := story.marked_pixel(self.frame.look)) is not None:
            # A square, since a ring marks the pixel of a question.
            half = theme.px(9) / np.abs(self.shown.scale)
            square = (pixel[0] + 0.5, -pixel[1] - 0.5) + half * _SQUARE
            sketch.line(square, "#000000", 5)
            sketch.line(square, "#ffffff", 2.5)

    def _draw_grid(self) -> None:
        left, right, bottom, top = self._in_view()
        columns = [((x, bottom), (x, top)) for x in range(math.floor(left) + 1, math.ceil(right))]
        rows = [((left, y), (right, y)) for y in range(math.floor(bottom) + 1, math.ceil(top))]
        lines = np.reshape(columns + rows, (-1, 2, 2))
        self.over.segments(lines[:, 0], lines[:, 1], faded(self.theme.background, 0.6), 1)

    def _paint(self, painter: QPainter) -> None:
        if self._coloring is None:
            return
        left, right, bottom, top = self._in_view()
        if left == right or bottom == top:
            return
        story, scales = self.frame.story, np.abs(self.shown.scale) * painter.deviceTransform().m11()
        stride, line_stride = (math.ceil(1 / (scale * _DETAIL)) for scale in scales)
        is_smooth = bool(scales.max() < _SQUARES_ZOOM)
        # The same pixels are read wherever the view begins, so that panning does not shimmer.
        columns = slice(int(left) // stride * stride, math.ceil(right), stride)
        rows = slice(int(-top) // line_stride * line_stride, math.ceil(-bottom), line_stride)
        subject = (story.bins, rows.indices(story.data.height), columns.indices(story.data.width))
        if self._patch is None or self._patch[0] != subject:
            patch = np.ascontiguousarray(story.data.packed[rows, columns])
            self._patch = (subject, patch, story.bins.of(patch).astype(np.intp))
        _subject, original, bins = self._patch
        edge, is_opaque = self._edge(), story.data.is_opaque
        form = QImage.Format.Format_RGBX8888 if is_opaque else QImage.Format.Format_RGBA8888

        def draw(pixels: Packed, skipped: int, start: float, end: float) -> None:
            height, width = pixels.shape
            x, y = columns.start + skipped * stride, -rows.start
            target = self._box((x, x + width * stride, y - height * line_stride, y))
            part = self._box((start, end, bottom, top)).toRect()
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_smooth)
            painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
            painter.drawImage(target, QImage(pixels.data, width, height, form))
            painter.restore()

        if not is_opaque:
            painter.fillRect(self._box((left, right, bottom, top)), self._checkerboard())
        if self._wipe > 0:
            before = math.ceil((edge - columns.start) / stride)
            draw(np.ascontiguousarray(original[:, :before]), 0, left, edge)
        if self._wipe < 1:
            skipped = int((edge - columns.start) / stride)
            colored = self._coloring.take(bins[:, skipped:], mode="clip")
            colored |= OPAQUE if is_opaque else original[:, skipped:] & OPAQUE
            draw(colored, skipped, edge, right)

    def _box(self, area: Area) -> QRectF:
        left, right, bottom, top = area
        (x, y), (far_x, far_y) = self.shown.to_pixels([(left, top), (right, bottom)]).tolist()
        return QRectF(x, y, far_x - x, far_y - y)

    def _checkerboard(self) -> QImage:
        """The usual background for transparent pixels."""
        side = self.theme.px(8)
        tile = QImage(2 * side, 2 * side, QImage.Format.Format_RGB32)
        tile.fill(QColor(self.theme.background))
        with QPainter(tile) as painter:
            for corner in (0, side):
                painter.fillRect(corner, corner, side, side, QColor(self.theme.rule))
        return tile
