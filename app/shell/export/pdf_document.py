"""A document as a PDF, in which the blocks flow from page to page."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QGlyphRun,
    QImage,
    QPen,
    QRawFont,
)

from mlsteps.core.export.document import Blank, Figure, Graph, Heading, Listing, Passage, TextTable
from mlsteps.core.numerics import checkpoint
from mlsteps.core.text import Latex, Prose, one_line
from mlsteps.core.text.glyphs import FAMILY, GlyphPiece, as_glyphs, font_data

from ...theme import BOLD, LIGHT
from ..formula import lines_of
from .graph import GraphPainter
from .paper import TEXT, WIDTH, Paper

_GAP = 55  # After a block.
_FORMULA, _INDENT = 104, 150
_CELL, _COLUMN_GAP = 86, 170
_PICTURE_WIDTH = 0.7 * WIDTH
_BOX = QSizeF(640, 190)
_KEPT_TOGETHER = 14  # A table with more rows may go on over the next page.


def as_pdf(blocks: Iterable[Passage | Graph | Blank], title: str) -> bytes:
    """The first block is a heading of level 1."""
    _install_font()
    paper = Paper(one_line(title))
    try:
        formulas = _Formulas(paper)
        for block in blocks:
            checkpoint()
            match block:
                case Heading():
                    _heading(paper, block)
                case Prose(text):
                    paper.paragraph(text, paper.font())
                case Latex(source):
                    formulas.draw(source)
                case Listing(lines):
                    for line in lines:
                        depth = len(line) - len(line.lstrip())
                        paper.paragraph(line, paper.font(), _INDENT + depth * TEXT)
                case TextTable():
                    for part in block.parts():
                        _table(paper, part)
                case Figure():
                    _picture(paper, QImage.fromData(block.png))
                case Graph():
                    _graph(paper, GraphPainter(block, LIGHT))
                case Blank():
                    _blank(paper, block)
            paper.y += _GAP
    finally:
        content = paper.close()
    return content


@cache
def _install_font() -> None:
    """Qt embeds only an installed font. Of any other, it would write each glyph's outline."""
    QFontDatabase.addApplicationFontFromData(font_data())


def _heading(paper: Paper, heading: Heading) -> None:
    if heading.level == 1:
        paper.begin_part(one_line(heading.text))
    elif not paper.make_room(8 * TEXT):
        paper.y += _GAP
    paper.paragraph(heading.text, paper.font(170 if heading.level == 1 else 115, BOLD))
    paper.y -= _GAP / 2


def _picture(paper: Paper, image: QImage) -> None:
    height = _PICTURE_WIDTH * image.height() / image.width()
    paper.make_room(height)
    paper.painter.drawImage(QRectF(0, paper.y, _PICTURE_WIDTH, height), image)
    paper.y += height


def _graph(paper: Paper, graph: GraphPainter) -> None:
    paper.make_room(graph.height)
    graph.paint(paper.painter, paper.y)
    paper.y += graph.height


def _blank(paper: Paper, blank: Blank) -> None:
    paper.make_room(5 * TEXT)
    box = QRectF(QPointF(WIDTH - _BOX.width(), paper.y), _BOX)
    paper.write(0, paper.y + TEXT, blank.name, paper.font(weight=BOLD), LIGHT.ink)
    paper.paragraph(blank.text, paper.font(), 3 * TEXT, box.left() - TEXT)
    paper.write(box.left() + 60, box.top() + 130, blank.answer, paper.font(weight=BOLD), LIGHT.ink)
    paper.painter.setPen(QPen(QColor(LIGHT.faint), 6))
    paper.painter.drawRect(box)
    paper.y = max(paper.y, box.bottom())


def _table(paper: Paper, table: TextTable) -> None:
    """The first column is on the left of its room, and the others on the right."""
    plain, bold = paper.font(_CELL), paper.font(_CELL, BOLD)
    header, measure = list(map(one_line, table.header)), QFontMetricsF(plain).horizontalAdvance
    lengths = [list(map(QFontMetricsF(bold).horizontalAdvance, header))]
    lengths += [list(map(measure, row)) for row in table.rows]
    widths = np.max(lengths, axis=0)
    if widths.sum() + _COLUMN_GAP * (len(widths) - 1) > WIDTH:
        widths = widths.clip(max=(WIDTH + _COLUMN_GAP) / len(widths) - _COLUMN_GAP)
    ends = ((widths + _COLUMN_GAP).cumsum() - _COLUMN_GAP).tolist()
    height = 1.45 * _CELL

    def line(cells: Sequence[str], measured: Sequence[float], font: QFont) -> None:
        most = 1
        for at, (cell, length, width) in enumerate(zip(cells, measured, widths, strict=True)):
            parts = [cell] if length <= width else paper.wrapped(cell, font, width)
            left = ends[at] - min(length, width) if at else 0
            for row, part in enumerate(parts):
                paper.write(left, paper.y + _CELL + row * height, part, font, LIGHT.ink)
            most = max(most, len(parts))
        paper.y += most * height

    def head() -> None:
        line(header, lengths[0], bold)
        paper.rule(ends[-1], LIGHT.border)
        paper.y += 15

    paper.make_room(height * (2.5 + min(len(table.rows), _KEPT_TOGETHER)))
    paper.paragraph(table.title, bold, color=LIGHT.muted)
    head()
    for row, measured in zip(table.rows, lengths[1:], strict=True):
        if paper.make_room(height):
            head()
        line(row, measured, plain)
    paper.y += _GAP / 2


class _Formulas:
    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        font = QFont(FAMILY)
        font.setPixelSize(_FORMULA)
        self._font = QRawFont.fromFont(font)

    def draw(self, source: str) -> None:
        paper, room = self._paper, (WIDTH - _INDENT) / _FORMULA
        for at, line in enumerate(lines_of(as_glyphs(source), room)):
            left = _INDENT * (2 if at else 1)
            width = sum(piece.width for piece in line)
            size = min(_FORMULA, (WIDTH - left) / (width or 1))
            above = size * max([0.8, *(piece.above for piece in line)])
            below = size * max([0.25, *(piece.below for piece in line)])
            paper.make_room(above + below)
            self._line(line, left, paper.y + above, size)
            paper.y += above + below + _GAP
        paper.y -= _GAP

    def _line(self, line: Sequence[GlyphPiece], left: float, baseline: float, size: float) -> None:
        painter, ink = self._paper.painter, QColor(LIGHT.ink)
        by_scale: dict[float, list[tuple[int, QPointF]]] = {}
        for piece in line:
            for number, x, y, relative in piece.glyphs:
                scale = relative * size / _FORMULA
                at = QPointF(left + x * size, baseline + y * size) / scale
                by_scale.setdefault(scale, []).append((number, at))
            for x, y, width, height in piece.rules:
                box = QRectF(left + x * size, baseline + y * size, width * size, height * size)
                painter.fillRect(box, ink)
            left += piece.width * size
        painter.setPen(ink)
        for scale, glyphs in by_scale.items():
            run = QGlyphRun()
            run.setRawFont(self._font)
            run.setGlyphIndexes([number for number, _at in glyphs])
            run.setPositions([at for _number, at in glyphs])
            painter.save()
            painter.scale(scale, scale)
            painter.drawGlyphRun(QPointF(), run)
            painter.restore()
