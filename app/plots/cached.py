"""A sketch that is costly to draw, and stays the same from step to step."""

from collections.abc import Hashable

from PySide6.QtGui import QPaintEngine, QPainter, QPixmap

from .sketch import Sketch
from .sprites import painting


class CachedSketch(Sketch):
    """It is composed and painted again only when its subject, view or obstacles change."""

    subject: Hashable = None
    _painted: tuple[Hashable, QPixmap] | None = None

    def show_subject(self, subject: Hashable) -> None:
        if subject != self.subject:
            self.subject = subject
            self.update()

    def compose(self, density: float) -> None:
        """List the strokes, for a device with `density` pixels to each of ours."""
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        if self.subject is None:
            return
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            self._draw_anew(painter, 2)
            return
        density, rect = painter.deviceTransform().m11(), self.viewport.rect
        key = (self.subject, self.viewport, density, *(e.getRect() for e in self.obstacles()))
        if self._painted is None or self._painted[0] != key:
            picture = QPixmap((rect.size() * density).toSize())
            with painting(picture, density) as inner:
                inner.translate(-rect.topLeft())
                self._draw_anew(inner, density)
            self._painted = (key, picture)
        painter.drawPixmap(rect.topLeft(), self._painted[1])

    def _draw_anew(self, painter: QPainter, density: float) -> None:
        self._strokes, self._labels, self.texts = [], [], []  # `clear` would ask to paint again.
        self.compose(density)
        super().draw(painter)
