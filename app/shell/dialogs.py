"""Asking where to save a file, and asking for a yes or a no."""

import os
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from mlsteps.core.text import _

from ..plots.plain_text import as_plain_text


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    """The answer always has the suffix of `suggested`."""
    dialog = QFileDialog(parent, title, str(suggested), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    try:
        if not dialog.exec():
            return None
        chosen = Path(dialog.selectedFiles()[0])
    finally:
        dialog.deleteLater()
    # The dialog adds no suffix to a name such as "Lecture 3.1", so it has checked another file.
    path = ending_in(suggested.suffix, chosen)
    question = _("“{name}” already exists. Replace it?").format(name=path.name)
    return (
        path if path == chosen or not os.path.lexists(path) or confirms(parent, question) else None
    )


def ending_in(suffix: str, path: Path) -> Path:
    return path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)


def confirms(parent: QWidget, question: str) -> bool:
    buttons = QMessageBox.StandardButton
    text = as_plain_text(question)  # A file's name must not be read as HTML.
    answer = QMessageBox.question(parent, "mlsteps", text, buttons.Yes | buttons.No, buttons.No)
    return answer == buttons.Yes
