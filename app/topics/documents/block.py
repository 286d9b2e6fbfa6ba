"""A block of a matrix: its cells, the names of its columns, and what is selected."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF

from mlsteps.core.engine.marks.heat import Heat
from mlsteps.core.numerics import Floats, Integers

from ...plots.matrix import HeatLayer
from ...theme import BOLD, REGULAR
from .text_painter import BOTTOM, TextPainter


@dataclass(frozen=True, eq=False)
class _Sparse(Heat):
    """Zeros are left blank, as a sparse matrix leaves them out."""

    def text(self, row: int, column: int) -> str:
        return super().text(row, column) if abs(self.values[row, column]) > 1e-9 else ""


class Block:
    """Cells of one size, from a corner."""

    def __init__(self, page: TextPainter, corner: QPointF, cell: QSizeF, values: Floats) -> None:
        self.page, self.first, self.values = page, QRectF(corner, cell), values
        rows, columns = values.shape
        self.box = QRectF(corner, QSizeF(cell.width() * columns, cell.height() * rows))

    def cell(self, row: int, column: int) -> QRectF:
        return self.first.translated(column * self.first.width(), row * self.first.height())

    def paint(self, decimals: int | None = 2, full: float | None = None) -> None:
        """A value of `full` has the full color."""
        strengths = self.values / (full or np.abs(self.values).max() or 1)
        decimals = None if decimals and np.abs(self.values).max() >= 10 else decimals
        heat = _Sparse("", (), (), self.values, strengths, decimals)
        HeatLayer(self.page.theme, None).draw_cells(self.page.painter, heat, self.first)

    def outline(self, row: int | None, column: int | None) -> None:
        """A cell, or a whole row or column."""
        if row is not None or column is not None:
            box = self.cell(row or 0, column or 0)
            box.setWidth(box.width() if column is not None else self.box.width())
            box.setHeight(box.height() if row is not None else self.box.height())
            self.page.card(box, None, self.page.theme.ink)

    def name_columns(
        self, names: Sequence[str], room: float, size: float, bold: int | None
    ) -> None:
        """Above the cells, slanting where they would not fit side by side."""
        page, width = self.page, self.first.width()
        bottom = self.box.top() - page.theme.px(5)
        is_horizontal = fit_side_by_side(page, names, size, width)
        for column, name in enumerate(names):
            style = (size, None, BOLD if column == bold else REGULAR)
            page.painter.save()
            page.painter.translate(self.cell(0, column).center().x(), bottom)
            if is_horizontal:
                box = QRectF(-width / 2, -room, width, room)
                page.write(box, name, *style, BOTTOM)
            else:
                page.painter.rotate(-90 if width < page.theme.px(size * 1.4) else -55)
                page.write(QRectF(0, -width / 2, room, width), name, *style)
            page.painter.restore()

    def above(self, column: int, room: float) -> QRectF:
        return self.cell(0, column).adjusted(0, -room, 0, -self.first.height())


def least_cell(page: TextPainter) -> QSizeF:
    """The smallest cell that holds a number such as −0.25."""
    metrics, px = QFontMetricsF(page.theme.font(12)), page.theme.px
    widest = max(metrics.horizontalAdvance(f"−0.{digit}{digit}") for digit in range(10))
    return QSizeF(math.ceil(widest) + 5, metrics.height() + px(2))


def at_most(total: int, fit: int, selected: int | None, is_sample: bool = True) -> list[int]:
    """The first positions, or of a sample an even spread. The selected one is never dropped."""
    fit = min(fit, total)
    kept = [at * total // fit if is_sample else at for at in range(fit)]
    if selected is not None:
        kept[min(range(fit), key=lambda place: abs(kept[place] - selected))] = selected
    return kept


def shown_topics(k: int, selected: int | None, most: int) -> list[int]:
    """The run of at most `most` topics that holds the selected one."""
    first = min((selected or 0) // most * most, max(k - most, 0))
    return list(range(first, min(first + most, k)))


def fit_side_by_side(page: TextPainter, names: Sequence[str], size: float, width: float) -> bool:
    return max(page.width(name, size) for name in names) + page.theme.px(4) <= width


def index_of(among: Sequence[int] | Integers, wanted: int | None) -> int | None:
    return next((at for at, each in enumerate(among) if each == wanted), None)
