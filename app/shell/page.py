"""The window's content, in one theme. A change of theme builds a new page."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mlsteps.core import topics
from mlsteps.core.language import _
from mlsteps.core.playback import Showing

from .activity import Activity
from .banner import Banner
from .caption import CaptionBar
from .navigation import Pills, Tabs
from .own_data import OwnData
from .part import Context
from .player import Player
from .session import Session
from .sidebar import Sidebar
from .stage import StageWidget
from .transport import Transport
from .widgets import button, column, discard, holding, row


class Page(QWidget):
    tab_chosen = Signal(str)

    def __init__(
        self, session: Session, player: Player, own_data: OwnData, context: Context
    ) -> None:
        super().__init__()
        self._session, self._player = session, player
        self._setup: object = None
        theme, px = context.theme, context.theme.px
        self._tabs, self._pills = Tabs(theme), Pills(theme)
        self._activity = Activity(context.work, theme)
        self._caption = CaptionBar(theme)
        self.banner = Banner(theme)
        self.stage = StageWidget(context)
        self.sidebar = Sidebar(session, own_data, context)

        open_data = button(_("Open data…"), own_data.choose, name="open")
        header = row(self._tabs, None, open_data, margins=(px(24), 0, px(16), 1))
        above = row(self._pills, self._activity, margins=(px(12), 0, 0, 0))
        above.setStretch(1, 1)
        margins = (px(12), px(10), px(22), px(8))
        left = column(above, self.banner, self.stage, spacing=px(8), margins=margins)
        left.setStretchFactor(self.stage, 1)
        self._left = left
        self._cover: QWidget | None = None
        middle = row(left, self.sidebar, spacing=0)
        transport = Transport(session, player, theme)
        footer = column(
            self._caption, transport, spacing=px(6), margins=(px(28), px(8), px(16), px(16))
        )
        layout = column(holding(header, "header"), middle, holding(footer, "footer"), spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        self._tabs.chosen.connect(self.tab_chosen)
        self._pills.chosen.connect(session.switch)
        self.stage.edited.connect(session.edit)
        self.stage.previewed.connect(session.preview)
        session.shown.connect(self._show)
        session.failed.connect(self.banner.tell)
        context.work.failed.connect(self.banner.tell)
        self._show(session.showing, False)

    def cover(self, widget: QWidget | None) -> None:
        """Show `widget` in place of the stage, or with None the stage again."""
        if self._cover is not None:
            discard(self._cover)
        self._cover = widget
        self.stage.setVisible(widget is None)
        if widget is not None:
            self._left.addWidget(widget, 1)

    def retire(self) -> None:
        """Stop following the session, before being deleted."""
        self._session.shown.disconnect(self._show)
        self.stage.stop_analyses()
        if self.sidebar.panel is not None:
            self.sidebar.panel.stop_analyses()

    def resizeEvent(self, event: Any) -> None:
        self.sidebar.fit_width(self.width())

    def _show(self, showing: Showing, animate: bool) -> None:
        if not showing.live:
            topic = topics.find(self._session.topic)
            self._tabs.show_topic(topic)
            self._pills.show_topic(topic)
            self.sidebar.fit_width(self.width())
            if showing.stage.setup != self._setup:
                self._setup = showing.stage.setup
                self.banner.hide()
        self.stage.show_stage(showing, self._player.animation_ms if animate else 0)
        self.sidebar.show_stage(showing)
        self._caption.show_caption(showing.frame.caption, announce=not showing.live)
        self._activity.show_hint(self.stage.view.hint())
