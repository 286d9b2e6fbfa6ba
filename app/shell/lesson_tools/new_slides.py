"""Lesson > Add a slide, and Lesson > Insert slides."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from mlsteps.core.data import PICTURE_FILES
from mlsteps.core.engine import Stage
from mlsteps.core.engine.slides import read_slides, text_slide
from mlsteps.core.lessons.entry import Entry
from mlsteps.core.text import _

from ..dialogs import ask_for_files
from ..window_base import BaseWindow


def add_slide(window: BaseWindow) -> None:
    """With its title ready to be typed."""

    def begin_typing() -> None:
        if window.session.has_requests:
            return
        window.session.shown.disconnect(begin_typing)
        if (title := window.page.findChild(QLineEdit, "slide_title")) is not None:
            title.setFocus()
            title.selectAll()

    _insert(window, [(_("New slide"), text_slide())])
    window.session.shown.connect(begin_typing)
    begin_typing()


def choose_slides(window: BaseWindow) -> None:
    kinds = {_("PDF files and pictures"): f"*.pdf {PICTURE_FILES}"}
    if paths := ask_for_files(window, _("Insert slides"), kinds):
        insert_slides(window, paths)


def insert_slides(window: BaseWindow, paths: Sequence[Path]) -> None:
    """All of them, or none if one cannot be read."""
    reading = _("Reading {name}…").format(name=paths[0].name)
    window.work.start(partial(read_slides, paths), partial(_insert, window), reading)


def _insert(window: BaseWindow, slides: Sequence[tuple[str, Stage]]) -> None:
    window.lessons.insert([Entry(title, "", stage) for title, stage in slides])
