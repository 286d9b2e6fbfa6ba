"""Painting names along the x axis, as under the leaves of a dendrogram."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from .layer import Layer

_Align = Qt.AlignmentFlag


def paint_names(layer: Layer, names: Sequence[str], painter: QPainter) -> None:
    """Level if they fit side by side, and otherwise turned. If even that is too tight, some."""
    shown, px = layer.viewport, layer.theme.px
    font, pitch = layer.theme.font(13), shown.scale[0]
    metrics = QFontMetricsF(font)
    is_level = max(map(metrics.horizontalAdvance, names)) + px(4) <= pitch
    skip = 1 if is_level else int(0.7 * metrics.height() / pitch) + 1
    painter.setFont(font)
    painter.setPen(QColor(layer.theme.ink))
    left, y = shown.to_pixels((0, 0)).tolist()
    room = shown.rect.bottom() - y - px(8)
    for position, name in list(enumerate(names))[::skip]:
        painter.save()
        painter.translate(left + position * pitch, y + px(8))
        if is_level:
            painter.drawText(QRectF(-pitch, 0, 2 * pitch, px(30)), _Align.AlignHCenter, name)
        else:
            painter.rotate(-90)
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
            box = QRectF(-room, -px(15), room, px(30))
            painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, text)
        painter.restore()
