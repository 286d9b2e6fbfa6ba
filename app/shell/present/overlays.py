"""Overlays that cover a whole page: the blank screen, and the help on keys."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from mlsteps.core.text import _

from ...theme import Theme
from ..application import apply_theme
from ..widgets import column, label, row


class Overlay(QFrame):
    """Covers its parent, whatever size that takes."""

    clicked = Signal()

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        parent.installEventFilter(self)
        self.setGeometry(parent.rect())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def mousePressEvent(self, event: Any) -> None:
        self.clicked.emit()


def blank(parent: QWidget) -> Overlay:
    overlay = Overlay(parent, "blank")
    overlay.setCursor(Qt.CursorShape.BlankCursor)
    return overlay


def key_help(parent: QWidget, theme: Theme, actions: Iterable[QAction]) -> Overlay:
    overlay = Overlay(parent, "keys")
    theme = theme.scaled(min(parent.width() / 1000, parent.height() / 680) / theme.scale)
    apply_theme(overlay, theme)
    listed = [action for action in actions if action.shortcuts()]
    grid, rows = QGridLayout(), (len(listed) + 1) // 2
    grid.setHorizontalSpacing(theme.px(24))
    grid.setVerticalSpacing(theme.px(7))
    for position, action in enumerate(listed):
        side, line = divmod(position, rows)
        keys = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts())
        grid.addWidget(label(action.text().replace("&", "")), line, 2 * side)
        grid.addWidget(label("   ".join(list(keys)[:3]), "keys"), line, 2 * side + 1)
    content = column(None, label(_("Keys"), "figure"), grid, None, spacing=theme.px(10))
    overlay.setLayout(row(None, content, None))
    return overlay
