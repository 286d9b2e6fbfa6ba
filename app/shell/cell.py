"""One scene on the stage."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from mlsteps.core.engine import Frame, Scene, compare
from mlsteps.core.text import _

from ..plots.fitting import SMALLEST
from ..theme import BOLD
from .command import Command, pop_up
from .enlarged_chart import EnlargedChart
from .frame_widget import Context
from .renaming import Renamer
from .view_types import view_type
from .widgets import OneLine, button, column, discard, holding, row, set_tip

_HEADLINE_SIZE = 21  # As in resources/window.qss.


class Cell(QWidget):
    """One scene: its title and its key figure among several, and its view."""

    focused = Signal()
    closed = Signal()
    topic_chosen = Signal(str)

    def __init__(self, topic: str, context: Context, closable: bool) -> None:
        super().__init__()
        self.topic = topic
        self.view = view_type(topic)(context)
        self._title = button("", self.focused.emit, "topic", "cell_title", checkable=True)
        self._figure = OneLine("headline", name="headline")
        close = button("×", self.closed.emit, "link", "close_scene")
        close.setAccessibleName(_("Close this scene"))
        close.setFixedWidth(context.theme.px(14))
        self._title.setMinimumWidth(context.theme.px(40))
        self._is_closable = closable
        self._topics = button(_("Other topic…"), self._offer_topics, "link", "other_topic")
        set_tip(self._topics, _("Run another algorithm on this scene’s data."))
        self._first_line = row(self._title, self._figure, None, self._topics, close)
        self.renamer = Renamer(self.view, self._title, self)
        self._lines = column(self._first_line, spacing=0)
        self._is_narrow: bool | None = None
        self._heading = holding(self._lines)
        self._chart: EnlargedChart | None = None
        self._layout = column(self._heading, self.view, spacing=0, stretch=self.view)
        self.setLayout(self._layout)
        close.setVisible(closable)

    @property
    def shown(self) -> QWidget:
        return self._chart or self.view

    def show_frame(self, frame: Frame[Any, Any, Any], title: str, is_focus: bool) -> None:
        self._heading.setVisible(bool(title))
        if title:
            self._title.setAccessibleName(title)
            self._title.setChecked(is_focus)
            self._figure.setText(frame.caption.headline)
            can_change = self._is_closable and is_focus and compare.other_topics(frame.scene)
            self._topics.setVisible(bool(can_change))
            self._fit_title()
        self.view.show_frame(frame)
        self._show_chart(frame)
        if not frame.live:
            self.renamer.watch_plots()

    def _offer_topics(self) -> None:
        pop_up(self, topic_commands(self.view.frame.scene, self.topic_chosen.emit), self._topics)

    def _show_chart(self, frame: Frame[Any, Any, Any]) -> None:
        if frame.look.chart and self._chart is None:
            self._chart = EnlargedChart(self.view.context)
            self._chart.edited.connect(self.view.edited)
            self._chart.previewed.connect(self.view.previewed)
            self._layout.addWidget(self._chart, 1)
        elif not frame.look.chart and self._chart is not None:
            discard(self._chart)
            self._chart = None
        self.view.setVisible(self._chart is None)
        if self._chart is not None:
            self._chart.show_frame(frame)

    def resizeEvent(self, event: Any) -> None:
        self._fit_title()

    def _fit_title(self) -> None:
        """The headline stands beside the title or, in a narrow and tall cell, under it."""
        self._title.ensurePolished()  # Present has larger type.
        theme, metrics = self.view.theme, self._title.fontMetrics()
        is_narrow = self.width() < min(theme.px(330), self.height())
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            for line in (self._lines, self._first_line):
                line.removeWidget(self._figure)
            self._figure.setContentsMargins(theme.px(12 if is_narrow else 4), 0, 0, 0)
            (self._lines if is_narrow else self._first_line).insertWidget(1, self._figure, 1000)
        needed = QFontMetrics(theme.font(_HEADLINE_SIZE, BOLD)).horizontalAdvance
        cost = 0 if is_narrow else needed(self._figure.text())
        cost += 0 if self._topics.isHidden() else self._topics.sizeHint().width() + theme.px(8)
        room = max(self.width() - cost - theme.px(52 if is_narrow else 76), self.width() // 4)
        self._title.setMaximumWidth(room + theme.px(24))  # A longer title shrinks.
        name, cut = self._title.accessibleName(), Qt.TextElideMode.ElideRight
        title = metrics.elidedText(name, cut, int(room / SMALLEST))
        self._title.setText(title.replace("&", "&&"))


def topic_commands(scene: Scene, choose: Callable[[str], object]) -> list[Command]:
    """One for each other topic that takes the data of `scene`."""
    topics = compare.other_topics(scene)
    return [Command(each.name, each.title, partial(choose, each.name)) for each in topics]
