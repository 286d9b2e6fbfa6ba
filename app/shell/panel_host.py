"""The panel of the scene in focus, in a scrolling column."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from mlsteps.core.engine import StageFrames, compare
from mlsteps.core.engine.scene import Stage
from mlsteps.core.engine.slides import is_slide
from mlsteps.core.text import _

from .frame_widget import Context
from .ink.explanation import ExplanationInk
from .ink.state import Ink
from .panel import PanelWidget
from .view_types import view_type
from .widgets import column, discard, holding, label, named, set_text
from .work import timer


class PanelHost(QScrollArea):
    edited = Signal(int, object, Stage)  #: A scene's position, the Change, and the stage in view.
    previewed = Signal(int, object, Stage)
    _seen: Stage  # The one that the panel is about.

    def __init__(self, context: Context, top: QWidget | None = None) -> None:
        """Without a `top` it is for presenting, and hides itself while it has no `panes`."""
        super().__init__()
        named(self, "panel_host" if top else "sidebar", _("Panel"))
        self.setWidgetResizable(True)
        # A scroll bar that came and went would shift every control. Disabled, it is transparent.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(self._show_bar)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.panel: PanelWidget[Any] | None = None
        self.ink: Ink | None = None  #: Without it, only the ink that the scenes keep is shown.
        self._context, self._has_panes = context, top is None
        self._topic = ""
        self.panes: Collection[str] = ()
        self._ready: dict[str, PanelWidget[Any]] = {}
        self._example: object = None
        self._opened: QWidget | None = None
        self._revealing = timer(self, 60, self._reveal)
        px = context.theme.px
        self._name = label(role="title", wrap=True, name="scene_name")
        above = [self._name] if top is None else [top, self._name]
        self._layout = column(
            *above, None, spacing=px(16), margins=(px(20), px(12), px(10), px(12))
        )
        self._page = holding(self._layout, "sidebar_page")
        self.setWidget(self._page)

    def get_ready(self, displayed: StageFrames) -> None:
        """Make the panel of a topic that is about to be shown, and keep it hidden."""
        self._drop_ready()
        if self.isVisible():
            topic = displayed.frame.scene.topic
            panel = self._ready[topic] = self._new_panel(topic)
            panel.show_frame(displayed.frame)
            panel.ensurePolished()

    def show_stage(self, displayed: StageFrames) -> None:
        frame = displayed.frame
        if self._has_panes:
            is_open = bool(self.panes) and not is_slide(displayed.stage)
            self.setVisible(is_open and not displayed.instead)
            if not is_open:
                self.stop_analyses()
                return
        if frame.scene.topic != self._topic or self.panel is None:
            if self.panel is not None:
                self.stop_analyses()
                discard(self.panel)
            self._topic = frame.scene.topic
            self.panel = self._ready.pop(self._topic, None) or self._new_panel(self._topic)
        self._seen = displayed.stage
        self._drop_ready()
        self.panel.panes, self.panel.is_asking = self.panes, displayed.is_asking
        if not displayed.live:
            set_text(self._name, compare.titles(displayed.stage)[displayed.stage.focus])
        self.panel.show_frame(frame)
        self.panel.setVisible(not displayed.instead)
        if (sheet := self.panel.explanation.findChild(ExplanationInk)) is not None:
            sheet.show_scenes([(self, each.look) for each in displayed.frames])
        if (example := (self._topic, displayed.stage.example)) != self._example:
            self._example, self._opened = example, None
            self.verticalScrollBar().setValue(0)
        if self._opened is not None:
            self._revealing.start()

    def show_pane(self, pane: str, redraws: bool = True) -> None:
        self.panes = (pane,)
        self.verticalScrollBar().setValue(0)
        if redraws and self.panel is not None:
            self.panel.panes = self.panes
            self.panel.show_frame(self.panel.frame)

    def stop_analyses(self) -> None:
        if self.panel is not None:
            self.panel.stop_analyses()

    def viewportEvent(self, event: Any) -> bool:
        if event.type() == event.Type.Resize:  # What is too wide is squeezed, not cut off.
            self._page.setMaximumWidth(event.size().width())
        return super().viewportEvent(event)

    def _new_panel(self, topic: str) -> PanelWidget[Any]:
        panel = view_type(topic).panel_type(self._context)
        panel.explanation.tools.setHidden(self._has_panes)
        panel.has_tools = not self._has_panes
        panel.hide()
        sheet = ExplanationInk(self._context.theme, panel.explanation)
        if self.ink is not None:
            sheet.follow(self.ink)
        panel.edited.connect(lambda change: self.edited.emit(self._seen.focus, change, self._seen))
        panel.previewed.connect(
            lambda change: self.previewed.emit(self._seen.focus, change, self._seen)
        )
        panel.fold_opened.connect(self._note_opened)
        self._layout.insertWidget(self._layout.count() - 1, panel)
        return panel

    def _drop_ready(self) -> None:
        while self._ready:
            discard(self._ready.popitem()[1])

    def _show_bar(self, _least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > 0)

    def _note_opened(self, fold: QWidget) -> None:
        self._opened = fold

    def _reveal(self) -> None:
        """Scroll as little as shows the fold that was just opened, or else its top."""
        fold, self._opened = self._opened, None
        if fold is not None:
            top, bar = fold.mapTo(self._page, QPoint()).y(), self.verticalScrollBar()
            bar.setValue(min(max(bar.value(), top + fold.height() - bar.pageStep()), top))
