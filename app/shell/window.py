"""The main window, which owns the session and shows it on a page."""

from pathlib import Path

from PySide6.QtCore import QEventLoop, QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from mlsteps.core import topics
from mlsteps.core.playback import Playback, Showing

from ..theme import LIGHT, THEMES, Theme
from .application import apply_theme, icon
from .commands import Commands
from .own_data import OwnData
from .page import Page
from .part import Context
from .player import Player
from .preferences import preferences
from .session import Session
from .work import Work

_open_windows: set["Window"] = set()  # A window stays open though its caller drops it.


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, showing: Showing, playback: Playback) -> None:
        super().__init__()
        self.setWindowTitle("mlsteps")
        self.setWindowIcon(icon("mlsteps"))
        self.setAcceptDrops(True)
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize()))
        self.work = Work(self)
        self.session = Session(showing, playback, self.work, self)
        self.own_data = OwnData(self.session, self.work, self)
        self.player = Player(self.session, self)
        self.player.animates = bool(preferences().value("animate", True, bool))
        self._last_topics: dict[str, str] = {}
        self._build(THEMES.get(str(preferences().value("theme")), LIGHT))
        self.commands = Commands(self)
        self.session.shown.connect(self._follow)
        self._follow(showing)
        self.session.look_ahead()
        _open_windows.add(self)

    @property
    def is_idle(self) -> bool:
        """Whether all that was asked for is computed and drawn."""
        return not self.work.jobs and not self.page.stage.is_animating

    def set_theme(self, theme: Theme) -> None:
        self.page.retire()
        self._build(theme)
        self.commands.refresh()

    def toggle_theme(self) -> None:
        self.set_theme(THEMES["light" if self.theme.name == "dark" else "dark"])
        preferences().setValue("theme", self.theme.name)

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
            self.own_data.open(Path(files[0]))
            event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        self.work.close()
        _open_windows.discard(self)
        self.closed.emit()

    def _build(self, theme: Theme) -> None:
        self.theme = theme
        apply_theme(self, theme)
        self.page = Page(self.session, self.player, self.own_data, Context(theme, self.work))
        self.page.setObjectName("page")
        self.page.tab_chosen.connect(self.show_tab)
        self.setCentralWidget(self.page)
        self.page.stage.setFocus()

    def _follow(self, showing: Showing) -> None:
        if not showing.live:
            self._last_topics[topics.find(self.session.topic).tab] = self.session.topic
            self.commands.refresh()
