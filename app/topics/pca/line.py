"""The line that the user turns by hand, with a handle at each end."""

import numpy as np

from mlsteps.core.numerics.affine import mapped
from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import number, percent
from mlsteps.core.topics.pca.algorithm import Phase, direction_at
from mlsteps.core.topics.pca.layouts import Picture
from mlsteps.core.topics.pca.story import PCAFrame

from ...plots.handles import Handle
from ...plots.plane import Plane
from ...plots.sketch import Dash, facing
from .marks import line_through

LINE_ENDS = {"line": 1, "opposite end": -1}  #: The keys of the handles.
_HANDLE_AT = 0.86  # Of the way from the mean to the edge of the view.


class OwnLine:
    """Draws in `picture`, which is the frame's own, or one on the way there."""

    def __init__(self, plane: Plane, frame: PCAFrame, picture: Picture) -> None:
        self.plane, self.frame, self.picture = plane, frame, picture
        self.direction = picture.shadow(direction_at(frame.look.angle))
        held = plane.handles.held
        self._held = held if held is not None and held[0] in LINE_ENDS else None
        #: From the covariance on, it keeps in the background unless it is held.
        self.is_in_front = frame.step.phase <= Phase.CENTER or self._held is not None
        self._color = plane.theme.ink if self.is_in_front else plane.theme.muted

    def draw(self, has_card: bool) -> list[Handle]:
        """Gives its handles. With a card on the right of the view, it has none on that side."""
        dash: Dash = "solid" if self.is_in_front else "dashed"
        line_through(self.plane, self.picture.origin, self.direction, self._color, 1.5, dash)
        if self._held is not None:  # The ends swap names at 180°, so the other one is hidden.
            keys = [key for key in LINE_ENDS if key == self._held[0]]
        else:
            is_on_card = {key: sign * self.direction[0] > 0 for key, sign in LINE_ENDS.items()}
            keys = [key for key in LINE_ENDS if not (has_card and is_on_card[key])]
        handles = [handle for key in keys if (handle := self._handle(key))]
        if handles:
            self._name(np.asarray(self._held[1] if self._held else handles[0].at))
        return handles

    def projections(self) -> Floats:
        """(n, 2) Where the points fall on it."""
        story, picture = self.frame.story, self.picture
        on_line, own = story.on_line(self.frame), story.picture(self.frame)
        if picture is own:
            return on_line
        gain = picture.stretch / own.stretch
        return mapped(on_line, np.diag(gain), picture.origin - gain * own.origin)

    def _handle(self, key: str) -> Handle | None:
        (low, high), origin = self.plane.shown.corners, self.picture.origin
        outward = LINE_ENDS[key] * self.direction
        room = np.where(outward > 0, high - origin, origin - low)
        if not (room > 0).all():
            return None
        at = origin + outward * _HANDLE_AT / np.abs(outward / room).max()
        return Handle(key, at, self.plane.theme.accent_fill, "↔", 13)

    def _name(self, at: Floats) -> None:
        angle = self.frame.look.angle
        kept, error = self.frame.story.along(direction_at(angle))
        text = _("Your line, {angle}°:\nkeeps {share}").format(
            angle=number(round(angle, 1), 1), share=percent(kept / (kept + error))
        )
        across = np.array([-self.direction[1], self.direction[0]])  # Clear of the line, and inward.
        inward = np.dot(across, self.plane.shown.corners.mean(axis=0) - at) or 1
        x, y = np.where(across * inward < 0, -1, 1).tolist()
        sides = [(x, y), (-x, -y), *facing(np.array([x, y]))]
        self.plane.over.label(
            at, text, self._color, sides=sides, gap=16, size=15, bold=self.is_in_front
        )
