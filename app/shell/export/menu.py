"""Export in the window: the choices, the file dialog and the clipboard."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from mlsteps.core.lessons.lesson import Entry, Lesson, title_for
from mlsteps.core.text import _

from ..command import Command, pop_up
from ..dialogs import ask_where_to_save
from ..window_base import BaseWindow


@dataclass(frozen=True)
class Choice:
    title: str
    suffix: str
    scope: str  #: "step", "run", "lesson" or "product".


_CHOICES = (
    Choice(_("This picture as PNG…"), ".png", "step"),
    Choice(_("This picture as SVG…"), ".svg", "step"),
    Choice(_("This picture as PDF…"), ".pdf", "step"),
    Choice(_("The whole run as PDF slides…"), ".pdf", "run"),
    Choice(_("The whole run as an animated GIF…"), ".gif", "run"),
    Choice(_("The whole run as a web page…"), ".html", "run"),
    Choice(_("The lesson as PDF slides…"), ".pdf", "lesson"),
    Choice(_("The lesson as an animated GIF…"), ".gif", "lesson"),
    Choice(_("The lesson as a web page…"), ".html", "lesson"),
    Choice(_("The results at this step as CSV…"), ".csv", "step"),
    Choice(_("A Python script that repeats this…"), ".py", "step"),
)


class Exports(QObject):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window = window
        self._folder = Path()

    def commands(self) -> list[Command]:
        session = self._window.session
        choices = [each for each in _CHOICES if each.scope != "lesson" or session.lesson.entries]
        if (product := session.settled.frame.extra_file()) is not None:
            choices.insert(0, Choice(f"{product.title}…", product.suffix, "product"))
        saving = [
            Command(each.scope + each.suffix, each.title, partial(self._ask, each))
            for each in choices
        ]
        return [Command("copy", _("Copy this picture"), self.copy), *saving]

    def choose(self) -> None:
        pop_up(self._window, self.commands, under=self._window.page.findChild(QWidget, "export"))

    def copy(self) -> None:
        from ..renderer import OffscreenRenderer

        window = self._window
        renderer = OffscreenRenderer(window.theme, self)
        renderer.put(window.session.settled)

        def copy_when_ready() -> None:
            if not renderer.is_ready:
                QTimer.singleShot(30, renderer, copy_when_ready)
                return
            QApplication.clipboard().setImage(renderer.grab(2.0))
            renderer.close()
            window.session.told.emit(_("The picture is on the clipboard."))

        copy_when_ready()

    def write(self, path: Path, scope: str) -> None:
        from . import writing

        window, session = self._window, self._window.session
        stage = session.settled.stage
        entry = Entry(title_for(stage), "", stage.at(0) if scope == "run" else stage)
        export = writing.Export(
            session.lesson if scope == "lesson" else Lesson(entries=(entry,)),
            path,
            window.theme,
            every_key_step=scope in ("run", "lesson"),
            product=scope == "product",
        )
        saved = _("Saved {name}.").format(name=path.name)
        writing.start(export, session.playback, window.work, lambda _none: session.told.emit(saved))

    def _ask(self, choice: Choice) -> None:
        session = self._window.session
        title = (
            session.lesson.title if choice.scope == "lesson" else title_for(session.settled.stage)
        )
        name = "-".join([*re.findall(r"\w+", title.lower())[:6], session.topic]) + choice.suffix
        kind = choice.suffix[1:].upper()
        if path := ask_where_to_save(self._window, _("Export"), self._folder / name, kind):
            self._folder = path.parent
            self.write(path, choice.scope)
