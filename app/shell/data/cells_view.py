"""A table's cells, however many, with each column's role under its name."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from mlsteps.core.data import Column, Table
from mlsteps.core.data.reading import Role
from mlsteps.core.text import _, editable

from ...guarding import GuardedEvents
from ...plots.plain_text import as_plain_text
from ...theme import BOLD, Theme
from ..inputs import ENTER
from ..table_view import Index
from ..widgets import named

ROLES: dict[Role, str] = {
    "feature": _("Feature"),
    "label": _("Label"),
    "id": _("ID"),
    "ignored": _("Ignored"),
}
_Data, _Align, _Flag = Qt.ItemDataRole, Qt.AlignmentFlag, Qt.ItemFlag
_INDENT = "\u2003"  # It sets a cell apart from a number that ends just left of it.
_MEASURED = 30  # Rows and columns whose text decides the widths.
_WINDOW_KEYS = (Qt.Key.Key_Escape, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _text(column: Column, row: int) -> str:
    value = column.values[row] if row < len(column.values) else None
    if value is None or value != value:
        return ""
    return editable(value) if column.is_number else str(value)


def _side(column: Column) -> Qt.AlignmentFlag:
    return (_Align.AlignRight if column.is_number else _Align.AlignLeft) | _Align.AlignVCenter


class _Model(QAbstractTableModel):
    """It has one more row than the table, to type a new one into."""

    def __init__(self, view: "CellsView") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index | None = None) -> int:
        return self._view.table.rows + bool(self._view.table.columns)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._view.table.columns)

    def data(self, index: Index, role: int = _Data.DisplayRole) -> Any:
        table, theme, row = self._view.table, self._view.theme, index.row()
        column = table.columns[index.column()]
        if role == _Data.TextAlignmentRole:
            return _side(column)
        if role == _Data.EditRole:
            return _text(column, row)
        if role == _Data.DisplayRole:
            text = _text(column, row)
            shown = text.replace("-", "−") if column.is_number else _INDENT + text
            return shown or (_("missing") if row < table.rows and column.role == "feature" else "")
        if role == _Data.ForegroundRole:
            if column.role != "feature":
                return QColor(theme.ink if column.role == "label" else theme.muted)
            return QColor(theme.ink if _text(column, row) else theme.warning)
        return None

    def headerData(
        self, at: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole
    ) -> Any:
        table = self._view.table
        if orientation == Qt.Orientation.Vertical:
            if role == _Data.TextAlignmentRole:
                return _Align.AlignRight | _Align.AlignVCenter
            number = str(at + 1) if at < table.rows else "+"
            return number + _INDENT if role == _Data.DisplayRole else None
        if at >= len(table.columns):
            return None
        name = table.columns[at].name
        if role == _Data.ToolTipRole:
            return as_plain_text(name)
        return name if role == _Data.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = _Data.EditRole) -> bool:
        if value != self.data(index, _Data.EditRole):
            self._view.typed.emit(index.row(), index.column(), str(value))
        return True


class _Header(QHeaderView):
    def __init__(self, view: "CellsView") -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._view = view
        self.setSectionsClickable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(0, self._view.theme.px(46))

    def paintSection(self, painter: QPainter, rect: QRect, at: int) -> None:
        theme, column = self._view.theme, self._view.table.columns[at]
        box = rect.adjusted(theme.px(5), theme.px(3), -theme.px(5), -rect.height() // 2)
        is_used = column.role in ("feature", "label")
        lines = (
            (column.name, theme.font(14, BOLD), theme.ink if is_used else theme.muted),
            (f"{ROLES[column.role]} ▾", theme.font(13), theme.accent if is_used else theme.muted),
        )
        for line, font, color in lines:
            text = line if column.is_number else _INDENT + line
            painter.setFont(font)
            painter.setPen(QColor(color))
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, box.width())
            painter.drawText(box, _side(column) | Qt.TextFlag.TextSingleLine, shown)
            box.translate(0, box.height())


class CellsView(GuardedEvents, QTableView):
    typed = Signal(int, int, str)  #: Row, column and the text.
    delete_pressed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self.table = theme, Table("", ())
        self._model = _Model(self)
        self.setHorizontalHeader(_Header(self))
        self.setModel(self._model)
        named(self, "cells", _("Table"))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setCornerWidget(QWidget())
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerItem)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.px(28))

    def show_table(self, table: Table) -> None:
        before, place = self.table, self.currentIndex()
        is_alike = [c.name for c in before.columns] == [c.name for c in table.columns]
        if is_alike and table.rows == before.rows:
            self.table = table
        elif is_alike and table.rows == before.rows + 1:  # A reset would lose the next keystrokes.
            self._model.beginInsertRows(self.rootIndex(), table.rows, table.rows)
            self.table = table
            self._model.endInsertRows()
        else:
            self._model.beginResetModel()
            self.table = table
            self._model.endResetModel()
            if is_alike and place.isValid():
                self.setCurrentIndex(
                    self._model.index(min(place.row(), table.rows), place.column())
                )
        if not is_alike:
            self._fit_columns()
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def selected_rows(self) -> list[range]:
        selection = self.selectionModel().selection()
        spans = (selection.at(position) for position in range(selection.count()))
        return [range(each.top(), each.bottom() + 1) for each in spans]

    def event(self, event: QEvent) -> bool:
        """Arrows and letters are for the cells here, though the window has uses for them."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_plain and event.key() not in _WINDOW_KEYS:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == self.State.EditingState
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit()
        elif event.key() in ENTER and not is_editing and self.currentIndex().isValid():
            self.edit(self.currentIndex())
        elif (
            event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() != Qt.Key.Key_A
        ):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _fit_columns(self) -> None:
        px, measure = self.theme.px, QFontMetrics(self.theme.font(14, BOLD)).horizontalAdvance
        widths = []
        for column in self.table.columns[:_MEASURED]:
            texts = [column.name, *(_text(column, row)[:60] for row in range(_MEASURED))]
            widths.append(min(max(*map(measure, texts), px(64)) + px(36), px(240)))
        # The columns of a wide table are alike, so the later ones follow the last measured.
        self.horizontalHeader().setDefaultSectionSize(max(widths[-10:], default=px(100)))
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width)
