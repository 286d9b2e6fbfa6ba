"""The line that the user turns by hand, with a handle at each end."""

import numpy as np
from numpy.typing import ArrayLike

from ...engine import Scene, marks
from ...engine.marks.gestures import Drag, ViewArea
from ...numerics import Floats, mapped
from ...text import _, number, percent
from .geometry import angle_of, direction_at
from .layouts import PointLayout
from .steps import Phase
from .story import PCAFrame

LINE_ENDS = {"line": 1, "opposite end": -1}  #: The keys of the handles.
_HANDLE_AT = 0.86  # Of the way from the mean to the edge of the view.


class OwnLine:
    def __init__(self, frame: PCAFrame, layout: PointLayout, view: ViewArea) -> None:
        """`layout` is the frame's own, or one on the way there."""
        self._frame, self._layout, self._view = frame, layout, view
        self._direction = layout.project(direction_at(frame.look.angle))
        self._held = view.held if view.held and view.held[0] in LINE_ENDS else None
        # From the covariance on, it stays in the background unless it is held.
        self._is_in_front = frame.step.phase <= Phase.CENTER or self._held is not None
        self._color = "ink" if self._is_in_front else "muted"

    def projections(self) -> Floats | None:
        """(n, 2) Where the points fall on it, while that is shown."""
        if not self._is_in_front:
            return None
        on_line, own = self._frame.story.on_line(self._frame), self._frame.story.layout(self._frame)
        if self._layout is own:
            return on_line
        gain = self._layout.scale / own.scale
        return mapped(on_line, np.diag(gain), self._layout.origin - gain * own.origin)

    def listed(self, projections: Floats | None) -> marks.Marks:
        if projections is not None:
            sizes = None if marks.is_dense(projections) else np.full(len(projections), 0.6)
            rows = self._frame.story.features.rows
            yield marks.Points(projections, [marks.Marker("ink", "d")], None, sizes, rows)
        ends = marks.endless_line(self._view, self._layout.origin, self._direction)
        yield marks.Line(
            ends, self._color, 1.5, "solid" if self._is_in_front else "dashed", depth="under"
        )
        keys = list(LINE_ENDS)
        if self._held:  # The ends swap names at 180°, so the other one is hidden.
            keys = [str(self._held[0])]
        elif self._frame.step.phase == Phase.COVARIANCE:  # Its card covers the right end.
            keys = [key for key in keys if LINE_ENDS[key] * self._direction[0] <= 0]
        handles = [handle for key in keys if (handle := self._handle(key))]
        if handles:
            yield from (*handles, self._name(self._held[1] if self._held else handles[0].at))

    def _handle(self, key: str) -> marks.Handle | None:
        (low, high), origin = self._view.corners, self._layout.origin
        outward = LINE_ENDS[key] * self._direction
        room = np.where(outward > 0, high - origin, origin - low)
        if not (room > 0).all():
            return None
        at = origin + outward * _HANDLE_AT / np.abs(outward / room).max()
        return marks.Handle(key, at, "accent_fill", "↔", 13, drag=self._turn)

    def _turn(self, scene: Scene, drag: Drag) -> Scene:
        return scene.with_look(angle=round(angle_of(self._layout.local(drag.at)), 1))

    def _name(self, at: ArrayLike) -> marks.Label:
        angle = self._frame.look.angle
        kept, error = self._frame.story.along(direction_at(angle))
        text = _("Your line, {angle}°:\nkeeps {share}")
        text = text.format(angle=number(round(angle, 1), 1), share=percent(kept / (kept + error)))
        across = np.array([-self._direction[1], self._direction[0]])  # Off the line, and inward.
        inward = np.dot(across, self._view.corners.mean(axis=0) - at) or 1
        x, y = np.where(across * inward < 0, -1, 1).tolist()
        sides = [(x, y), (-x, -y), *marks.facing(np.array([x, y]))]
        return marks.Label(at, text, self._color, sides, 16, 15, bold=self._is_in_front)
