"""The corner of a matrix, with its documents and its words or topics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from mlsteps.core.arrays import Floats, Integers
from mlsteps.core.language import _
from mlsteps.core.notation import count
from mlsteps.core.projection.documents import Phase
from mlsteps.core.projection.documents_excerpt import FEWEST_COLUMNS, excerpt
from mlsteps.core.projection.documents_listing import shown_documents
from mlsteps.core.projection.documents_story import DocumentsFrame

from ..plots.matrix import Heat, HeatLayer
from ..theme import BOLD, REGULAR
from .documents_board import BOTTOM, CENTER, RIGHT, Paper

_NAMES = 0.34  # Of the width, what the documents' texts may take.
_LEAST_CELL = 40  # Wide enough for −0.25.


@dataclass(frozen=True, eq=False)
class _Sparse(Heat):
    """Zeros are left blank, as a sparse matrix leaves them out."""

    def text(self, row: int, column: int) -> str:
        return super().text(row, column) if abs(self.values[row, column]) >= 0.005 else ""


class _Cells(HeatLayer):
    """A heat map's cells alone, wherever they are wanted."""

    def put(self, paper: Paper, heat: Heat, first: QRectF) -> None:
        self.draw_cells(paper.painter, heat, first)


class Block:
    """Cells of one size, from a corner."""

    def __init__(self, paper: Paper, corner: QPointF, cell: QSizeF, values: Floats) -> None:
        self.paper, self.first, self.values = paper, QRectF(corner, cell), values
        self.box = QRectF(
            corner, QSizeF(cell.width() * values.shape[1], cell.height() * len(values))
        )

    def cell(self, row: int, column: int) -> QRectF:
        return self.first.translated(column * self.first.width(), row * self.first.height())

    def paint(self, decimals: int | None = 2, full: float | None = None) -> None:
        """A value of `full` has the full color."""
        strengths = self.values / (full or np.abs(self.values).max() or 1)
        decimals = None if decimals and np.abs(self.values).max() >= 10 else decimals
        heat = _Sparse("", (), (), self.values, strengths, decimals)
        _Cells(self.paper.theme, None).put(self.paper, heat, self.first)

    def outline(self, row: int | None, column: int | None) -> None:
        """A cell, or a whole row or column."""
        if row is not None or column is not None:
            box = self.cell(row or 0, column or 0)
            box.setWidth(box.width() if column is not None else self.box.width())
            box.setHeight(box.height() if row is not None else self.box.height())
            self.paper.card(box, None, self.paper.theme.ink)

    def name_columns(
        self, names: Sequence[str], room: float, size: float, bold: int | None
    ) -> None:
        """Above the cells, slanting where they would not fit side by side."""
        paper, width = self.paper, self.first.width()
        is_level = _are_level(paper, names, size, width)
        for column, name in enumerate(names):
            style = (size, None, BOLD if column == bold else REGULAR)
            paper.painter.save()
            paper.painter.translate(
                self.cell(0, column).center().x(), self.box.top() - paper.theme.px(5)
            )
            if is_level:
                box = QRectF(-width / 2, -room, width, room)
                paper.write(box, name, *style, BOTTOM)
            else:
                paper.painter.rotate(-90 if width < paper.theme.px(size * 1.4) else -55)
                paper.write(QRectF(0, -width / 2, room, width), name, *style)
            paper.painter.restore()

    def above(self, column: int, room: float) -> QRectF:
        return self.cell(0, column).adjusted(0, -room, 0, -self.first.height())


