"""The stage with its caption and any open panes: what a class sees, and what is exported."""

import re
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QProgressBar, QPushButton, QScrollBar, QWidget

from mlsteps.core.engine import Look, StageFrames
from mlsteps.core.engine.slides import fills_screen
from mlsteps.core.text import _, count

from ..theme import BOLD, REGULAR
from .application import apply_theme
from .frame_widget import Context
from .panel_host import PanelHost
from .quiz.bar import QuizBar
from .quiz.quiz import OpenQuestion
from .stage import StageWidget
from .widgets import OneLine, column, discard, holding, label, named, row, unbroken

_FEWEST_LINES = 2
_CAPTION_SIZE = 23  # As in resources/window.qss.


def panes_of(look: Look) -> set[str]:
    """The window's Explanation tab counts as an open pane."""
    return {*look.panes} | ({"arithmetic"} & {*look.folds})


class EntryTitle(OneLine):
    """Rather than be cut short, it takes smaller type and a second line."""

    _covered_from: int | None = None

    def keep_left_of(self, x: int | None) -> None:
        self._covered_from = x
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room, font, text = self.contentsRect(), self.font(), " ".join(self.text().split())
        if self._covered_from is not None:
            room.setRight(min(room.right(), self._covered_from - self.x()))
        flags, smallest = self.alignment() | Qt.TextFlag.TextWordWrap, 0.5 * font.pixelSize()
        while QFontMetrics(font).boundingRect(room, flags, text).height() > room.height():
            if font.pixelSize() <= smallest:
                right = Qt.TextElideMode.ElideRight
                text = QFontMetrics(font).elidedText(text, right, round(1.8 * room.width()))
                break
            font.setPixelSize(font.pixelSize() - 1)
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(room, flags, text)


