"""Presenting: on the window's own screen, or on a second one while the window shows the notes."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMainWindow

from mlsteps.core.engine import Scene, Stage
from mlsteps.core.text import _

from ...theme import THEMES
from ..application import apply_theme
from ..audience_view import panes_of
from ..command import Command
from ..frame_widget import Context
from ..widgets import discard
from ..window_base import BaseWindow
from . import overlays

if TYPE_CHECKING:
    from .page import PresentPage


class Projector(QMainWindow):
    closed = Signal()
    page: "PresentPage | None" = None

    def closeEvent(self, event: Any) -> None:
        self.closed.emit()


class Presenter(QObject):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self.projector: Projector | None = None
        self._window = window
        self._screen: QScreen | None = None  # While presenting.
        self._chosen: QScreen | None = None
        self._height = 0
        self._restore: Callable[[], None] = window.showNormal
        self._overlays: dict[str, overlays.Overlay] = {}
        window.player.pressed.connect(self._close_overlays)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self.lose_screen)

    @property
    def is_presenting(self) -> bool:
        return self._screen is not None

    @property
    def can_escape(self) -> bool:
        window = self._window
        return self.is_presenting or bool(self._overlays or window.ink.tool or window.quiz.question)

    def toggle(self) -> None:
        if self.is_presenting:
            self.stop()
        else:
            self.begin()

    def begin(self) -> None:
        """On the display that was last chosen, or else on another than the window's own.

        It never stops, since a clicker's start button sends F5 and Esc in turn.
        """
        if not self.is_presenting:
            own = self._window.screen()
            others = [screen for screen in QGuiApplication.screens() if screen is not own]
            self.start(self._chosen or next(iter(others), own))

    def display_commands(self) -> list[Command]:
        text, commands = _("Display {number}: {name} ({width} × {height})"), []
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            width, height = screen.size().width(), screen.size().height()
            title = text.format(number=number, name=screen.name(), width=width, height=height)
            commands.append(Command(f"display_{number}", title, partial(self._choose, screen)))
        return commands

    def start(self, screen: QScreen) -> None:
        self.stop()
        window = self._window
        if "arithmetic" in window.page.sidebar.panes:
            window.session.change_stage(Stage.with_explanation)
        self._screen, self._height = screen, screen.size().height()
        if screen is window.screen():
            self._restore = window.showMaximized if window.isMaximized() else window.showNormal
            window.menuBar().hide()
            window.build_page()
            window.showFullScreen()
            return
        self.projector = Projector()
        self.projector.setWindowTitle(_("mlsteps: the stage"))
        self.projector.addActions(window.actions())
        self.projector.closed.connect(self.stop)
        self.rebuild_projector()
        self.projector.setScreen(screen)
        self.projector.setGeometry(screen.geometry())
        self.projector.showFullScreen()
        self._show_presenter_view(True)
        window.activateWindow()

    def stop(self) -> None:
        self._close_overlays()
        if not self.is_presenting:
            return
        self._screen = None
        if self.projector is None:
            self._window.menuBar().show()
            self._window.build_page()
            self._restore()
        else:
            self.close_projector()
            self._show_presenter_view(False)

    def close_projector(self) -> None:
        projector, self.projector = self.projector, None
        if projector is not None and projector.page is not None:
            projector.page.retire()
            discard(projector)

    def lose_screen(self, screen: QScreen) -> None:
        if screen is self._chosen:
            self._chosen = None
        if screen is self._screen:
            self.stop()

    def escape(self) -> None:
        """The first that applies: close an overlay, put the tool away, close the question, stop."""
        if self._overlays:
            self._close_overlay(list(self._overlays)[-1])
        elif self._window.ink.tool:
            self._window.ink.put_away()
        elif self._window.quiz.question is not None:
            self._window.quiz.close()
        else:
            self.stop()

    def page_for_window(self) -> "PresentPage | None":
        return self._new_page() if self.is_presenting and self.projector is None else None

    def rebuild_projector(self) -> None:
        if self.projector is not None:
            if self.projector.page is not None:
                self.projector.page.retire()
            apply_theme(self.projector, self._window.theme)
            self.projector.page = self._new_page()
            self.projector.setCentralWidget(self.projector.page)
        for overlay in self._overlays.values():
            overlay.raise_()

    def toggle_pane(self, pane: str) -> None:
        """On the stage only. The lesson's scene stays as it is, until it is updated."""
        look = self._window.session.settled.frame.look
        is_open = pane in panes_of(look)

        def toggled(scene: Scene) -> Scene:
            if not is_open:
                return scene.with_look(panes=sorted({*look.panes, pane}))
            scene = scene.with_fold(pane, False) if pane == "arithmetic" else scene
            return scene.with_look(panes=sorted(set(look.panes) - {pane}))

        self._window.session.change_stage(lambda stage: stage.with_each(toggled))

    def toggle_blank(self) -> None:
        window = self._window
        window.player.pause()
        self._toggle_overlay("blank", partial(overlays.blank, self.projector or window))
        if self.projector is not None and "blank" in self._overlays:
            text = _("The projector is blank.")
            window.page.banner.offer(text, _("Show the stage"), self._close_overlays)

    def toggle_keys(self) -> None:
        window = self._window
        self._toggle_overlay(
            "keys", partial(overlays.key_help, window, window.theme, window.actions())
        )

    def toggle_about(self) -> None:
        self._toggle_overlay("about", partial(overlays.about, self._window, self._window.theme))

    def _toggle_overlay(self, name: str, make: Callable[[], overlays.Overlay]) -> None:
        if name in self._overlays:
            self._close_overlay(name)
            return
        overlay = self._overlays[name] = make()
        overlay.clicked.connect(partial(self._close_overlay, name))
        overlay.show()
        self._window.commands.refresh()

    def _close_overlays(self) -> None:
        for name in list(self._overlays):
            self._close_overlay(name)

    def _close_overlay(self, name: str) -> None:
        discard(self._overlays.pop(name))
        if name == "blank" and self.projector is not None:
            self._window.page.banner.expire()
        self._window.commands.refresh()

    def _choose(self, screen: QScreen) -> None:
        self._chosen = screen
        self.start(screen)

    def _new_page(self) -> "PresentPage":
        from .page import PresentPage

        window = self._window
        theme = THEMES[window.theme.name].for_the_back_row(self._height)
        context = Context(theme.scaled(window.theme.scale), window.work)
        return PresentPage(window.controls, context, is_only_page=self.projector is None)

    def _show_presenter_view(self, is_shown: bool) -> None:
        lessons = self._window.lessons
        lessons.shows_next_step = is_shown
        lessons.is_shown = is_shown or bool(lessons.lesson.entries)
        lessons.changed.emit()
        self._window.commands.refresh()
