"""A small chart on a card, for the panel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout

from .plane import Plane


class ChartCard(QFrame):
    def __init__(self, plane: Plane, height: int) -> None:
        super().__init__()
        self.plane, px = plane, plane.theme.px
        self.setProperty("role", "card")
        self.setFixedHeight(px(height))
        plane.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[px(6)] * 4)
        layout.addWidget(plane)
