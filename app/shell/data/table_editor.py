"""The table as it was read: its options, remarks, roles and cells, all of which can be changed.

Beside the stage it shows only the cells.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from mlsteps.core.data import Table, editing
from mlsteps.core.data.reading import Remark
from mlsteps.core.text import _, counted

from ..command import Command, pop_up
from ..notes import NoteBar
from ..widgets import OneLine, button, column, holding, row
from ..window_base import BaseWindow
from .cells_header import role_titles
from .cells_view import CellsView
from .draft import Draft
from .editor import DataEditor
from .reading_bar import ReadingBar
from .stage_link import StageLink

_MOST_REMARKS = 50


class TableEditor(DataEditor):
    def __init__(
        self, draft: Draft, window: BaseWindow, read_again: Callable[..., None], is_beside: bool
    ) -> None:
        super().__init__("table_editor", draft, theme := window.theme)
        self._read_again, self._is_beside = read_again, is_beside
        self._reading = ReadingBar(theme, read_again)
        self._remarks = NoteBar("remarks", theme, self._accept)
        self._notes = QScrollArea(widgetResizable=True)
        self._notes.setAccessibleName(_("Remarks"))
        self._notes.setWidget(notes := holding(column(self._remarks, None)))
        notes.setAutoFillBackground(False)
        self._summary = OneLine("muted", name="table_summary")
        self._cells = CellsView(theme, is_beside)
        self._cells.typed.connect(self._type)
        self._cells.delete_pressed.connect(self._delete_rows)
        self._cells.header.role_clicked.connect(self._offer_menu)
        self._link = StageLink(self._cells, window)
        self._link.changed.connect(self._show_status)
        self._on_selected = [
            button(_("Selected first"), self._link.show_selected_first, "link", "selected_first"),
            button(_("Copy"), lambda: window.commands.run("copy_rows"), "link", "copy_rows"),
            button(_("Delete rows"), self._delete_rows, "link", "delete_rows"),
        ]
        menu = button(_("Column…"), self._offer_current_menu, "link", "column_role")
        reading = holding(column(self._reading, self._notes, spacing=theme.px(8)))
        links = row(*self._on_selected, menu, spacing=theme.px(14))
        if is_beside:
            self.lay_out({"table": _("Enlarge")}, reading, self._cells, stretch=self._cells)
            self.top.insertLayout(0, links)
            self._summary.setParent(reading)
            for each in (reading, self._undo, self._redo, self._on_selected[-1]):
                each.hide()
        else:
            others = {"beside": _("Beside the stage"), "points": _("Edit points")}
            line = row(self._summary, links, stretch=self._summary)
            self.lay_out(others, reading, line, self._cells, stretch=self._cells)
        self.setFocusProxy(self._cells)

    def show_table(self, table: Table) -> None:
        if not self._is_beside:
            self._reading.show_reading(table.reading)
        if table is not self._cells.table:
            remarks = sorted(table.reading.remarks, key=lambda each: each.routine)[:_MOST_REMARKS]
            self._remarks.show_notes(remarks)
            self._notes.setVisible(bool(remarks))
            self._fit_notes()
            self._cells.show_table(table)
            self._summary.setText(table.summary())
        if not table.columns:
            self._summary.setText(self.draft.refusal)
        if self._is_beside:  # The panel names the data.
            self._title.clear()
        self._link.refresh()

    def _show_status(self) -> None:
        selected = (
            0 if self._cells.selected is None else int(np.count_nonzero(self._cells.selected))
        )
        for link in self._on_selected:
            link.setEnabled(selected > 0)
        if selected:
            self.tell(counted("{count} row is selected.", "{count} rows are selected.", selected))
        elif self._is_beside:
            self.tell(_("Select rows here, or hold Shift and drag around points"))
        else:
            self.tell(_("Type into a cell to change it · click a column's name to sort"))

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
        name = self._cells.header.columns[position].name
        self.draft.edit(lambda table: editing.with_cell(table, at, name, text))

    def _delete_rows(self) -> None:
        if (selected := self._cells.selected) is not None:
            self.draft.edit(partial(editing.without_rows, rows=np.flatnonzero(selected)))

    def _offer_current_menu(self) -> None:
        if self._cells.table.columns:
            self._offer_menu(max(self._cells.currentIndex().column(), 0))

    def _offer_menu(self, position: int) -> None:
        """All that the head of a column does, so that the keyboard can do it too."""
        header, link = self._cells.header, self._link
        chosen = header.columns[position]
        entries: list[Command | None] = []

        def offer(title: str, run: Callable[[], object], is_checked: bool) -> None:
            entries.append(Command("column", title, run, checked=lambda: is_checked))

        if chosen not in header.results:
            for role, title in role_titles().items():
                offer(title, partial(self._read_again, {chosen.name: role}), role == chosen.role)
            entries.append(None)
            if chosen.name in header.in_use:
                offer(_("In use"), partial(link.toggle_use, position), header.in_use[chosen.name])
        now = header.sorting.descending if header.sorting and header.is_sorted_by(chosen) else None
        for way, title in ((False, _("Sort ascending")), (True, _("Sort descending"))):
            offer(title, partial(link.sort, position, None if way == now else way), way == now)
        corner = QPoint(header.sectionViewportPosition(position), header.height())
        pop_up(self, entries, header.mapToGlobal(corner))
