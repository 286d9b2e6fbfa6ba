"""A row of large numbers under their headings, for a panel."""

from PySide6.QtWidgets import QWidget

from ..shell.widgets import Steady, column, heading, label, row
from ..theme import Theme


class Figures(QWidget):
    def __init__(self, theme: Theme, **titles: str) -> None:
        """`titles` has the heading of each figure under its object name."""
        super().__init__()
        self._labels = [label(role="figure") for _name in titles]
        layout = row()
        for (name, title), figure in zip(titles.items(), self._labels, strict=True):
            figure.setObjectName(name)
            figure.setAccessibleDescription(title)
            layout.addLayout(column(heading(title), Steady(figure, theme.px(36)), spacing=0), 1)
        self.setLayout(layout)

    def show_figures(self, *texts: str) -> None:
        for figure, text in zip(self._labels, texts, strict=True):
            figure.setText(text)
