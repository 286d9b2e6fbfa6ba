"""The main window, which owns the session and shows it on a page."""

import gc
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from mlsteps.core import topics
from mlsteps.core.lesson import is_lesson
from mlsteps.core.playback import Playback, Showing

from ..theme import LIGHT, THEMES, Theme
from . import faults
from .application import apply_theme, icon
from .classroom.lessons import Lessons
from .classroom.presenter import Presenter
from .classroom.quiz import Quiz
from .classroom.recovery import Recovery
from .command import Commands
from .commands import menus_of
from .export.menu import Exports
from .own_data import OwnData
from .page import Page
from .page_base import BasePage, Controls
from .part import Context
from .player import Player
from .preferences import preferences
from .session import Session
from .widgets import finish_typing
from .work import Work

_SCALES = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)
_open_windows: set["Window"] = set()  # A window stays open though its caller drops it.


class Window(QMainWindow):
    closed = Signal()
    page: BasePage

    def __init__(self, showing: Showing, playback: Playback) -> None:
        super().__init__()
        self.setWindowIcon(icon("mlsteps"))
        self.setAcceptDrops(True)
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize()))
        saved = preferences()
        scale = next((each for each in _SCALES if str(each) == str(saved.value("scale"))), 1.0)
        self.theme = THEMES.get(str(saved.value("theme")), LIGHT).scaled(scale)
        self._last_topics: dict[str, str] = {}

        self.work = Work(self)
        self.session = Session(showing, playback, self.work, self)
        self.own_data = OwnData(self.session, self.work, self)
        self.player = Player(self.session, self)
        self.player.animates = bool(saved.value("animate", True, bool))
        self.quiz = Quiz(self.session, self.player, self.work, self)
        self.controls = Controls(self.session, self.player, self.quiz)
        self.lessons = Lessons(self.session, self.work, self)
        self.recovery = Recovery(self.session, self.lessons, self.work, self)
        self.exports = Exports(self)
        self.presenter = Presenter(self)
        self.commands = Commands(self, menus_of(self), lambda: self.presenter.is_presenting)
        self.build_page()

        self.session.shown.connect(self._follow)
        self.quiz.changed.connect(self.commands.refresh)
        self.own_data.draft.changed.connect(self.commands.refresh)
        self.lessons.changed.connect(self._show_title)
        self._show_title()
        self._follow(showing)
        self.recovery.offer(self.page.banner)
        _open_windows.add(self)

    @property
    def is_idle(self) -> bool:
        """Whether all that was asked for is computed and drawn."""
        return self.session.is_at_rest and not self.page.stage.is_animating

    def own_the_process(self) -> None:
        """For the `mlsteps` command, where no one else's errors or garbage are about."""
        faults.send_uncaught_errors_to(self.work.failed.emit)
        gc.freeze()  # Going through all of Qt's and NumPy's objects would stall a lecture.

    def open_path(self, path: Path, **options: Any) -> None:
        if is_lesson(path):
            self.lessons.open(path)
        else:
            self.own_data.open(path, **options)

    def build_page(self) -> None:
        """Anew, for the current theme and for whether this screen presents."""
        if hasattr(self, "page"):
            self.page.retire()
        if self.session.showing.live:  # The gesture ends with the page that it was made on.
            self.session.give_up()
        apply_theme(self, self.theme)
        self.page = self.presenter.page_for_window() or Page(
            self.controls, self.own_data, self.lessons, Context(self.theme, self.work)
        )
        self.page.commanded.connect(self.commands.run)
        self.setCentralWidget(self.page)
        self.page.stage.setFocus()
        self.commands.refresh()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.build_page()
        self.presenter.rebuild_projector()

    def toggle_theme(self) -> None:
        other = THEMES["light" if self.theme.name == "dark" else "dark"]
        self.set_theme(other.scaled(self.theme.scale))
        preferences().setValue("theme", other.name)

    def change_scale(self, direction: int) -> None:
        """One size up or down, or with 0 back to the usual size."""
        further = [
            each for each in _SCALES[:: direction or 1] if (each - self.theme.scale) * direction > 0
        ]
        largest = max(min(self.width() / 680, self.height() / 500), 1)
        further = [each for each in further if direction < 0 or each <= largest]
        scale = next(iter(further), self.theme.scale) if direction else 1.0
        self.set_theme(THEMES[self.theme.name].scaled(scale))
        preferences().setValue("scale", str(scale))

    def toggle_animation(self) -> None:
        self.player.animates = not self.player.animates
        preferences().setValue("animate", self.player.animates)

    def show_tab(self, tab: str) -> None:
        first = next(topic.name for topic in topics.TOPICS if topic.tab == tab)
        self.session.switch(self._last_topics.get(tab, first))

    def wait_until_closed(self) -> None:
        loop = QEventLoop()
        self.closed.connect(loop.quit)
        if self.isVisible():
            loop.exec()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.open_path(Path(files[0]))
            event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self not in _open_windows:
            return
        finish_typing()
        if not self.lessons.may_discard():
            event.ignore()
            return
        self.player.pause()
        self.presenter.close_projector()
        self.hide()  # First, since keeping a state with large data takes a second.
        self.work.close()
        self.recovery.close()
        _open_windows.discard(self)
        self.closed.emit()

    def _show_title(self) -> None:
        title = self.session.lesson.title
        self.setWindowTitle(
            f"{title.replace('[*]', '[*][*]')}[*] – mlsteps" if title else "mlsteps[*]"
        )
        self.setWindowModified(self.lessons.is_modified)

    def _follow(self, showing: Showing) -> None:
        if not showing.live:
            self._last_topics[topics.find(self.session.topic).tab] = self.session.topic
            self.commands.refresh()
