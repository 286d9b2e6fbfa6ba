"""A4 pages of a PDF, which are filled from the top. Lengths are in tenths of a point.

It uses no widget, so it may run in a job, which then owns all of its Qt objects.
"""

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextLayout,
    QTextOption,
)

from mlsteps.core.text import _, one_line, shortened

from ...fonts import new_font
from ...theme import LIGHT, REGULAR

WIDTH, HEIGHT = 4830, 7250  #: Within the margins.
_LEFT, _TOP = 560, 520
TEXT = 96  #: The usual size of the type.


def pdf_writer(buffer: QBuffer, title: str, size: QPageSize, dots_per_inch: int) -> QPdfWriter:
    """Its pages have no margins."""
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("mlsteps")
    writer.setResolution(dots_per_inch)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    return writer


class Paper:
    def __init__(self, title: str) -> None:
        self.y = 0.0  #: How much of the page is filled.
        self._footer, self._page = "", 0
        self._fonts: dict[tuple[int, QFont.Weight], QFont] = {}
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = pdf_writer(self._buffer, title, QPageSize(QPageSize.PageSizeId.A4), 720)
        self.painter = QPainter(self._writer)
        self.painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self.painter.translate(_LEFT, _TOP)

    def close(self) -> bytes:
        self.painter.end()
        return bytes(self._buffer.data().data())

    def begin_part(self, footer: str) -> None:
        """On a new page. The pages of a part have its name, and are counted from 1."""
        if self._page:
            self._writer.newPage()
        self._footer, self._page = footer, 0
        self._begin_page()

    def make_room(self, height: float) -> bool:
        """Turn the page if less than `height` is left, and say whether it did."""
        if is_full := self.y > 0 and self.y + height > HEIGHT:
            self._writer.newPage()
            self._begin_page()
        return is_full

    def _begin_page(self) -> None:
        self.y, self._page = 0, self._page + 1
        text = _("{title} · page {page}").format(title=shortened(self._footer, 70), page=self._page)
        self.write(0, HEIGHT + 280, text, self.font(76), LIGHT.muted)

    def font(self, size: int = TEXT, weight: QFont.Weight = REGULAR) -> QFont:
        if (size, weight) not in self._fonts:
            self._fonts[size, weight] = new_font(size, weight)
        return self._fonts[size, weight]

    def write(self, x: float, baseline: float, text: str, font: QFont, color: str) -> None:
        self.painter.setFont(font)
        self.painter.setPen(color)
        self.painter.drawText(QPointF(x, baseline), text)

    def wrapped(self, text: str, font: QFont, width: float) -> list[str]:
        layout, option, lines = QTextLayout(text, font), QTextOption(), []
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        units = text.encode("utf-16-le")  # Qt counts positions in these.
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
            lines.append(units[start:end].decode("utf-16-le"))
        layout.endLayout()
        return lines

    def paragraph(
        self, text: str, font: QFont, left: float = 0, width: float = WIDTH, color: str = LIGHT.ink
    ) -> None:
        size = font.pixelSize()
        for line in self.wrapped(one_line(text), font, width - left):
            self.make_room(1.4 * size)
            self.write(left, self.y + size, line, font, color)
            self.y += 1.4 * size

    def rule(self, width: float, color: str) -> None:
        self.painter.fillRect(QRectF(0, self.y, width, 5), QColor(color))
