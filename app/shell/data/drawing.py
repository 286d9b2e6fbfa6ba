"""A plane on which points are added, sprayed, moved, erased and painted."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import numpy as np
from PySide6.QtCore import Signal

from mlsteps.core.data import Classes, Table, brushes, editing
from mlsteps.core.data.stacking import stacked
from mlsteps.core.engine import marks
from mlsteps.core.engine.marks.axis import Axis
from mlsteps.core.engine.marks.gestures import Drag, Pointer
from mlsteps.core.numerics import Floats, Integers, Mask, seeded
from mlsteps.core.text import _, point

from ...plots.plane import Plane
from ...theme import Theme, faded

Tool = Literal["add", "spray", "move", "erase", "paint"]
_RADII = {"spray": 40, "erase": 20, "paint": 28}  # In pixels.
_POINTS_PER_SPRAY = 5
_EMPTY_AREA = np.array([[0.0, 0.0], [10.0, 10.0]])


@dataclass
class _Stroke:
    """A gesture in progress. It is only drawn, and changes the table once, at its end."""

    last: Floats
    touched: Mask
    random: np.random.RandomState
    added: Floats = field(default_factory=lambda: np.empty((0, 2)))
    held: int | None = None


class Drawing(Plane):
    edited = Signal(object)  #: With a function from table to table.

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, _("Points to edit"))
        self.setObjectName("drawing")
        self.tool: Tool = "add"
        self.label: str | None = None  #: The class of what is drawn.
        self._table = editing.empty_canvas()
        self._names: tuple[str, ...] = ()
        self._rows: Integers | slice = slice(None)  # Those with both coordinates.
        self._xy: Floats = np.empty((0, 2))
        self._stroke: _Stroke | None = None
        self._awaits_own_edit = False
        self.grab_at = self._grab
        self.clicked.connect(self._click)
        self.double_clicked.connect(self._click_again)
        self.dragged.connect(self._continue_stroke)
        self.drag_canceled.connect(self._cancel_stroke)
        self.hovered.connect(self._show_brush)

    def show_table(self, table: Table, names: tuple[str, ...]) -> None:
        if (table, names) == (self._table, self._names) and not self._awaits_own_edit:
            return
        is_edit = self._awaits_own_edit or (table.reading.is_edited and table.rows > 0)
        is_kept = is_edit and names == self._names
        self._table, self._names, self._awaits_own_edit = table, names, False
        x, y = (table.column(name) for name in names)
        self._rows = slice(None)
        if (is_missing := x.is_missing | y.is_missing).any():
            self._rows = np.flatnonzero(~is_missing)
        self._xy = stacked([x.values[self._rows], y.values[self._rows]]).T
        self.set_axes(*map(Axis, names))
        if not (is_kept and self._was_in_view()):
            self.frame_points()
        self.drop_drag()
        self._cancel_stroke()

    def _was_in_view(self) -> bool:
        """Edits leave the view as it is, unless none of the points would be in it."""
        low, high = self.shown.corners
        some = (self._xy[:1000], self._xy)  # The first rows are nearly always enough.
        return not len(self._xy) or any(((low <= e) & (e <= high)).all(1).any() for e in some)

    def frame_points(self) -> None:
        xy = self._xy if len(self._xy) else _EMPTY_AREA
        corners = np.array([xy.min(axis=0), xy.max(axis=0)])
        spans = corners[1] - corners[0]
        self.equal = bool(spans.max() <= 5 * spans.min() or not spans.all())
        self.fit()
        self.show_area(corners, padding=0.15 if len(self._xy) else 0.04)

    def _radii(self) -> Floats:
        return np.asarray(self.theme.px(_RADII.get(self.tool, 0)) / np.abs(self.shown.scale))

    def _grab(self, place: Floats) -> Hashable:
        """What a drag from `place` moves. With None, the drag pans the view."""
        if self.tool == "move" and self._stroke is None:
            return self.points.point_at(place)
        return self.tool if self.tool in _RADII else None

    def _click(self, pointer: Pointer) -> None:
        if self.tool != "move":
            self._advance(self._begin(pointer.at), pointer.at)
            self._finish()

    def _click_again(self, pointer: Pointer) -> None:
        """Quick clicks side by side arrive as a double click."""
        if self.tool == "add" and self.points.point_at(pointer.at) is None:
            self._click(pointer)

    def _continue_stroke(self, drag: Drag) -> None:
        stroke = self._stroke or self._begin(drag.start)
        if isinstance(drag.key, int):
            stroke.held = drag.key
        self._advance(stroke, drag.at)
        if drag.finished:
            self._finish()
        else:
            self._draw()
        self._show_brush(drag)

    def _begin(self, place: Floats) -> _Stroke:
        self._stroke = _Stroke(place, np.zeros(len(self._xy), dtype=bool), seeded(len(self._xy)))
        return self._stroke

    def _advance(self, stroke: _Stroke, place: Floats) -> None:
        radii = self._radii()
        if self.tool == "add":
            stroke.added = place[None]
        elif self.tool == "spray":
            if len(stroke.added) and np.hypot(*(place - stroke.last) / radii) < 0.3:
                return
            sprayed = brushes.sprayed(place, radii, _POINTS_PER_SPRAY, stroke.random)
            stroke.added = np.vstack([stroke.added, sprayed])
        elif self.tool != "move":
            stroke.touched |= brushes.within(self._xy, stroke.last, place, radii)
        stroke.last = place

    def _finish(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke is not None and (change := self._change_of(stroke)) is not None:
            self._awaits_own_edit = True
            self.edited.emit(change)  # The stroke stays visible until its table is shown.
        else:
            self._draw()

    def _change_of(self, stroke: _Stroke) -> Callable[[Table], Table] | None:
        if len(stroke.added):
            points = stroke.added
            return partial(editing.with_points, axes=self._names, points=points, label=self.label)
        drawn_rows = np.arange(self._table.rows)[self._rows]
        if stroke.held is not None:
            row = int(drawn_rows[stroke.held])
            return partial(editing.moved, row=row, axes=self._names, to=stroke.last)
        if not len(rows := drawn_rows[stroke.touched]):
            return None
        if self.tool == "erase":
            return partial(editing.without_rows, rows=rows)
        return partial(editing.painted, rows=rows, label=self.label)

    def _cancel_stroke(self) -> None:
        self._stroke = None
        self._draw()

    def _draw(self) -> None:
        xy, stroke, label = self._xy, self._stroke, self._table.label
        names, codes = (
            label.classes if label else Classes((), np.full(self._table.rows, -1, np.int8))
        )
        codes = codes[self._rows]
        if stroke is not None and stroke.held is not None:
            xy = xy.copy(order="F")
            xy[stroke.held] = stroke.last
        elif stroke is not None and self.tool == "erase":
            xy, codes = xy.T.compress(~stroke.touched, axis=1).T, codes[~stroke.touched]
        elif stroke is not None:
            names += (self.label,) if self.label and self.label not in names else ()
            code = names.index(self.label) if self.label else -1
            if len(stroke.added):
                codes = np.append(codes, np.full(len(stroke.added), code))
                xy = np.hstack([xy.T, stroke.added.T]).T
            else:
                codes = np.where(stroke.touched, code, codes)
        classes = Classes(names, codes)
        self.points.show_mark(marks.grouped(xy, codes if names else None, len(names), None))
        self.legend.show_entries(marks.class_legend(classes).entries)

    def _show_brush(self, pointer: Pointer | None) -> None:
        self.over.clear()
        if pointer is None:
            return
        if self.tool in _RADII:
            accent = self.theme.accent
            self.over.dots([pointer.at], faded(accent, 0.08), _RADII[self.tool], accent, 1.5)
        elif self.tool == "add" or isinstance(pointer, Drag):
            self.over.label(pointer.at, point(pointer.at, 6), gap=12, size=13, bold=False)