def paint_matrix(frame: DocumentsFrame, paper: Paper) -> None:
    """Documents by words, or at the step about mixes, documents by topics."""
    story, look, corpus, px = frame.story, frame.look, frame.story.corpus, paper.theme.px
    documents = shown_documents(corpus, look.page, look.row)
    size: float = 17 if len(documents) <= 10 and paper.box.width() > px(900) else 14
    texts = [corpus.beginning(each, 90) for each in documents]
    numbers = paper.number_width(corpus.number(documents.max()), size) + px(12)
    left = max(paper.width(text, size, BOLD) for text in texts) + numbers + px(14)
    left = min(left, paper.box.width() * _NAMES)
    across = paper.box.width() - left - px(36)
    most = max(int(across // px(_LEAST_CELL)), FEWEST_COLUMNS)
    selects: list[dict[str, object]]
    if frame.step is Phase.MIXES:
        topics = shown_topics(len(story.analysis.shares), look.topic, most)
        values = story.analysis.weights[documents][:, topics]
        names = [f"{topic + 1} · {story.leading_words[topic]}" for topic in topics]
        selects, chosen = [{"topic": topic} for topic in topics], place_among(topics, look.topic)
        title, whole = _("U S: documents by topics"), story.analysis.weights.shape
    else:
        corner = excerpt(corpus, look, most)
        title, values = _by_words(frame, most)
        names = [corpus.words[word] for word in corner.words]
        selects, whole = [{"word": name} for name in names], corpus.counts.shape
        chosen = place_among(corner.words, corpus.position_of(look.word or ""))

    width = min(across / len(names), px(150 if len(names) < 5 else 76))
    top = min(
        max(paper.width(name, size, BOLD) for name in names) + px(4), paper.box.height() * 0.18
    )
    top = px(26) if _are_level(paper, names, size, width) else top
    height = max(min((paper.box.height() - top - px(40)) / len(documents), px(52)), 1)
    used = QRectF(0, 0, left + width * len(names) + px(30), px(36) + top + height * len(documents))
    used.moveCenter(paper.box.center())
    block = Block(
        paper, used.topLeft() + QPointF(left, px(36) + top), QSizeF(width, height), values
    )
    heading = QRectF(paper.box.left(), used.top(), paper.box.width(), px(24))
    paper.write(heading, _titled(title, values.shape, whole), 15, weight=BOLD, align=CENTER)
    is_counts = frame.step is Phase.COUNTS
    block.paint(0 if is_counts else 2, max(values.max(), 2) if is_counts else None)
    block.name_columns(names, top, size, chosen)
    row = place_among(documents, corpus.document_of(look.row))
    size = min(size, height / paper.theme.scale * 0.8)
    for at, (document, text) in enumerate(zip(documents, texts, strict=True)):
        box, picks = block.cell(at, 0).translated(-left, 0), {"row": int(corpus.rows[document])}
        box.setWidth(numbers - px(10))
        paper.write(box, count(corpus.number(document)), size, paper.theme.muted, align=RIGHT)
        box.setWidth(left - px(8))
        paper.write(
            box.adjusted(numbers, 0, 0, 0), text, size, weight=BOLD if at == row else REGULAR
        )
        paper.spot(box, corpus.beginning(document), **picks)
        for column, more in enumerate(selects):
            paper.spot(
                block.cell(at, column),
                f"{names[column]}: {values[at, column]:.4g}",
                **picks,
                **more,
            )
    for column, more in enumerate(selects):
        paper.spot(block.above(column, top), names[column], **more)
    if (
        frame.step is Phase.PRODUCT
        and row is None
        and chosen is None
        and (guess := story.filled_in)
    ):
        row, chosen = place_among(documents, guess.document), place_among(corner.words, guess.word)
        row, chosen = (None, None) if None in (row, chosen) else (row, chosen)
    block.outline(row, chosen)


def _by_words(frame: DocumentsFrame, most: int) -> tuple[str, Floats]:
    story, corner = frame.story, excerpt(frame.story.corpus, frame.look, most)
    if frame.step is Phase.COUNTS:
        return _("Word counts"), corner.of(story.corpus.counts)
    if frame.step is Phase.TF_IDF:
        return _("X: the weighted counts"), corner.of(story.weighted.matrix)
    return _("U S Vᵀ: what the topics make of X"), corner.rebuilt(story.analysis)


def shown_topics(k: int, selected: int | None, most: int) -> list[int]:
    """The run of at most `most` topics that holds the selected one."""
    first = min((selected or 0) // most * most, max(k - most, 0))
    return list(range(first, min(first + most, k)))


def _are_level(paper: Paper, names: Sequence[str], size: float, width: float) -> bool:
    return max(paper.width(name, size) for name in names) + paper.theme.px(4) <= width


def place_among(among: Sequence[int] | Integers, wanted: int | None) -> int | None:
    return next((at for at, each in enumerate(among) if each == wanted), None)


def _titled(title: str, shown: tuple[int, ...], whole: tuple[int, ...]) -> str:
    sizes = {"part": " × ".join(map(count, shown)), "whole": " × ".join(map(count, whole))}
    text = _("{title}, {whole}") if shown == whole else _("{title}, {part} of {whole}")
    return text.format(title=title, **sizes)
