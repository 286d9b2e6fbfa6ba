"""The table as it was read: its options, remarks, roles and cells, all of which can be changed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QScrollArea

from mlsteps.core.data import Table, editing
from mlsteps.core.data.reading import Remark
from mlsteps.core.text import _

from ...theme import Theme
from ..widgets import OneLine, button, column, holding, row
from .cells_view import ROLES, CellsView
from .draft import Draft
from .editor import DataEditor
from .reading_bar import ReadingBar
from .remarks import Remarks

_MOST_REMARKS = 50


class TableEditor(DataEditor):
    def __init__(self, draft: Draft, theme: Theme, read_again: Callable[..., None]) -> None:
        super().__init__("table_editor", draft, theme)
        self._read_again = read_again
        self._reading = ReadingBar(theme, read_again)
        self._remarks = Remarks(theme, self._accept, narrow=False)
        self._notes = QScrollArea(widgetResizable=True)
        self._notes.setAccessibleName(_("Remarks"))
        self._notes.setWidget(notes := holding(column(self._remarks, None)))
        notes.setAutoFillBackground(False)
        self._summary = OneLine("muted", name="table_summary")
        self._cells = CellsView(theme)
        self._cells.typed.connect(self._type)
        self._cells.delete_pressed.connect(self._delete_rows)
        self._cells.horizontalHeader().sectionClicked.connect(self._offer_roles)
        self._menu = QMenu(self)
        self._menu.setObjectName("roles")
        role = button(_("Column's role…"), self._offer_current_roles, "link", "column_role")
        delete = button(_("Delete rows"), self._delete_rows, "link", "delete_rows")
        above = row(self._summary, role, delete, spacing=theme.px(16), stretch=self._summary)
        parts = (self._reading, self._notes, above, self._cells)
        self.lay_out("points", _("Edit points"), *parts, stretch=self._cells)
        self.setFocusProxy(self._cells)

    def show_table(self, table: Table) -> None:
        self.tell(_("Type into a cell to change it · click a column's name to change its role"))
        self._reading.show_reading(table.reading)
        if table is not self._cells.table:
            remarks = sorted(table.reading.remarks, key=lambda each: each.routine)[:_MOST_REMARKS]
            self._remarks.show_remarks(remarks)
            self._notes.setVisible(bool(remarks))
            self._fit_notes()
            self._cells.show_table(table)
        self._summary.setText(table.summary() if table.columns else self.draft.refusal)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_notes()

    def _fit_notes(self) -> None:
        """As high as their wrapped lines, unless that would crowd out the cells."""
        needed = self._remarks.height_at(self.width() - self.theme.px(24))
        self._notes.setFixedHeight(min(needed, max(self.height() // 5, self.theme.px(46))))

    def _accept(self, remark: Remark) -> None:
        self._read_again(remark.roles, **remark.options)

    def _type(self, at: int, position: int, text: str) -> None:
        name = self._cells.table.columns[position].name
        self.draft.edit(lambda table: editing.with_cell(table, at, name, text))

    def _delete_rows(self) -> None:
        rows = np.zeros(self._cells.table.rows, dtype=bool)
        for span in self._cells.selected_rows():
            rows[span.start : span.stop] = True
        if rows.any():
            self.draft.edit(partial(editing.without_rows, rows=np.flatnonzero(rows)))

    def _offer_current_roles(self) -> None:
        if self._cells.table.columns:
            self._offer_roles(max(self._cells.currentIndex().column(), 0))

    def _offer_roles(self, position: int) -> None:
        chosen, header = self._cells.table.columns[position], self._cells.horizontalHeader()
        self._menu.clear()
        for role, title in ROLES.items():
            action: Any = self._menu.addAction(
                title, partial(self._read_again, {chosen.name: role})
            )
            action.setCheckable(True)
            action.setChecked(role == chosen.role)
        corner = QPoint(header.sectionViewportPosition(position), header.height())
        self._menu.popup(header.mapToGlobal(corner))
