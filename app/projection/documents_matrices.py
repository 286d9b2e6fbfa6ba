"""The corner of a matrix with its documents and words, and the four matrices of X ≈ U S Vᵀ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from mlsteps.core.arrays import Floats, Integers
from mlsteps.core.language import _
from mlsteps.core.notation import count
from mlsteps.core.projection.documents import Phase
from mlsteps.core.projection.documents_pictures import FEWEST_COLUMNS, excerpt, shown_documents
from mlsteps.core.projection.documents_story import DocumentsFrame

from ..plots.matrix import Heat, HeatLayer
from ..theme import BOLD, REGULAR
from .documents_board import CENTER, RIGHT, Align, Paper

_NAMES = 0.34  # Of the width, what the documents' texts may take.
_LEAST_CELL = 40  # Wide enough for −0.25.
_FACTOR_TOPICS = 8


@dataclass(frozen=True, eq=False)
class _Sparse(Heat):
    """Zeros are left blank, as a sparse matrix leaves them out."""

    def text(self, row: int, column: int) -> str:
        return super().text(row, column) if abs(self.values[row, column]) >= 0.005 else ""


class _Cells(HeatLayer):
    """A heat map's cells alone, wherever they are wanted."""

    def put(self, paper: Paper, heat: Heat, first: QRectF) -> None:
        self._draw_cells(paper.painter, heat, first)


