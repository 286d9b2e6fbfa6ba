"""The commands on rows: find one, copy those that are selected, and select none."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from mlsteps.core.data import Table
from mlsteps.core.engine.tables.rows import StepResults, copied_rows
from mlsteps.core.text import _, counted

from ..command import Command, Key
from ..window_base import BaseWindow


class RowCommands(QObject):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session

    def commands(self) -> list[Command | None]:
        def has_table() -> bool:
            return isinstance(self._session.settled.stage.scene.data, Table)

        def has_rows() -> bool:
            return self._session.settled.stage.scene.selected is not None

        return [
            None,
            Command("find", _("&Find a row…"), self.find, ("Ctrl+F",), has_table),
            Command("copy_rows", _("&Copy the selected rows"), self.copy, (Key.Copy,), has_rows),
            Command("select_none", _("&Select no rows"), self.clear, ("Ctrl+Shift+A",), has_rows),
        ]

    def find(self) -> None:
        from .find_bar import FindBar

        page = self._window.page
        if (bar := page.findChild(FindBar)) is None:
            page.add_above_stage(bar := FindBar(self._window))
        bar.open()

    def clear(self) -> None:
        self._session.edit(self._session.settled.stage.focus, lambda scene: scene.selecting(None))

    def copy(self) -> None:
        """With the step's results, and in the order of the table if that is shown."""
        from .cells_view import CellsView

        frame, is_asking = self._session.settled.frame, self._window.quiz.is_asking
        selection, table = frame.scene.selected, frame.scene.data
        if selection is None or not isinstance(table, Table):
            return
        views = self._window.page.findChildren(CellsView)
        order = next((v.order for v in views if v.isVisible() and v.table is table), None)

        def as_text() -> str:
            rows = selection.rows if order is None else order[selection.mask[order]]
            results = () if is_asking else StepResults.of(frame).columns()
            return copied_rows([*table.columns, *results], rows)

        def put(text: str) -> None:
            QApplication.clipboard().setText(text)
            told = counted("Copied {count} row.", "Copied {count} rows.", selection.count)
            self._session.told.emit(told)

        self._window.work.start(as_text, put, _("Copying…"))
