"""The four matrices of X ≈ U S Vᵀ, side by side."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from mlsteps.core.arrays import Floats
from mlsteps.core.language import _
from mlsteps.core.notation import count
from mlsteps.core.projection.documents_pictures import Excerpt, excerpt
from mlsteps.core.projection.documents_story import DocumentsFrame

from ..theme import BOLD
from .documents_board import CENTER, RIGHT, Paper
from .documents_matrices import Block, place_among, shown_topics

_MOST_TOPICS, _MOST_WORDS = 8, 12
_GAPS = (40, 12, 12, 24)  # After each matrix.
_FOR_NUMBERS = 35  # The width of a cell that holds −0.25.
_HEAD = 66  # Above the columns' names: a matrix's letter and its shape.


def paint_factors(frame: DocumentsFrame, paper: Paper) -> None:
    story, px = frame.story, paper.theme.px
    analysis, (n, m) = story.analysis, story.corpus.counts.shape
    k = len(analysis.shares)
    topics, corner = (
        shown_topics(k, frame.look.topic, _MOST_TOPICS),
        excerpt(story, frame.look, _MOST_WORDS),
    )
    sigmas = analysis.singular_values[topics]
    matrices = [
        corner.of(story.weighted.matrix),
        analysis.weights[corner.documents][:, topics] / sigmas,
        np.diag(sigmas),
        analysis.components[:, corner.words][topics],
    ]
    shapes = [(n, m), (n, k), (k, k), (k, m)]
    left = paper.number_width(story.corpus.number(corner.documents.max()), 13) + px(12)
    names = min(px(76), paper.box.height() * 0.16)
    blocks = _placed(paper, matrices, left, px(_HEAD) + names)
    for block, letter, shape in zip(blocks, ("X", "U", "S", "Vᵀ"), shapes, strict=True):
        block.paint()
        line = block.box.adjusted(-px(40), -px(_HEAD) - names, px(40), 0)
        line.setHeight(px(36))
        paper.write(line, letter, 28, weight=BOLD, align=CENTER)
        size = " × ".join(map(count, shape))
        paper.write(line.translated(0, px(29)), size, 14, paper.theme.muted, align=CENTER)
    x, _u, s, v = (block.box for block in blocks)
    paper.write(
        QRectF(x.right(), x.top(), px(_GAPS[0]), max(s.height(), px(30))), "≈", 30, align=CENTER
    )
    note = QRectF(s.left(), x.bottom() - px(24), v.right() - s.left(), px(24))
    if [each.shape for each in matrices] != shapes and note.top() > s.bottom():
        paper.write(note, _("Only a part of each matrix is shown."), 14, paper.theme.muted)
    _name(frame, paper, blocks, corner, topics, QSizeF(left, names))


def _placed(paper: Paper, matrices: Sequence[Floats], left: float, top: float) -> list[Block]:
    """With cells of one size, which shows how the shapes fit. But X, which the last step showed,
    gives up room if the others can then hold their numbers."""
    px, columns = paper.theme.px, [each.shape[1] for each in matrices]
    room = paper.box.width() - left - px(sum(_GAPS))
    widths = [max(min(room / sum(columns), px(56)), 1)] * 4
    narrow = (room - px(_FOR_NUMBERS) * sum(columns[1:])) / columns[0]
    if widths[0] < px(_FOR_NUMBERS) and narrow >= px(8):
        widths = [narrow, *[px(_FOR_NUMBERS)] * 3]
    rows = max(map(len, matrices))
    height = max(min((paper.box.height() - top - px(6)) / rows, px(44)), 1)
    used = QRectF(0, 0, left + px(sum(_GAPS)) + np.dot(widths, columns), top + height * rows)
    used.moveCenter(paper.box.center())
    at, blocks = used.topLeft() + QPointF(left, top), []
    for values, width, gap in zip(matrices, widths, _GAPS, strict=True):
        blocks.append(Block(paper, at, QSizeF(width, height), values))
        at = blocks[-1].box.topRight() + QPointF(px(gap), 0)
    return blocks


def _name(
    frame: DocumentsFrame,
    paper: Paper,
    blocks: Sequence[Block],
    corner: Excerpt,
    topics: list[int],
    margins: QSizeF,
) -> None:
    """The rows and columns, each of which a click selects, and an outline around the selected."""
    (x, u, s, v), look, corpus, theme = blocks, frame.look, frame.story.corpus, paper.theme
    words, top = [corpus.words[at] for at in corner.words], margins.height()
    row = place_among(corner.documents, corpus.document_of(look.row))
    word = place_among(corner.words, corpus.position_of(look.word or ""))
    topic = place_among(topics, look.topic)
    numbers = [str(each + 1) for each in topics]
    for block, names, chosen in (
        (x, words, word),
        (u, numbers, topic),
        (s, numbers, topic),
        (v, words, word),
    ):
        if block.first.width() >= theme.px(15):
            block.name_columns(names, top, 13, chosen)
        for at, name in enumerate(names):
            selects = {"word": name} if names is words else {"topic": topics[at]}
            whole = block.above(at, top).united(block.cell(len(block.values) - 1, at))
            paper.spot(whole if block in (s, v) else block.above(at, top), name, **selects)
    for at, document in enumerate(corner.documents):
        box = x.cell(at, 0).translated(-margins.width(), 0)
        box.setWidth(margins.width() - theme.px(6))
        paper.write(box, count(corpus.number(document)), 13, theme.muted, align=RIGHT)
        own, text = int(corpus.rows[document]), corpus.beginning(document)
        paper.spot(box.united(u.cell(at, len(topics) - 1)), text, row=own)
        for column, name in enumerate(words):
            paper.spot(x.cell(at, column), text, row=own, word=name)
    x.outline(row, word)
    u.outline(row, topic if row is None else None)
    v.outline(topic if word is None else None, word)
