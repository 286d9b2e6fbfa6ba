"""The right-hand side: the choice of example or data, above the topic's panel."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from mlsteps.core.language import _
from mlsteps.core.playback import Showing

from .data_picker import DataPicker
from .own_data import OwnData
from .panel import Panel
from .part import Context
from .session import Change, Session
from .stage import view_type
from .widgets import column, discard, holding

_WIDTH, _WIDE = 340, 430


class Sidebar(QScrollArea):
    def __init__(self, session: Session, own_data: OwnData, context: Context) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setAccessibleName(_("Panel"))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._session, self._context = session, context
        self._topic = ""
        self.panel: Panel[Any] | None = None
        self._picker = DataPicker(session, own_data, context)
        px = context.theme.px
        self._layout = column(
            self._picker, None, spacing=px(16), margins=(px(20), px(16), px(20), px(12))
        )
        self._page = holding(self._layout, "sidebar_page")
        self.setWidget(self._page)

    def show_stage(self, showing: Showing) -> None:
        topic = showing.frame.scene.topic
        if topic != self._topic or self.panel is None:
            self._topic, self.panel = topic, self._new_panel(topic)
        if not showing.live:
            self._picker.show_stage(showing)
        self.panel.show_frame(showing.frame)

    def fit_width(self, window_width: int) -> None:
        """Wider for the arithmetic, where the window has room."""
        is_wide = "arithmetic" in self._session.showing.frame.look.folds
        px = self._context.theme.px
        wanted = min(px(_WIDE if is_wide else _WIDTH), window_width * (0.36 if is_wide else 0.3))
        self.setFixedWidth(max(round(wanted), px(280)))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._page.setMaximumWidth(self.viewport().width())

    def _new_panel(self, topic: str) -> Panel[Any]:
        if self.panel is not None:
            self.panel.stop_analyses()
            discard(self.panel)
        panel = view_type(topic).panel_type(self._context)
        panel.edited.connect(self._edit)
        panel.previewed.connect(self._preview)
        self._layout.insertWidget(1, panel)
        panel.show()
        return panel

    def _edit(self, change: Change) -> None:
        self._session.edit(self._session.showing.stage.focus, change)

    def _preview(self, change: Change | None) -> None:
        self._session.preview(self._session.showing.stage.focus, change)
