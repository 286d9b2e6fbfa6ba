"""A ResultTable as a small table, perhaps with cells to type into."""

from collections.abc import Callable, Container, Sequence
from typing import Any, cast

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFontMetrics, QIcon, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QTableView

from mlsteps.core.text import ResultTable, editable, shown, translated

from ..plots.plain_text import as_plain_text
from ..theme import Theme
from .bar_delegate import BarDelegate
from .inputs import ENTER
from .table_header import TableHeader

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_DISPLAY, _EDIT, _ICON = int(_Role.DisplayRole), int(_Role.EditRole), int(_Role.DecorationRole)
_ALIGN, _TIP = int(_Role.TextAlignmentRole), int(_Role.ToolTipRole)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_MEASURED = 40  # Rows and columns whose text decides the widths.
_WIDE_DIGITS = str.maketrans("123456789", "0" * 9)  # 0.00 needs more room than 1.11.


class _Model(QAbstractTableModel):
    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._view.table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._view.table.header)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        view = self._view
        if role == _ALIGN:
            return _RIGHT if index.column() else _LEFT
        if role == _DISPLAY:
            return view.text(index.row(), index.column())
        if role == _ICON and view.badges and not index.column():
            return view.badges(index.row())
        if role == _EDIT:
            cell = view.table.rows[index.row()][index.column()]
            return editable(cell) if isinstance(cell, float) else str(cell)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        header = self._view.table.header
        if orientation != Qt.Orientation.Horizontal or section >= len(header):
            return None
        if role == _DISPLAY:
            return self._view.title(section)
        return as_plain_text(translated(header[section])) if role == _TIP else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        can_edit = index.column() in self._view.editable_columns
        return _PLAIN | Qt.ItemFlag.ItemIsEditable if can_edit else _PLAIN

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if value != self.data(index, _EDIT):
            self._view.typed.emit(index.row(), index.column(), str(value))
        return True


