"""The notes of the scene in focus, above the stage."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mlsteps.core.text import Note

from ..theme import Theme
from .widgets import button, column, discard, holding, label, row


class NoteBar(QWidget):
    accepted = Signal(object)  #: The Note whose offer was clicked.

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("notes")
        self._theme, self._layout = theme, column()
        self._notes: Sequence[Note] = ()
        self._content = QWidget(self)
        self.setLayout(self._layout)
        self.hide()

    def show_notes(self, notes: Sequence[Note]) -> None:
        if notes == self._notes:
            return
        self._notes, lines = notes, []
        for note in notes:
            text = label(note.text, "muted", wrap=True)
            lines.append(line := row(text, margins=(self._theme.px(12), 0, 0, 0), stretch=text))
            if note.offer:
                accept = partial(self.accepted.emit, note)
                line.addWidget(button(note.offer, accept, "small", "offer"))
        discard(self._content)
        self._content = holding(column(*lines, spacing=2))
        self._layout.addWidget(self._content)
        self.setVisible(bool(notes))
