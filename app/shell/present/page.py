"""The page that a class sees: the stage and the caption, with buttons once the mouse moves."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from mlsteps.core.engine import StageFrames

from ..application import apply_theme
from ..caption import announce
from ..frame_widget import Context
from ..page_base import BasePage, Controls
from ..slide import Slide
from ..transport import Transport
from ..widgets import column, row
from .auto_hide import AutoHide


class PresentPage(BasePage):
    def __init__(self, controls: Controls, context: Context, is_only_page: bool) -> None:
        super().__init__(controls, context)
        self.setObjectName("slide_page")
        apply_theme(self, context.theme)
        self._slide = Slide(context)
        self.stage, self.sidebar = self._slide.stage, self._slide.sidebar
        self._around_stage = self._slide.around_stage
        self._around_stage.insertWidget(0, self.banner)
        self.setLayout(column(self._slide, self._quiz_bar, spacing=0, stretch=self._slide))
        self._card = QFrame(self._slide)
        self._card.setProperty("role", "card")
        transport = Transport(controls, context.theme, slim=True)
        self._card.setLayout(row(transport, margins=(context.theme.px(8),) * 4))
        self._auto_hide = AutoHide(self, self._buttons)
        for widget in (self.stage, self._card):
            widget.installEventFilter(self)
        context.work.changed.connect(self._auto_hide.refresh)
        self._connect(shows_errors=is_only_page)

    def retire(self) -> None:
        super().retire()
        self._auto_hide.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The transport lies over the bottom of the stage, so it takes no room."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.LayoutRequest):
            place = QRect(QPoint(), self._card.sizeHint())
            place.moveCenter(self.stage.geometry().center())
            place.moveBottom(self.stage.geometry().bottom())
            place.moveLeft(max(place.left(), 0))
            self._card.setGeometry(place)
        return False

    def _follow_quiz(self) -> None:
        """The question stands in place of the caption, so that the stage holds still."""
        self._slide.words.setVisible(self._controls.quiz.question is None)
        self._quiz_bar.setMinimumHeight(self._slide.words.minimumHeight())
        super()._follow_quiz()

    def _buttons(self) -> list[QWidget]:
        """A toolbar with a field stays, since the class must read what is typed there."""
        return [self._card, *(c for c in self._slide.controls() if not c.findChild(QLineEdit))]

    def _show(self, displayed: StageFrames, animation_ms: int) -> None:
        self._slide.show_stage(displayed, animation_ms)
        if not displayed.live:
            self._auto_hide.refresh()
            announce(self, str(displayed.caption))
