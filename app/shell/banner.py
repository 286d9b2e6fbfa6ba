"""Trouble, told in the window."""

import logging
import traceback

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QFrame

from mlsteps.core import InputError
from mlsteps.core.language import _

from ..theme import Theme
from .widgets import button, label, row


class Banner(QFrame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._details = ""
        self._text = label(wrap=True)
        self._copy = button(_("Copy details"), self._copy_details, "small")
        dismiss = button(_("Dismiss"), self.hide, "small", "dismiss")
        px = theme.px
        layout = row(self._text, self._copy, dismiss, margins=(px(14), px(8), px(8), px(8)))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def tell(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            text, self._details = str(error), ""
        elif isinstance(error, MemoryError):
            text, self._details = _("There is not enough memory for that; try fewer rows."), ""
        else:
            logging.getLogger("mlsteps").error("Unexpected error", exc_info=error)
            text = _("Something went wrong inside mlsteps, so the stage stays as it was.")
            self._details = "".join(traceback.format_exception(error))
        self._text.setText(text)
        self._copy.setVisible(bool(self._details))
        self.show()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._text, text))

    def _copy_details(self) -> None:
        QApplication.clipboard().setText(self._details)
