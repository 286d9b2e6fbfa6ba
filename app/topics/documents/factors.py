"""The four matrices of X ≈ U S Vᵀ."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from mlsteps.core.numerics import Floats
from mlsteps.core.text import _, count
from mlsteps.core.topics.documents.excerpt import Excerpt, excerpt
from mlsteps.core.topics.documents.story import DocumentsFrame

from ...theme import BOLD
from .block import Block, index_of, shown_topics
from .text_painter import CENTER, RIGHT, TextPainter

_MOST_TOPICS, _MOST_WORDS = 8, 12
_GAPS = (40, 12, 12, 24)  # After each matrix.
_FOR_NUMBERS = 35  # The width of a cell that holds −0.25.
_FOR_NAMES = 15  # The width of a column that can be named.
_WIDEST = 56
_LETTERS = ("X", "U", "S", "Vᵀ")
_FOOT = 26
_HEAD = 66  # Above the columns' names: a matrix's letter and its shape.


def paint_factors(frame: DocumentsFrame, page: TextPainter) -> None:
    story, px = frame.story, page.theme.px
    analysis, (n, m) = story.analysis, story.corpus.counts.shape
    k = len(analysis.shares)
    topics = shown_topics(k, frame.look.topic, _MOST_TOPICS)
    part = excerpt(story.corpus, frame.look, _MOST_WORDS)
    sigmas = analysis.singular_values[topics]
    matrices = [
        part.of(story.weighted.matrix),
        analysis.weights[part.documents][:, topics] / sigmas,
        np.diag(sigmas),
        analysis.components[:, part.words][topics],
    ]
    shapes = [(n, m), (n, k), (k, k), (k, m)]
    left = page.names_width(map(story.corpus.name_of, part.documents), 13) + px(12)
    names = min(px(76), page.box.height() * 0.16)
    is_part = [each.shape for each in matrices] != shapes
    room = page.box.width() - left - px(sum(_GAPS))
    width = room / sum(each.shape[1] for each in matrices)
    margins, sizes = QSizeF(left, names), [" × ".join(map(count, shape)) for shape in shapes]
    if width >= px(_FOR_NAMES if is_part else _FOR_NUMBERS):
        blocks = _in_a_row(page, matrices, sizes, margins, min(width, px(_WIDEST)))
    else:
        blocks = _in_a_square(page, matrices, sizes, margins)
    for block in blocks:
        block.paint()
    foot = _("Only a part of each matrix is shown.") if is_part else ""
    if blocks[0].box.top() > blocks[3].box.top():
        foot = f"{_('A cell of X ≈ its row of U × S × its column of Vᵀ.')} {foot}"
    line = QRectF(page.box.left(), blocks[0].box.bottom(), page.box.width(), px(_FOOT))
    page.write(line, foot.strip(), 13, page.theme.muted, align=CENTER)
    _label_rows_and_columns(frame, page, blocks, part, topics, margins)


def _in_a_row(
    page: TextPainter,
    matrices: Sequence[Floats],
    sizes: Sequence[str],
    margins: QSizeF,
    width: float,
) -> list[Block]:
    """As the formula is written, with cells of one size, which shows how the shapes fit."""
    px, rows = page.theme.px, max(map(len, matrices))
    top = px(_HEAD) + margins.height()
    cell = QSizeF(width, _cell_height(page, top, rows))
    across = margins.width() + px(sum(_GAPS)) + width * sum(each.shape[1] for each in matrices)
    used = QRectF(0, 0, across, top + cell.height() * rows + px(_FOOT))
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
    gap, side = px(14), max(page.width(size) for size in sizes) + px(16)
    around = margins.width() + 2 * side + gap
    width = max(min((page.box.width() - around) / (k + m), px(_WIDEST)), 1)
    cell = QSizeF(width, _cell_height(page, margins.height() + gap + px(6), k + n))
    down = margins.height() + gap + cell.height() * (k + n) + px(_FOOT)
    used = QRectF(0, 0, around + width * (k + m), down)
    used.moveCenter(page.box.center())
    first = used.topLeft() + QPointF(side + margins.width(), margins.height() + px(3))
    right, below = QPointF(width * k + gap, 0), QPointF(0, cell.height() * k + gap)
    corners = (first + right + below, first + below, first, first + right)
    blocks = [Block(page, at, cell, values) for at, values in zip(corners, matrices, strict=True)]
    on_left, on_right = used.left() + side / 2, used.right() - side / 2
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
        if block.first.width() >= theme.px(_FOR_NAMES):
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
