"""The stage: a grid with a view for each scene."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEasingCurve, QSize, Qt, QVariantAnimation, Signal, SignalInstance
from PySide6.QtWidgets import QGridLayout, QWidget

from mlsteps.core import Frame
from mlsteps.core.engine import StageFrames, compare
from mlsteps.core.engine.scene import Change, Stage
from mlsteps.core.text import _, pgettext
from mlsteps.core.text.captions import Note

from ..plots.plane import Plane
from .cell import Cell
from .command import Command, pop_up
from .frame_widget import Context
from .ink.overlay import InkOverlay
from .notes import NoteBar
from .view import View
from .view_types import view_name
from .widgets import column, discard, label, named, set_text

ANIMATION_MS = 420


class StageWidget(QWidget):
    edited = Signal(int, object, Stage)  #: A scene's position, the Change, and the stage in view.
    previewed = Signal(int, object, Stage)
    closed = Signal(int)
    topic_chosen = Signal(int, str)
    _seen: Stage

    def __init__(self, context: Context, closable: bool = False) -> None:
        super().__init__()
        self._is_closable, self._columns = closable, 0
        named(self, "stage", pgettext("the area with the pictures", "Stage"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.cells: list[Cell] = []
        self._ready: list[Cell] = []
        self._context = context
        self._focus = 0
        self._before: Sequence[Frame[Any, Any, Any]] = ()
        self._notes, self._grid = NoteBar("notes", context.theme, self._accept), QGridLayout()
        self._notes.setContentsMargins(context.theme.px(12), 0, 0, 0)
        self.setLayout(column(self._notes, self._grid, spacing=4, stretch=self._grid))
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(context.theme.px(12))
        self._instead = label(wrap=True, name="instead")
        self._instead.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._instead.setParent(self)
        self.ink = InkOverlay(context.theme, self)
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._animation.valueChanged.connect(self._animate)

    @property
    def view(self) -> View[Any]:
        """The one in focus."""
        return self.cells[self._focus].view

    @property
    def is_animating(self) -> bool:
        return self._animation.state() == self._animation.State.Running

    def get_ready(self, displayed: StageFrames) -> None:
        """Make the views of a topic that is about to be shown, and keep them hidden."""
        self._drop_ready()
        for frame in displayed.frames:
            self._ready.append(cell := self._new_cell(view_name(frame)))
            cell.view.show_frame(frame)
            cell.ensurePolished()

    def show_stage(self, displayed: StageFrames, animation_ms: int = 0) -> None:
        self._animation.stop()
        frames, self._focus = displayed.frames, displayed.stage.focus
        if [cell.topic for cell in self.cells] != list(map(view_name, frames)):
            self._build(list(map(view_name, frames)))
            animation_ms = 0
        self._seen = displayed.stage
        self._drop_ready()
        self._before = [cell.view.frame for cell in self.cells] if animation_ms else ()
        # Notes that came and went during a drag would resize the picture under the pointer.
        if not displayed.live:
            self._notes.show_notes(() if displayed.instead else displayed.frame.caption.notes)
        titles = compare.titles(displayed.stage)
        for cell, frame, title in zip(self.cells, frames, titles, strict=True):
            cell.show_frame(frame, title, frame is displayed.frame)
            cell.setVisible(not displayed.instead)
        if not displayed.live:
            self._share_axes()
        set_text(self._instead, displayed.instead)
        shown = () if displayed.instead else self.cells
        self.ink.show_scenes([(cell.shown, cell.view.frame.look) for cell in shown])
        self.setAccessibleDescription(str(displayed.caption))
        if animation_ms:
            self._animation.setDuration(animation_ms)
            self._animation.start()
            self._animate(0.0)

    def fit(self) -> None:
        for cell in sorted(self.cells, key=lambda cell: cell.view is self.view):
            cell.view.fit()

    def offer_renaming(self) -> None:
        """A menu of all that can be renamed in the scene in focus."""
        nothing = Command("none", _("Nothing here can be renamed"), enabled=lambda: False)
        cell = self.cells[self._focus]
        pop_up(cell, cell.renamer.commands() or [nothing])

    def stop_analyses(self) -> None:
        for cell in self.cells:
            cell.view.stop_analyses()

    def _accept(self, note: Note) -> None:
        self.view.send(lambda scene: scene.accepting(note))

    def _share_axes(self) -> None:
        """Among the scenes that show the same data on the same axes."""
        groups: dict[Hashable, list[Plane]] = {}
        for cell in self.cells:
            if (plane := cell.view.main_plane()) is not None:
                axes, data = (plane.axes.across, plane.axes.up), cell.view.frame.scene.data
                meanings = tuple(each and each.meaning for each in axes)
                key = (data, meanings) if data and axes[0] else cell
                groups.setdefault(key, []).append(plane)
        for planes in groups.values():
            Plane.share_area(planes)

    def _animate(self, progress: float) -> None:
        for cell, before in zip(self.cells, self._before, strict=False):
            if before.run is cell.view.frame.run and before.index != cell.view.frame.index:
                cell.view.animate(before, progress)

    def _build(self, names: list[str]) -> None:
        self.stop_analyses()
        for cell in self.cells:
            discard(cell)
        if [cell.topic for cell in self._ready] == names:
            self.cells, self._ready = self._ready, []
        else:
            self.cells = list(map(self._new_cell, names))
        for position, cell in enumerate(self.cells):
            cell.view.edited.connect(partial(self._send, self.edited, position))
            cell.view.previewed.connect(partial(self._send, self.previewed, position))
            cell.focused.connect(partial(self._send, self.edited, position, lambda scene: scene))
            cell.closed.connect(partial(self.closed.emit, position))
            cell.topic_chosen.connect(partial(self.topic_chosen.emit, position))
        self._columns = 0
        self._arrange()

    def _send(self, signal: SignalInstance, position: int, change: Change | None) -> None:
        signal.emit(position, change, self._seen)

    def _new_cell(self, topic: str) -> Cell:
        cell = Cell(topic, self._context, self._is_closable)
        cell.setParent(self)
        cell.hide()
        return cell

    def _drop_ready(self) -> None:
        while self._ready:
            discard(self._ready.pop())

    def resizeEvent(self, event: Any) -> None:
        self._instead.resize(self.size())
        self.ink.resize(self.size())
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 150)

    def _arrange(self) -> None:
        """In as many columns as give each cell the most room. Two or four stand in two columns."""
        count = len(self.cells)

        def room(columns: int) -> float:
            heading = self._context.theme.px(40)
            return min(
                self.width() / columns / (1.25 if count > 4 else 1.1),
                self.height() / math.ceil(count / columns) - heading,
            )

        columns = max(range(min(count, 2), count + 1), key=room) if count else 0
        if count == 3 and self.width() > self.height():  # Rather than leave a quarter empty.
            columns = 3
        columns = 2 if count == 4 else columns
        if columns == self._columns:
            return
        self._columns = columns
        for line in range(max(self._grid.rowCount(), self._grid.columnCount())):
            self._grid.setColumnStretch(line, int(line < columns))
            self._grid.setRowStretch(line, 0)
        for position, cell in enumerate(self.cells):
            line, place = divmod(position, columns)
            self._grid.removeWidget(cell)
            self._grid.addWidget(cell, line, place)
            self._grid.setRowStretch(line, 1)
            self._grid.setColumnStretch(place, 1)
