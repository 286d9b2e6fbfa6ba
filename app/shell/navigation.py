"""The tabs, and the pills of a tab's topics."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from mlsteps.core import topics

from ..theme import Theme
from .widgets import button, row


class Tabs(QWidget):
    chosen = Signal(str)  #: A tab's name.

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._buttons = {
            tab: _choice(title, "tab", f"tab_{tab}", partial(self.chosen.emit, tab))
            for tab, title in topics.TABS.items()
        }
        self.setLayout(row(*self._buttons.values(), spacing=theme.px(32)))
        for tab, each in self._buttons.items():
            each.setEnabled(any(topic.tab == tab for topic in topics.TOPICS))

    def show_topic(self, current: topics.Topic) -> None:
        for tab, each in self._buttons.items():
            each.setChecked(tab == current.tab)


class Pills(QWidget):
    chosen = Signal(str)  #: A topic's name.

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._buttons = {
            topic: _choice(
                topic.title, "pill", f"pill_{topic.name}", partial(self.chosen.emit, topic.name)
            )
            for topic in topics.TOPICS
        }
        self.setLayout(row(*self._buttons.values(), spacing=theme.px(4)))

    def show_topic(self, current: topics.Topic) -> None:
        for topic, each in self._buttons.items():
            each.setVisible(topic.tab == current.tab)
            each.setChecked(topic == current)


def _choice(title: str, role: str, name: str, chosen: partial[None]) -> QPushButton:
    made = button(title, chosen, role, name)
    made.setCheckable(True)
    made.setAutoExclusive(False)
    return made
