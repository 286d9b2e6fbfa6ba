"""Showing a story's arithmetic: sentences, formulas and worked tables."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from mlsteps.core.text.blocks import WORKED_ROWS, Block, Formula, Prose, ResultTable
from mlsteps.core.text.language import _

from ..theme import Theme
from .table_view import TableView
from .widgets import button, column, discard, heading, label, row, unbroken


class WorkedTable(QWidget):
    """A sheet under its title, with a link that copies it."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._title = heading("")
        self.table = TableView(theme, _("Worked table"), most_rows=WORKED_ROWS + 2)
        copy = button(_("Copy"), self.table.copy, "link", "copy")
        self.setLayout(column(row(self._title, None, copy), self.table, spacing=0))

    def show_table(self, table: ResultTable, decimals: int) -> None:
        self._title.setText(table.title.upper())
        self.table.setAccessibleName(table.title)
        self.table.show_table(table, decimals)


class Arithmetic(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("arithmetic")
        self._theme = theme
        self._shown: list[tuple[type[Block], QWidget]] = []
        self._layout = column(spacing=theme.px(7))
        self.setLayout(self._layout)

    def show_blocks(self, blocks: Sequence[Block], decimals: int) -> None:
        if [type(block) for block in blocks] != [kind for kind, _widget in self._shown]:
            self._arrange(blocks)
        for block, (_kind, widget) in zip(blocks, self._shown, strict=True):
            if isinstance(widget, WorkedTable) and isinstance(block, ResultTable):
                widget.show_table(block, decimals)
            elif isinstance(widget, QLabel) and not isinstance(block, ResultTable):
                text = block.text if isinstance(block, Prose) else block.markup
                widget.setText(unbroken(text, "×"))

    def _arrange(self, blocks: Sequence[Block]) -> None:
        """A widget for each block. Making one is slow, so those of the step before serve again."""
        spare, self._shown = self._shown, []
        for position, block in enumerate(blocks):
            found = next(
                (at for at, (kind, _widget) in enumerate(spare) if kind is type(block)), -1
            )
            widget = self._make(block) if found < 0 else spare.pop(found)[1]
            self._layout.removeWidget(widget)
            self._layout.insertWidget(position, widget)
            widget.show()
            self._shown.append((type(block), widget))
        for _kind, widget in spare:
            discard(widget)

    def _make(self, block: Block) -> QWidget:
        widget: QWidget
        if isinstance(block, Formula):
            widget = label(role="formula", wrap=True)
            widget.setTextFormat(Qt.TextFormat.RichText)
            widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        elif isinstance(block, Prose):
            widget = label(role="muted", wrap=True)
        else:
            widget = WorkedTable(self._theme)
        return widget
