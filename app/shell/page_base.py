"""What the window's pages have in common, and the state that they all show."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from mlsteps.core.engine import StageFrames
from mlsteps.core.engine.tables.names import some_texts_of

from ..fonts import missing_font
from ..plots.canvas import moves_held
from .banner import Banner
from .frame_widget import Context
from .ink.state import Ink
from .panel_host import PanelHost
from .player import Player
from .quiz.bar import QuizBar
from .quiz.quiz import Quiz
from .session import Session
from .stage import StageWidget
from .widgets import discard


@dataclass(frozen=True)
class Controls:
    session: Session
    player: Player
    quiz: Quiz
    ink: Ink


class BasePage(QWidget):
    """Follows the session, in one theme. A change of theme or scale builds a new page."""

    commanded = Signal(str)  #: The name of one of the window's commands.
    stage: StageWidget
    sidebar: PanelHost
    _around_stage: QBoxLayout

    def __init__(self, controls: Controls, context: Context) -> None:
        super().__init__()
        self.setObjectName("page")
        self._controls, self._context = controls, context
        self._session = controls.session
        self._setup: object = None
        self._instead, self._is_asking = "", False
        self._cover: QWidget | None = None
        self._watches_fonts = False
        self.banner = Banner(context.theme)
        self._quiz_bar = QuizBar(controls.quiz, context.theme, lambda: self.stage.view.main_plane())

    def cover(self, widget: QWidget | None, beside: bool = False) -> None:
        """Show `widget` in place of the stage or beside it, or with None only the stage again."""
        if self._cover is not None:
            discard(self._cover)
        self._cover = widget
        self.stage.setVisible(widget is None or beside)
        if widget is not None:
            self._add_to_stage(widget)

    def add_above_stage(self, widget: QWidget) -> None:
        self._around_stage.insertWidget(self._around_stage.indexOf(self.banner) + 1, widget)

    def _add_to_stage(self, widget: QWidget) -> None:
        self._around_stage.insertWidget(self._around_stage.indexOf(self.stage), widget, 1)

    def retire(self) -> None:
        """Stop following the session, before being deleted."""
        self._session.arriving.disconnect(self._get_ready)
        self._session.shown.disconnect(self._follow)
        self._controls.quiz.changed.disconnect(self._follow_quiz)
        self.stage.stop_analyses()
        self.sidebar.stop_analyses()

    def _connect(self, shows_errors: bool = True) -> None:
        """Call it once `stage` and `sidebar` are laid out."""
        session = self._session
        for source in (self.stage, self.sidebar):
            source.edited.connect(session.edit)
            source.previewed.connect(session.preview)
        self.stage.closed.connect(session.close_scene)
        self.stage.topic_chosen.connect(session.change_topic)
        self.stage.ink.follow(self._controls.ink)
        self.sidebar.ink = self._controls.ink
        self.banner.accepted.connect(session.retry_with)
        session.arriving.connect(self._get_ready)
        session.shown.connect(self._follow)
        self._watches_fonts = shows_errors
        if shows_errors:
            session.failed.connect(self.banner.tell)
            self._context.work.failed.connect(self.banner.tell)
        self._controls.quiz.changed.connect(self._follow_quiz)
        self._follow(session.displayed, False)
        self._follow_quiz()

    def _get_ready(self, displayed: StageFrames, part: str) -> None:
        (self.stage if part == "stage" else self.sidebar).get_ready(displayed)

    def _follow(self, displayed: StageFrames, animate: bool) -> None:
        if not displayed.live and displayed.stage.setup != self._setup:
            self._setup = displayed.stage.setup
            self.banner.expire()
            if self._watches_fonts and (advice := missing_font(some_texts_of(displayed.stage))):
                self._watches_fonts = False
                self.banner.offer(advice)
        displayed = self._controls.quiz.without_answer(displayed)
        self._instead, self._is_asking = displayed.instead, displayed.is_asking
        self._show(displayed, self._controls.player.animation_ms if animate else 0)
        # Lay out what was shown or hidden now, so that everything is painted only once.
        with moves_held():
            for _depth in range(4):  # Each request may lead to one from the parent.
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            QApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)

    def _follow_quiz(self) -> None:
        displayed = self._controls.quiz.without_answer(self._session.displayed)
        if (displayed.instead, displayed.is_asking) != (self._instead, self._is_asking):
            self._follow(self._session.displayed, False)
        self._quiz_bar.refresh()

    def _show(self, displayed: StageFrames, animation_ms: int) -> None:
        raise NotImplementedError

    def minimumSizeHint(self) -> QSize:
        """However large the interface is scaled, the window need not outgrow the screen."""
        return super().minimumSizeHint().boundedTo(QSize(800, 560))
