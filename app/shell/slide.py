"""The stage with its caption and any open panes: what a class sees, and what is exported."""

from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from mlsteps.core.engine import StageFrames

from .application import apply_theme
from .frame_widget import Context
from .panel_host import PanelHost
from .stage import StageWidget
from .widgets import OneLine, column, holding, label, row, unbroken

_CAPTION_SIZE = 23  # As in resources/window.qss.


class Slide(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("slide")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        apply_theme(self, context.theme)
        self._theme, px = context.theme, context.theme.px
        self.stage, self.sidebar = StageWidget(context), PanelHost(context)
        self._title, self._text = OneLine(name="caption_title"), label(wrap=True, name="caption")
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._lines = 2
        self.around_stage = column(self.stage, margins=(px(10), px(12), px(14), px(4)))
        self.around_stage.setStretch(0, 1)
        self.beside_title = row(self._title, stretch=self._title)
        margins = (px(20), px(6), px(16), px(6))
        words = column(self.beside_title, self._text, spacing=px(2), margins=margins)
        self.words = holding(words, "words")
        above = row(self.around_stage, self.sidebar, spacing=0)
        self.setLayout(column(above, self.words, spacing=0, stretch=above))

    def show_stage(self, displayed: StageFrames, animation_ms: int = 0, heading: str = "") -> None:
        self.stage.show_stage(displayed, animation_ms)
        self.sidebar.show_stage(displayed)
        title, text = displayed.caption[:2]
        self._title.setText(f"{heading}  ›  {title}" if heading else title)
        self._text.setText(unbroken(text))
        self._fit()

    def resizeEvent(self, event: Any) -> None:
        self._lines = 2
        self._fit()

    def _fit(self) -> None:
        """The caption keeps its size. Its room only grows, so that the stage holds still."""
        width, share = (460, 0.44) if "arithmetic" in self.sidebar.panes else (340, 0.33)
        self.sidebar.setFixedWidth(min(self._theme.px(width), round(self.width() * share)))
        metrics = QFontMetrics(self._theme.font(_CAPTION_SIZE))
        room = QRect(0, 0, self.width() - self._theme.px(38), 0)
        needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self._text.text()).height()
        self._lines = max(self._lines, min(round(needed / metrics.lineSpacing()), 5))
        self._text.setFixedHeight(self._lines * (metrics.lineSpacing() + 1))
