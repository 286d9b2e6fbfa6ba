"""What a topic's view and its panel have in common: they draw a frame and ask for changes."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mlsteps.core import Frame
from mlsteps.core.engine import Change

from ..guarding import GuardedEvents
from ..plots.canvas import moves_held
from ..theme import Theme
from .analysis import Analysis
from .work import Work

FrameT = TypeVar("FrameT", bound=Frame[Any, Any, Any])


@dataclass(frozen=True)
class Context:
    theme: Theme
    work: Work


class FrameWidget(GuardedEvents, QWidget, Generic[FrameT]):
    edited = Signal(object)  #: With a Change to keep.
    previewed = Signal(object)  #: With a Change to show for now, or None to end the preview.

    fold_opened = Signal(QWidget)

    frame: FrameT  #: What is drawn.
    settled: FrameT  #: The last frame that was no preview: what a gesture's change applies to.

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.theme = context, context.theme
        self._analyses: list[Analysis] = []

    def show_frame(self, frame: FrameT) -> None:
        self.frame = frame
        if not frame.live or not hasattr(self, "settled"):
            self.settled = frame
        self._redraw()

    def draw(self, frame: FrameT) -> None:
        """Make the widgets show `frame`, whatever they showed before. Compute nothing slow."""

    def send(self, change: Change, finished: bool = True) -> None:
        """Ask for a new scene. `change` runs off the UI thread, and may raise InputError."""
        (self.edited if finished else self.previewed).emit(change)

    def set_settings(self, finished: bool = True, /, **changes: Any) -> None:
        self.send(lambda scene: scene.with_settings(**changes), finished)

    def set_look(self, finished: bool = True, /, **changes: Any) -> None:
        self.send(lambda scene: scene.with_look(**changes), finished)

    def analysis(self, label: str, redraws: bool = True) -> Analysis:
        """A slot for slow results. If it `redraws`, this part draws again when one is ready."""
        analysis = Analysis(self.context.work, label, self)
        if redraws:
            analysis.ready.connect(self._redraw)
        self._analyses.append(analysis)
        return analysis

    def stop_analyses(self) -> None:
        for analysis in self._analyses:
            analysis.stop()

    def _redraw(self) -> None:
        with moves_held():
            self.draw(self.frame)
