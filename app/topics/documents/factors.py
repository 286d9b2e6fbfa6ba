"""The four matrices of X ≈ U S Vᵀ."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from mlsteps.core.numerics import Floats
from mlsteps.core.text import _, count
from mlsteps.core.topics.documents.excerpt import Excerpt, excerpt, shown_documents
from mlsteps.core.topics.documents.story import DocumentsFrame

from ...theme import BOLD
from .block import Block, at_most, index_of, least_cell, shown_topics
from .text_painter import CENTER, RIGHT, TextPainter

_MOST_TOPICS, _MOST_WORDS = 8, 12
_GAPS = (40, 12, 12, 24)  # After each matrix.
_FEWEST_IN_A_ROW = 9  # Topics and words. With room for fewer, the matrices form a square.
_WIDEST = 56
_GAP_IN_SQUARE = 10
_LETTERS = ("X", "U", "S", "Vᵀ")
_FOOT = 26
_HEAD = 66  # Above the columns' names: a matrix's letter and its shape.


def paint_factors(frame: DocumentsFrame, page: TextPainter) -> None:
    story, px = frame.story, page.theme.px
    analysis, (n, m) = story.analysis, story.corpus.counts.shape
    k = len(analysis.shares)
    shapes = [(n, m), (n, k), (k, k), (k, m)]
    sizes = [" × ".join(map(count, shape)) for shape in shapes]
    documents = shown_documents(story.corpus, frame.look.page, frame.look.row)
    left = page.names_width(map(story.corpus.name_of, documents), 13) + px(8)
    margins = QSizeF(left, min(px(76), page.box.height() * 0.16))
    is_row, columns, rows = _room(page, sizes, margins, k + m)
    part, topics = _part(frame, is_row, columns, rows)
    sigmas = analysis.singular_values[topics]
    matrices = [
        part.of(story.weighted.matrix),
        analysis.weights[part.documents][:, topics] / sigmas,
        np.diag(sigmas),
        analysis.components[:, part.words][topics],
    ]
    blocks = (_in_a_row if is_row else _in_a_square)(page, matrices, sizes, margins)
    for block in blocks:
        block.paint()
    if [each.shape for each in matrices] != shapes:
        foot = _("Only a part of each matrix is shown.")
    else:
        foot = "" if is_row else _("A cell of X ≈ its row of U × S × its column of Vᵀ.")
    line = QRectF(page.box.left(), blocks[0].box.bottom(), page.box.width(), px(_FOOT))
    page.write(line, foot, 13, page.theme.muted, align=CENTER)
    _label_rows_and_columns(frame, page, blocks, part, topics, margins)


def _room(
    page: TextPainter, sizes: Sequence[str], margins: QSizeF, wanted: int
) -> tuple[bool, int, int]:
    """Whether the matrices stand in a row, and how many columns and rows of numbers fit.

    Topics and words share the columns. In a square, topics and documents share the rows too.
    """
    px, cell, free = page.theme.px, least_cell(page), page.box.size() - margins
    in_row = int((free.width() - px(sum(_GAPS))) / cell.width() / 2)
    in_square = int((free.width() - sum(_sides(page, sizes)) - px(_GAP_IN_SQUARE)) / cell.width())
    is_row = wanted <= in_row or (wanted > in_square and in_row >= _FEWEST_IN_A_ROW)
    height = free.height() - px(_FOOT) - px(_HEAD if is_row else _GAP_IN_SQUARE + 6)
    return is_row, in_row if is_row else in_square, int(height / cell.height())


def _part(
    frame: DocumentsFrame, is_row: bool, columns: int, rows: int
) -> tuple[Excerpt, list[int]]:
    """The documents, words and topics that there is room for."""
    corpus, look, k = frame.story.corpus, frame.look, len(frame.story.analysis.shares)
    for_topics = max(columns // 3, columns - len(corpus.words))
    most = min(for_topics, rows if is_row else rows // 3, _MOST_TOPICS)
    topics = shown_topics(k, look.topic, max(most, 1))
    part = excerpt(corpus, look, min(max(columns - len(topics), 1), _MOST_WORDS))
    chosen = index_of(part.documents, corpus.document_of(look.row))
    kept = at_most(len(part.documents), max(rows if is_row else rows - len(topics), 1), chosen)
    return Excerpt(part.documents[kept], part.words), topics


def _sides(page: TextPainter, sizes: Sequence[str]) -> tuple[float, float]:
    """The widths of the titles to the left and to the right of a square."""
    x, u, s, v = (page.width(size) + page.theme.px(6) for size in sizes)
    return max(u, s), max(x, v)


def _in_a_row(
    page: TextPainter, matrices: Sequence[Floats], sizes: Sequence[str], margins: QSizeF
) -> list[Block]:
    """As the formula is written, with cells of one size, which shows how the shapes fit."""
    px, rows = page.theme.px, max(map(len, matrices))
    top = px(_HEAD) + margins.height()
    around, columns = margins.width() + px(sum(_GAPS)), sum(each.shape[1] for each in matrices)
    width = min((page.box.width() - around) / columns, px(_WIDEST))
    cell = QSizeF(width, _cell_height(page, top, rows))
    used = QRectF(0, 0, around + width * columns, top + cell.height() * rows + px(_FOOT))
    used.moveCenter(page.box.center())
    at, blocks = used.topLeft() + QPointF(margins.width(), top), []
    for values, letter, size, gap in zip(matrices, _LETTERS, sizes, _GAPS, strict=True):
        blocks.append(block := Block(page, at, cell, values))
        _title(page, QPointF(block.box.center().x(), used.top() + px(30)), letter, size)
        at = block.box.topRight() + QPointF(px(gap), 0)
    sign = QSizeF(px(_GAPS[0]), max(blocks[2].box.height(), px(30)))
    page.write(QRectF(blocks[0].box.topRight(), sign), "≈", 30, align=CENTER)
    return blocks


def _in_a_square(
    page: TextPainter, matrices: Sequence[Floats], sizes: Sequence[str], margins: QSizeF
) -> list[Block]:
    """For a narrow window, in half the width: X has U to its left and Vᵀ above, so
    that they share their documents and their words, and S is in the corner between them."""
    px, (n, m), k = page.theme.px, matrices[0].shape, len(matrices[2])
    gap, (left, right) = px(_GAP_IN_SQUARE), _sides(page, sizes)
    around = margins.width() + left + right + gap
    width = max(min((page.box.width() - around) / (k + m), px(_WIDEST)), 1)
    cell = QSizeF(width, _cell_height(page, margins.height() + gap + px(6), k + n))
    down = margins.height() + gap + cell.height() * (k + n) + px(_FOOT)
    used = QRectF(0, 0, around + width * (k + m), down)
    used.moveCenter(page.box.center())
    first = used.topLeft() + QPointF(left + margins.width(), margins.height() + px(3))
    beside, below = QPointF(width * k + gap, 0), QPointF(0, cell.height() * k + gap)
    corners = (first + beside + below, first + below, first, first + beside)
    blocks = [Block(page, at, cell, values) for at, values in zip(corners, matrices, strict=True)]
    on_left, on_right = used.left() + left / 2, used.right() - right / 2
    places = (on_right, on_left, on_left, on_right)
    for block, letter, size, x in zip(blocks, _LETTERS, sizes, places, strict=True):
        _title(page, QPointF(x, block.box.center().y()), letter, size)
    return blocks


def _cell_height(page: TextPainter, above: float, rows: int) -> float:
    px = page.theme.px
    return max(min((page.box.height() - above - px(_FOOT)) / rows, px(44)), 1)


def _title(page: TextPainter, middle: QPointF, letter: str, size: str) -> None:
    px = page.theme.px
    line = QRectF(middle.x() - px(80), middle.y() - px(30), px(160), px(36))
    page.write(line, letter, 28, weight=BOLD, align=CENTER)
    page.write(line.translated(0, px(29)), size, 14, page.theme.muted, align=CENTER)


def _label_rows_and_columns(
    frame: DocumentsFrame,
    page: TextPainter,
    blocks: Sequence[Block],
    part: Excerpt,
    topics: list[int],
    margins: QSizeF,
) -> None:
    """The rows and columns, each of which a click selects, and an outline around the selected."""
    (x, u, s, v), look, corpus, theme = blocks, frame.look, frame.story.corpus, page.theme
    words, top = [corpus.words[at] for at in part.words], margins.height()
    row = index_of(part.documents, corpus.document_of(look.row))
    word = index_of(part.words, corpus.position_of(look.word or ""))
    topic = index_of(topics, look.topic)
    numbers = [str(each + 1) for each in topics]
    for block in blocks:
        names, chosen = (words, word) if block in (x, v) else (numbers, topic)
        if block.box.top() > v.box.top():  # It shares the names of the matrix above it.
            continue
        block.name_columns(names, top, 13, chosen)
        for at, name in enumerate(names):
            selects = {"word": name} if names is words else {"topic": topics[at]}
            whole = block.above(at, top).united(block.cell(len(block.values) - 1, at))
            page.target(whole if block in (s, v) else block.above(at, top), name, **selects)
    for at, document in enumerate(part.documents):
        whole = x.cell(at, 0).united(u.cell(at, 0)).united(u.cell(at, len(topics) - 1))
        box = whole.translated(-margins.width(), 0)
        box.setWidth(margins.width() - theme.px(6))
        page.write(box, corpus.name_of(document), 13, theme.muted, align=RIGHT)
        own, text = int(corpus.rows[document]), corpus.beginning(document)
        page.target(box.united(whole), text, row=own)
        for column, name in enumerate(words):
            page.target(x.cell(at, column), text, row=own, word=name)
    x.outline(row, word)
    u.outline(row, topic if row is None else None)
    v.outline(topic if word is None else None, word)
