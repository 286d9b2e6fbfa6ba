"""The stage with its caption and any open panes: what a class sees, and what is exported."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QPushButton, QScrollBar, QWidget

from mlsteps.core.engine import Look, Stage, StageFrames

from ..theme import BOLD, REGULAR
from .application import apply_theme
from .frame_widget import Context
from .panel_host import PanelHost
from .panel_items import with_fold
from .stage import StageWidget
from .widgets import column, discard, holding, label, row, unbroken

_CAPTION_SIZE = 23  # As in resources/window.qss.


def panes_of(look: Look) -> set[str]:
    """The window's Explanation tab counts as an open pane."""
    return {*look.panes} | ({"arithmetic"} & {*look.folds})


def with_explanation(stage: Stage) -> Stage:
    return stage.with_each(partial(with_fold, "arithmetic", True))


class Slide(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("slide")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        apply_theme(self, context.theme)
        self.is_explained = False  #: Whether to show the explanation, whatever the look says.
        self._theme, px = context.theme, context.theme.px
        self.stage, self.sidebar = StageWidget(context), PanelHost(context)
        self._title = label(wrap=True, name="caption_title")
        self._text = label(wrap=True, name="caption")
        self._lines = 2
        self.around_stage = column(self.stage, margins=(px(10), px(12), px(14), px(4)))
        self.around_stage.setStretch(0, 1)
        margins = (px(20), px(4), px(16), px(4))
        words = row(self._title, self._text, spacing=px(16), margins=margins, stretch=self._text)
        self.words = holding(words, "words")
        self._above = row(self.around_stage, self.sidebar, spacing=0)
        self.setLayout(column(self._above, self.words, spacing=0, stretch=self._above))

    def show_stage(self, displayed: StageFrames, animation_ms: int = 0, heading: str = "") -> None:
        self.stage.show_stage(displayed, animation_ms)
        self.show_panes(displayed)
        title, text = displayed.caption[:2]
        self._title.setText(f"{heading}  ›  {title}" if heading else title)
        self._text.setText(unbroken(text))
        self._fit()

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
        for widget in (*self.stage.findChildren(QWidget), *self.sidebar.findChildren(QWidget)):
            if isinstance(widget, QPushButton):
                if widget.property("role") not in ("topic", "fold"):  # These two are titles.
                    yield widget
            elif isinstance(widget, QScrollBar) or widget.objectName() == "tools":
                yield widget

    def resizeEvent(self, event: Any) -> None:
        self._lines = 2
        self._fit()

    def _fit(self) -> None:
        """The caption keeps its size. Its room only grows, so that the stage holds still."""
        px = self._theme.px
        width, share = (460, 0.44) if "arithmetic" in self.sidebar.panes else (340, 0.33)
        self.sidebar.setFixedWidth(min(px(width), round(self.width() * share)))
        bold, plain = (QFontMetrics(self._theme.font(_CAPTION_SIZE, w)) for w in (BOLD, REGULAR))
        title_width = min(bold.horizontalAdvance(self._title.text()) + px(4), self.width() // 3)
        self._title.setFixedWidth(title_width)
        needed = max(
            _lines_of(self._title, bold, title_width),
            _lines_of(self._text, plain, self.width() - title_width - px(54)),
        )
        self._lines = max(self._lines, min(needed, 6))
        self.words.setFixedHeight(self._lines * (plain.lineSpacing() + 1) + px(9))


def _lines_of(words: QLabel, metrics: QFontMetrics, width: int) -> int:
    box = metrics.boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, words.text())
    return round(box.height() / metrics.lineSpacing())
