"""Sentences that may each have a one-click offer: a scene's notes, or the remarks on a file."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QWidget

from mlsteps.core.data.reading import Remark
from mlsteps.core.text import Note

from ..theme import Theme
from .widgets import button, column, discard, holding, label, row


class NoteBar(QWidget):
    def __init__(
        self, name: str, theme: Theme, accept: Callable[[Any], None], narrow: bool = False
    ) -> None:
        """`accept` gets the one whose offer was clicked. If `narrow`, an offer has its own line."""
        super().__init__()
        self.setObjectName(name)
        self._theme, self._accept, self._narrow = theme, accept, narrow
        self._notes: Sequence[Note | Remark] = ()
        self._lines = QWidget()
        self._layout = column(self._lines)
        self.setLayout(self._layout)
        self.hide()

    def height_at(self, width: int) -> int:
        return max(self._lines.heightForWidth(width), 0)

    def show_notes(self, notes: Sequence[Note | Remark]) -> None:
        if notes == self._notes:
            return
        self._notes = notes
        discard(self._lines)
        self._lines = holding(column(*map(self._line, notes), spacing=self._theme.px(3)))
        self._layout.addWidget(self._lines)
        self.setVisible(bool(notes))

    def _line(self, note: Note | Remark) -> QBoxLayout:
        text = label(note.text, "muted", wrap=True)
        if isinstance(note, Remark) and not (note.routine or note.roles):
            text.setStyleSheet(f"color: {self._theme.warning}")
        line = column(text, spacing=0) if self._narrow else row(text, stretch=text)
        if note.offer:
            role, name = ("link", "reread") if isinstance(note, Remark) else ("small", "offer")
            line.addWidget(button(note.offer, partial(self._accept, note), role, name))
        return line
