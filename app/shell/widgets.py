"""Small widgets in the product's style. A `role` selects a rule in resources/window.qss."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from mlsteps.core.text import translated

from ..plots.plain_text import as_plain_text
from .application import icon
from .fitted import FittedButton, FittedLabel

LayoutItem = QWidget | QLayout | int | None  #: An int is a gap, and None takes up the spare room.

WidgetT = TypeVar("WidgetT", bound=QWidget)

FIGURE_KEY = "figure_key"  #: The name of a Qt property.


def named(widget: WidgetT, name: str, title: str) -> WidgetT:
    """`name` is for the style sheet and for tests, and `title` is for a screen reader."""
    widget.setObjectName(name)
    widget.setAccessibleName(title)
    return widget


def sized(widget: WidgetT, name: str, title: str, width: int) -> WidgetT:
    widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    widget.setFixedWidth(width)
    return named(widget, name, title)


def restyle(*widgets: QWidget) -> None:
    """Apply the style sheet again, after a property that its rules read has changed."""
    for widget in widgets:
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def label(text: str = "", role: str = "", wrap: bool = False, name: str = "") -> QLabel:
    """Plain text, so that what a user typed shows as typed."""
    made = QLabel()
    made.setObjectName(name)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(translated(text))
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)  # A very long word must not widen the window.
    return made


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def set_text(target: QLabel, text: str) -> None:
    """Show `text`, or hide the label if there is none."""
    target.setText(translated(text))
    target.setVisible(bool(text))


def unbroken(text: str, signs: str = "=×") -> str:
    """`text`, in which no line breaks around these signs before a number: “J = 1.7 × 10⁻²²”."""
    return re.sub(f" ([{signs}]) (?=−?[0-9])", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(as_plain_text(text))
    widget.setAccessibleDescription(text)


def finish_typing(notes_too: bool = False) -> None:
    """Take the focus from a field that is being typed in, so that it commits its value."""
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit | QAbstractSpinBox) or (
        notes_too and isinstance(field, QPlainTextEdit)
    ):
        field.clearFocus()


def button(
    text: str,
    pressed: Callable[[], object],
    role: str = "",
    name: str = "",
    *,
    checkable: bool = False,
    tip: str = "",
) -> QPushButton:
    """It takes the focus by Tab but not by a click, and Enter presses it: Space is for Step."""
    made = named(FittedButton(text.replace("&", "&&")), name, text)
    made.setCheckable(checkable)
    set_tip(made, tip)
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.pressed.connect(lambda: finish_typing(notes_too=True))
    made.clicked.connect(lambda: pressed())
    return made


def relabel(target: QPushButton, text: str) -> None:
    if target.accessibleName() != text:
        target.setText(text.replace("&", "&&"))
        target.setAccessibleName(text)


def row(
    *items: LayoutItem,
    spacing: int = 8,
    margins: tuple[int, ...] = (0, 0, 0, 0),
    stretch: LayoutItem = None,
) -> QBoxLayout:
    """`stretch` is the item that grows to fill the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is stretch))
        else:
            layout.addWidget(item, int(item is stretch))
    return layout


def column(*items: LayoutItem, **options: Any) -> QBoxLayout:
    """As `row`, from top to bottom."""
    layout = row(*items, **options)
    set_direction(layout, is_across=False)
    return layout


def set_direction(layout: QBoxLayout, is_across: bool) -> None:
    ways = QBoxLayout.Direction
    layout.setDirection(ways.LeftToRight if is_across else ways.TopToBottom)


def holding(layout: QLayout, name: str = "") -> QWidget:
    widget = QWidget()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget


def discard(widget: QWidget) -> None:
    """Remove a widget. It may be the one whose event is being handled."""
    for each in (widget, *widget.findChildren(QWidget)):
        each.blockSignals(True)  # A field that loses the focus would still commit its text.
    if (focused := widget.window().focusWidget()) is not None and widget.isAncestorOf(focused):
        _pass_focus_up(widget)
    widget.hide()
    widget.setObjectName("")
    parent = widget.parentWidget()
    if parent is not None and (layout := parent.layout()) is not None:
        layout.removeWidget(widget)
    widget.move(-widget.width(), 0)  # Deleting it repaints its place, even while it is hidden.
    widget.deleteLater()


def _pass_focus_up(widget: QWidget) -> None:
    """Qt would give it to whatever was made next, such as another tab's button."""
    ancestor = widget.parentWidget()
    while ancestor is not None and ancestor.focusPolicy() == Qt.FocusPolicy.NoFocus:
        ancestor = ancestor.parentWidget()
    if ancestor is not None:
        ancestor.setFocus()


class OneLine(FittedLabel):
    """Plain text that is cut short where there is no room, and never asks for any."""

    def __init__(self, role: str = "", right: bool = False, name: str = "") -> None:
        super().__init__(role=role)
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)


class FixedSizeLabel(QWidget):
    """Holds a label whose text changes during a drag, so that the window is not laid out anew."""

    def __init__(self, held: QLabel, height: int) -> None:
        super().__init__()
        self.label = held
        held.setParent(self)
        self.setFixedHeight(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.setFixedSize(event.size())


class FoldWidget(QWidget):
    """A heading that shows or hides what is under it."""

    toggled = Signal(bool)  #: The user wants it open, or closed.

    def __init__(self, name: str, title: str, icon_size: int) -> None:
        super().__init__()
        self.name = name
        self.head = button(title, self._toggle, "fold", f"fold_{name}", checkable=True)
        self.head.setText(f" {title}")
        self.head.setIcon(icon("right"))
        self.head.setIconSize(QSize(icon_size, icon_size))
        self.content = column(margins=(0, 4, 0, 8))
        self._body = holding(self.content)
        self.setLayout(column(self.head, self._body, spacing=0))
        self._body.hide()

    def set_open(self, is_open: bool) -> None:
        self.head.setChecked(is_open)
        if is_open == self._body.isHidden():
            self.head.setIcon(icon("down" if is_open else "right"))
            self._body.setVisible(is_open)

    def _toggle(self) -> None:
        self.toggled.emit(self.head.isChecked())


def set_figure_key(widget: QWidget, key: str) -> None:
    """A right click on it then offers the topic's figures that have this key."""
    if widget.property(FIGURE_KEY) != key:
        widget.setProperty(FIGURE_KEY, key)
