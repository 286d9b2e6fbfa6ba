"""A small chart on a card, for the panel."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout

from ..theme import Theme
from .plane import Plane

_MOST_DOTS = 40


class Chart(QFrame):
    """Draw on its `plane`, after `plane.over.clear()`."""

    def __init__(self, theme: Theme, name: str, height: int = 130) -> None:
        super().__init__()
        self.theme = theme
        self.setProperty("role", "card")
        self.setFixedHeight(theme.px(height))
        self.plane = Plane(theme, name, zooms=False, equal=False, grid=False, small=True)
        self.plane.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[theme.px(6)] * 4)
        layout.addWidget(self.plane)

    def curve(self, x: ArrayLike, y: ArrayLike, color: str | None = None) -> None:
        """A line through the finite values, with a dot on each if they are few."""
        points = np.column_stack([np.asarray(x, dtype=float), np.asarray(y, dtype=float)])
        points = points[np.isfinite(points).all(axis=1)]
        color = color or self.theme.accent
        self.plane.over.line(points, color, 2.2)
        self.plane.over.dots(points if len(points) <= _MOST_DOTS else points[-1:], color, 3.6)

    def mark(self, x: float, y: float) -> None:
        """A ring around the current value."""
        if np.isfinite([x, y]).all():
            self.plane.over.dots([x, y], None, 7, self.theme.ink)