class _Block:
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
                paper.write(box, name, *style, Align.AlignHCenter | Align.AlignBottom)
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
    numbers = paper.width(count(corpus.number(documents.max())), size) + px(12)
    left = max(paper.width(text, size, BOLD) for text in texts) + numbers + px(14)
    left = min(left, paper.box.width() * _NAMES)
    across = paper.box.width() - left - px(36)
    most = max(int(across // px(_LEAST_CELL)), FEWEST_COLUMNS)
    selects: list[dict[str, object]]
    if frame.step is Phase.MIXES:
        topics = shown_topics(len(story.analysis.shares), look.topic, most)
        values = story.analysis.weights[documents][:, topics]
        names = [f"{topic + 1} · {story.leading_words[topic]}" for topic in topics]
        selects, chosen = [{"topic": topic} for topic in topics], _place(topics, look.topic)
        title, whole = _("U S: documents by topics"), story.analysis.weights.shape
    else:
        corner = excerpt(story, look, most)
        title, values = _by_words(frame, most)
        names = [corpus.words[word] for word in corner.words]
        selects, whole = [{"word": name} for name in names], corpus.counts.shape
        chosen = _place(corner.words, corpus.position_of(look.word or ""))

    width = min(across / len(names), px(150 if len(names) < 5 else 76))
    top = min(
        max(paper.width(name, size, BOLD) for name in names) + px(4), paper.box.height() * 0.18
    )
    top = px(26) if _are_level(paper, names, size, width) else top
    height = max(min((paper.box.height() - top - px(40)) / len(documents), px(52)), 1)
    used = QRectF(0, 0, left + width * len(names) + px(30), px(36) + top + height * len(documents))
    used.moveCenter(paper.box.center())
    block = _Block(
        paper, used.topLeft() + QPointF(left, px(36) + top), QSizeF(width, height), values
    )
    heading = QRectF(paper.box.left(), used.top(), paper.box.width(), px(24))
    paper.write(heading, _titled(title, values.shape, whole), 15, weight=BOLD, align=CENTER)
    is_counts = frame.step is Phase.COUNTS
    block.paint(0 if is_counts else 2, max(values.max(), 2) if is_counts else None)
    block.name_columns(names, top, size, chosen)
    row = _place(documents, corpus.document_of(look.row))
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
        row, chosen = _place(documents, guess.document), _place(corner.words, guess.word)
        row, chosen = (None, None) if None in (row, chosen) else (row, chosen)
    block.outline(row, chosen)


def _by_words(frame: DocumentsFrame, most: int) -> tuple[str, Floats]:
    story, corner = frame.story, excerpt(frame.story, frame.look, most)
    if frame.step is Phase.COUNTS:
        return _("Word counts"), corner.of(story.corpus.counts)
    if frame.step is Phase.TF_IDF:
        return _("X: the weighted counts"), corner.of(story.weighted.matrix)
    return _("U S Vᵀ: what the topics make of X"), corner.rebuilt(story.analysis)


def paint_factors(frame: DocumentsFrame, paper: Paper) -> None:
    """All four have cells of one size, so that their shapes show how they fit together."""
    story, look, corpus, px = frame.story, frame.look, frame.story.corpus, paper.theme.px
    analysis, (n, m) = story.analysis, corpus.counts.shape
    k = len(analysis.shares)
    topics = shown_topics(k, look.topic, _FACTOR_TOPICS)
    corner = excerpt(story, look, 12)
    sigmas, names = analysis.singular_values[topics], [corpus.words[at] for at in corner.words]
    parts = [
        ("X", corner.of(story.weighted.matrix), (n, m)),
        ("U", analysis.weights[corner.documents][:, topics] / sigmas, (n, k)),
        ("S", np.diag(sigmas), (k, k)),
        ("Vᵀ", analysis.components[:, corner.words][topics], (k, m)),
    ]
    left = paper.width(count(corpus.number(corner.documents.max())), 13) + px(12)
    gaps, top = (px(44), px(18), px(18), px(30)), min(px(76), paper.box.height() * 0.16)
    columns = sum(values.shape[1] for _name, values, _whole in parts)
    width = max(min((paper.box.width() - left - sum(gaps)) / columns, px(56)), 1)
    height = max(min((paper.box.height() - top - px(76)) / len(corner.documents), px(44)), 1)
    used = QRectF(
        0, 0, left + sum(gaps) + width * columns, px(70) + top + height * len(corner.documents)
    )
    used.moveCenter(paper.box.center())
    at, blocks = used.topLeft() + QPointF(left, px(66) + top), []
    for (name, values, (rows, across)), gap in zip(parts, gaps, strict=True):
        blocks.append(block := _Block(paper, at, QSizeF(width, height), values))
        block.paint()
        line = QRectF(block.box.left() - px(40), used.top(), block.box.width() + px(80), px(36))
        paper.write(line, name, 28, weight=BOLD, align=CENTER)
        shape = f"{count(rows)} × {count(across)}"
        paper.write(line.translated(0, px(29)), shape, 14, paper.theme.muted, align=CENTER)
        at = block.box.topRight() + QPointF(gap, 0)
    x, u, s, v = blocks
    paper.write(QRectF(x.box.right(), x.box.top(), gaps[0], s.box.height()), "≈", 30, align=CENTER)
    if any(values.shape != whole for _name, values, whole in parts):
        note = QRectF(s.box.left(), x.box.bottom() - px(24), used.right() - s.box.left(), px(24))
        if note.top() > s.box.bottom():
            paper.write(note, _("Only a part of each matrix is shown."), 14, paper.theme.muted)

    row = _place(corner.documents, corpus.document_of(look.row))
    word = _place(corner.words, corpus.position_of(look.word or ""))
    topic, size = _place(topics, look.topic), min(13, width / paper.theme.scale * 0.8)
    for block in (x, v):
        block.name_columns(names, top, size, word)
        for column, name in enumerate(names):
            paper.spot(
                block.above(column, top).united(block.cell(len(topics) - 1, column)), word=name
            )
    for block in (u, s):
        block.name_columns([str(each + 1) for each in topics], top, size, topic)
        for column, each in enumerate(topics):
            paper.spot(block.above(column, top), topic=each)
    for place, document in enumerate(corner.documents):
        box = QRectF(used.left(), x.cell(place, 0).top(), left - px(6), height)
        paper.write(box, count(corpus.number(document)), 13, paper.theme.muted, align=RIGHT)
        picks, text = {"row": int(corpus.rows[document])}, corpus.beginning(document)
        paper.spot(box.united(u.cell(place, len(topics) - 1)), text, **picks)
        for column, name in enumerate(names):
            paper.spot(x.cell(place, column), text, **picks, word=name)
    x.outline(row, word)
    u.outline(row, topic if row is None else None)
    v.outline(topic if word is None else None, word)


def shown_topics(k: int, selected: int | None, most: int) -> list[int]:
    """The run of at most `most` topics that holds the selected one."""
    first = min((selected or 0) // most * most, max(k - most, 0))
    return list(range(first, min(first + most, k)))


def _are_level(paper: Paper, names: Sequence[str], size: float, width: float) -> bool:
    return max(paper.width(name, size) for name in names) + paper.theme.px(4) <= width


def _place(among: Sequence[int] | Integers, wanted: int | None) -> int | None:
    return next((at for at, each in enumerate(among) if each == wanted), None)


def _titled(title: str, shown: tuple[int, ...], whole: tuple[int, ...]) -> str:
    sizes = {"part": " × ".join(map(count, shown)), "whole": " × ".join(map(count, whole))}
    text = _("{title}, {whole}") if shown == whole else _("{title}, {part} of {whole}")
    return text.format(title=title, **sizes)
