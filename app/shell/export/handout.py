"""A lesson on A4 paper, with the lecturer's notes beside its pages."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from mlsteps.core.lessons.entry import Entry
from mlsteps.core.text import one_line

from ...theme import BOLD, LIGHT
from .paper import WIDTH, Paper
from .pictures import PageWriter, Pdf

_PAGE_WIDTH, _GAP = 2850, 130
_NOTES = 86  # The size of their type.


class Handout(PageWriter):
    size = Pdf.size
    _paper: Paper | None = None
    _noted: Entry | None = None
    _content = b""

    def paint(self) -> None:
        if self._paper is None:
            self._paper = Paper(one_line(self.title))
            self._paper.begin_part(one_line(self.title))
            self._paper.paragraph(self.title, self._paper.font(170, BOLD))
        paper, scale = self._paper, _PAGE_WIDTH / self.size[0]
        paper.y += _GAP * bool(paper.y)
        paper.make_room(scale * self.size[1])
        box = QRectF(0, paper.y, _PAGE_WIDTH, scale * self.size[1])
        paper.painter.save()
        paper.painter.translate(box.topLeft())
        paper.painter.scale(scale, scale)
        self.renderer.paint(paper.painter)
        paper.painter.restore()
        paper.painter.setPen(QPen(QColor(LIGHT.border), 5))
        paper.painter.setBrush(Qt.BrushStyle.NoBrush)
        paper.painter.drawRect(box)
        self._write_notes(paper, box.bottom())

    def _write_notes(self, paper: Paper, bottom: float) -> None:
        """Beside an entry's first page. Long ones go on over the next sheet."""
        left, font = _PAGE_WIDTH + _GAP, paper.font(_NOTES)
        notes = "" if self.entry is self._noted else self.entry.notes
        self._noted = self.entry
        for paragraph in notes.splitlines():
            for line in paper.wrapped(one_line(paragraph), font, WIDTH - left) or [""]:
                if paper.make_room(1.4 * _NOTES):
                    bottom = 0
                paper.write(left, paper.y + _NOTES, line, font, LIGHT.ink)
                paper.y += 1.4 * _NOTES
        paper.y = max(paper.y, bottom)

    def end(self) -> None:
        if self._paper is not None:
            self._content, self._paper = self._paper.close(), None

    def finish(self) -> bytes:
        return self._content
