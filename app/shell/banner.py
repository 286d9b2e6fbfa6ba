"""Trouble, told in the window."""

import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame

from mlsteps.core.text import OUT_OF_MEMORY, InputError, Note, _

from ..theme import Theme
from . import faults
from .caption import announce
from .widgets import button, label, relabel, row


class Banner(QFrame):
    accepted = Signal(Note)  #: The offer that came with an error.

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._remedy: Callable[[], object] = lambda: None
        self._answered: Callable[[], None] | None = None
        self._text = label(wrap=True)
        self._offer = button("", self._accept, "small", "accept")
        dismiss = button(_("Dismiss"), self._dismiss, "small", "dismiss")
        px = theme.px
        layout = row(self._text, self._offer, dismiss, margins=(px(14), px(8), px(8), px(8)))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def tell(self, error: BaseException) -> None:
        if isinstance(error, InputError) and error.offer is not None:
            self.offer(str(error), error.offer.offer, partial(self.accepted.emit, error.offer))
        elif isinstance(error, InputError):
            self.offer(str(error))
        elif isinstance(error, MemoryError):
            self.offer(OUT_OF_MEMORY)
        else:
            faults.log(error)
            details = "".join(traceback.format_exception(error))
            text = _("Something went wrong inside mlsteps; your scene and lesson are as they were.")
            self.offer(text, _("Copy details"), lambda: QApplication.clipboard().setText(details))

    def offer(
        self,
        text: str,
        remedy: str = "",
        act: Callable[[], object] = lambda: None,
        answered: Callable[[], None] | None = None,
    ) -> None:
        """With `answered`, it stays until one of its buttons is pressed, and then calls that."""
        self._text.setText(text)
        self._remedy, self._answered = act, answered
        relabel(self._offer, remedy)
        self._offer.setVisible(bool(remedy))
        self.show()
        announce(self._text, text)

    def expire(self) -> None:
        """The stage has moved on."""
        if self._answered is None:
            self.hide()

    def _dismiss(self) -> None:
        self.hide()
        if self._answered is not None:
            self._answered()

    def _accept(self) -> None:
        self._dismiss()
        self._remedy()