class AudienceView(QWidget):
    def __init__(self, context: Context, quiz_bar: QuizBar | None = None) -> None:
        """Without the `quiz_bar` of a live quiz, it shows a lesson's questions by itself."""
        super().__init__()
        self.setObjectName("audience")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        apply_theme(self, context.theme)
        self.is_explained = False  #: Whether to show the explanation, whatever the look says.
        self._theme, px = context.theme, context.theme.px
        self.stage, self.sidebar = StageWidget(context), PanelHost(context)
        self._title = label(wrap=True, name="caption_title")
        self._text = label(wrap=True, name="caption")
        self._lines = _FEWEST_LINES
        self.around_stage = column(self.stage)
        self.around_stage.setStretch(0, 1)
        margins = (px(20), px(4), px(16), px(4))
        words = row(self._title, self._text, spacing=px(16), margins=margins, stretch=self._text)
        self._caption = holding(words, "words")
        self._question, self._is_live = OpenQuestion(self), quiz_bar is not None
        self._quiz_bar = quiz_bar or QuizBar(
            self._question, context.theme, lambda: self.stage.view.main_plane()
        )
        self.words = holding(column(self._caption, self._quiz_bar, spacing=0))
        self.heading = EntryTitle(name="entry_title")
        self.heading.setMinimumHeight(px(46))
        self._position = label(role="hint", name="entry_position")
        margins = (px(24), px(8), px(24), px(2))
        self.header = holding(
            row(self.heading, self._position, margins=margins, stretch=self.heading)
        )
        self._progress = named(QProgressBar(textVisible=False), "lesson_progress", _("Lesson"))
        self._above = row(self.around_stage, self.sidebar, spacing=0)
        parts = (self.header, self._above, self.words, self._progress)
        self.setLayout(column(*parts, spacing=0, stretch=self._above))

    def show_stage(self, displayed: StageFrames, animation_ms: int = 0) -> None:
        self._show_heading(displayed)
        self.stage.show_stage(displayed, animation_ms)
        self.show_panes(displayed)
        title, text = displayed.caption[:2]
        self._title.setText(title)
        self._text.setText(unbroken(text))
        if not self._is_live:
            self._question.show_saved(displayed)
            self._quiz_bar.refresh()
        self._fit()
        self.choose_words()

    def choose_words(self) -> None:
        """A question stands in place of the caption, so that the stage holds still."""
        has_caption = bool(self._title.text() or self._text.text())
        self._caption.setVisible(has_caption and self._quiz_bar.isHidden())
        self._quiz_bar.setMinimumHeight(self._caption.minimumHeight())

    def _show_heading(self, displayed: StageFrames) -> None:
        px, is_full = self._theme.px, fills_screen(displayed.stage)
        margins = (0, 0, 0, 0) if is_full else (px(10), px(8), px(14), px(4))
        self.around_stage.setContentsMargins(*margins)
        heading = None if is_full else displayed.heading
        for part in (self.header, self._progress):
            part.setVisible(heading is not None)
        if heading is not None:
            position = _("{number} / {count}")
            position = position.format(number=count(heading.number), count=count(heading.total))
            self.heading.setText(heading.title)
            if position != self._position.text():
                self._lines = _FEWEST_LINES
                self._position.setText(position)
                self._progress.setUpdatesEnabled(False)  # It would paint the half-drawn window.
                self._progress.setRange(0, heading.total)
                self._progress.setValue(heading.number)
                self._progress.setUpdatesEnabled(True)

    def show_panes(self, displayed: StageFrames) -> None:
        panes = panes_of(displayed.frame.look) | ({"arithmetic"} if self.is_explained else set())
        self.sidebar.panes = panes
        self.sidebar.show_stage(displayed)

    def replace_sidebar(self, context: Context) -> None:
        """By an empty one in another scale."""
        old, self.sidebar = self.sidebar, PanelHost(context)
        apply_theme(self.sidebar, context.theme)
        self.sidebar.setFixedWidth(old.width())
        self._above.replaceWidget(old, self.sidebar)
        old.stop_analyses()
        discard(old)

    def controls(self) -> Iterator[QWidget]:
        """The buttons, toolbars and scroll bars, which are of no use to those who only watch."""
        if not self._is_live:
            yield from self._quiz_bar.findChildren(QLineEdit)
        for part in (self.stage, self.sidebar):
            for each in part.findChildren(QPushButton):
                if each.property("role") not in ("topic", "fold"):  # These two are titles.
                    yield each
            yield from (*part.findChildren(QScrollBar), *part.findChildren(QWidget, "tools"))

    def resizeEvent(self, event: Any) -> None:
        self._lines = _FEWEST_LINES
        self._fit()

    def _fit(self) -> None:
        """The caption keeps its size. Its room only grows, so that the stage holds still."""
        px = self._theme.px
        width, share = (460, 0.44) if "arithmetic" in self.sidebar.panes else (340, 0.33)
        self.sidebar.setFixedWidth(min(px(width), round(self.width() * share)))
        bold, plain = (QFontMetrics(self._theme.font(_CAPTION_SIZE, w)) for w in (BOLD, REGULAR))
        title_width = min(bold.horizontalAdvance(self._title.text()) + px(4), self.width() // 3)
        if title_width == self.width() // 3:  # It wraps, but not inside “Step 2”.
            self._title.setText(re.sub(r"(?<=\w) (?=\d)", "\N{NO-BREAK SPACE}", self._title.text()))
        self._title.setFixedWidth(title_width)
        needed = max(
            _lines_of(self._title, bold, title_width),
            _lines_of(self._text, plain, self.width() - title_width - px(54)),
        )
        self._lines = max(self._lines, min(needed, 6))
        self._caption.setFixedHeight(self._lines * (plain.lineSpacing() + 1) + px(9))


def _lines_of(words: QLabel, metrics: QFontMetrics, width: int) -> int:
    box = metrics.boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, words.text())
    return round(box.height() / metrics.lineSpacing())