class TableView(QTableView):
    typed = Signal(int, int, str)  #: Row, column and the text.
    row_clicked = Signal(int)
    cell_clicked = Signal(int, int)

    def __init__(self, theme: Theme, name: str, most_rows: int = 8) -> None:
        super().__init__()
        self.table = ResultTable("", (), ())
        self.editable_columns: Container[int] = ()
        self.badges: Callable[[int], QIcon] | None = None  #: In place of the first column's text.
        #: Where a column holds one quantity, a tiny value among ordinary ones may read 0.00.
        self.rounds_to_zero = False
        self._theme, self._most_rows, self._decimals = theme, most_rows, 2
        self._widths: list[int] = []
        self._texts: dict[tuple[int, int], str] = {}  # Of the first cells, to see which change.
        self._model = _Model(self)
        self._header = TableHeader(theme)
        self.setHorizontalHeader(self._header)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(theme.px(22), theme.px(22)))
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.px(29))
        self.horizontalHeader().setSectionsClickable(False)
        self.clicked.connect(self._click)

    def _click(self, index: Index) -> None:
        self.row_clicked.emit(index.row())
        self.cell_clicked.emit(index.row(), index.column())

    def show_bars(self, bars: Sequence[float]) -> None:
        """In place of the last column's text."""
        if len(bars) and not isinstance(self.itemDelegate(), BarDelegate):
            self.setItemDelegate(BarDelegate(self._theme, self))
        if isinstance(delegate := self.itemDelegate(), BarDelegate):
            delegate.bars = bars
            self.viewport().update()

    def text(self, row: int, column: int) -> str:
        return self._texts.get((row, column)) or self._format(row, column)

    def title(self, column: int) -> str:
        return "" if self.badges and not column else str(translated(self.table.header[column]))

    def _format(self, row: int, column: int) -> str:
        if self.badges and not column:
            return ""
        cell = translated(self.table.rows[row][column])
        if isinstance(cell, float) and self.rounds_to_zero and self._is_ordinary(column):
            cell = round(cell, self._decimals)
        return shown(cell, self._decimals)

    def _is_ordinary(self, column: int) -> bool:
        cells = (row[column] for row in self.table.rows)
        return any(isinstance(each, float) and abs(each) >= 0.1 for each in cells)

    def show_table(self, table: ResultTable, decimals: int = 2) -> None:
        is_alike = table.header == self.table.header and len(table.rows) == len(self.table.rows)
        if not is_alike:
            self._model.beginResetModel()
        self.table, self._decimals = table, decimals
        if not is_alike:
            self._model.endResetModel()
        rows = range(min(len(table.rows), _MEASURED))
        columns = range(min(len(table.header), _MEASURED))
        before = self._texts
        self._texts = {(row, at): self._format(row, at) for row in rows for at in columns}
        if is_alike and len(self._texts) == len(table.rows) * len(table.header):
            changed = [cell for cell, text in self._texts.items() if text != before.get(cell)]
            for cell in changed:
                self.update(self._model.index(*cell))
            grown = (len(self._texts[cell]) > len(before.get(cell, "")) for cell in changed)
            if not any(grown) and sum(self._widths) <= self.width():
                return
        else:
            self.viewport().update()
        needed = self._needed_widths()
        # While the table stays the same and fits, columns only grow, so that they hold still.
        widths = list(map(max, needed, self._widths)) if is_alike else needed
        widths = needed if sum(needed) <= self.width() < sum(widths) else widths
        if widths != self._widths or not is_alike:
            self._widths = widths
            self._fit()

    def show_all_rows(self, up_to: int) -> None:
        if self._most_rows < len(self.table.rows) <= up_to:
            self._most_rows = up_to
            self._fit()

    def copy(self) -> None:
        QApplication.clipboard().setText(self.table.for_clipboard(self._decimals))

    def event(self, event: QEvent) -> bool:
        """Copy is for this table, though the window may have rows to copy."""
        is_asked = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_asked and cast(QKeyEvent, event).matches(QKeySequence.StandardKey.Copy):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == self.State.EditingState
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in ENTER and not is_editing:
            if self.currentIndex().isValid():
                self._click(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _titles(self) -> list[str]:
        return [self.title(column) for column in range(len(self.table.header))[:_MEASURED]]

    def _needed_widths(self, is_tight: bool = False) -> list[int]:
        """In a tight table the numbers decide, and the titles take two lines."""
        px, measure = self._theme.px, QFontMetrics(self._theme.font(14)).horizontalAdvance
        rows = range(min(len(self.table.rows), _MEASURED))
        widths = []
        for column, title in enumerate(self._titles()):
            longest = max((self.text(row, column) for row in rows), key=len, default="")
            of_title = min(measure(title), px(44 if is_tight else 96)) + px(12)
            of_cells = min(measure(longest.translate(_WIDE_DIGITS)), px(170)) + px(
                12 if is_tight else 16
            )
            width = max(of_cells, of_title, self._header.least_width_for(title))
            widths.append(px(32) if self.badges and not column else width)
        return widths + [px(80)] * (len(self.table.header) - len(widths))

    def _fit(self) -> None:
        px, rows = self._theme.px, len(self.table.rows)
        room = self.width() - px(10) * (rows > self._most_rows)
        widths, titles = list(self._widths), self._titles()
        if sum(widths) > room and sum(tight := self._needed_widths(is_tight=True)) <= room:
            widths = tight
        for column, title in enumerate(titles[: len(widths)]):
            lacking = self._header.width_for(title) - widths[column]
            widths[column] += max(min(lacking, room - sum(widths)), 0)
        for column, wanted in enumerate(self._widths):  # Titles that nearly fit get their room.
            if 0 < wanted - widths[column] <= min(room - sum(widths), px(20)):
                widths[column] = wanted
        spare = room - sum(widths)
        extra = max(spare, 0) // max(len(widths) - 1, 1)
        widths = [width + extra * (column > 0) for column, width in enumerate(widths)]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        head = px(8 + 16 * max(map(self._header.lines_for, titles, widths), default=1))
        policies = Qt.ScrollBarPolicy
        self.setHorizontalScrollBarPolicy(
            policies.ScrollBarAlwaysOn if spare < 0 else policies.ScrollBarAlwaysOff
        )
        self._header.setFixedHeight(head)
        self.setFixedHeight(head + min(rows, self._most_rows) * px(29) + px(10) * (spare < 0))
