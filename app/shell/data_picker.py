"""The top of the side panel: which example or data is on the stage, and what is in it."""

from PySide6.QtWidgets import QWidget

from mlsteps.core import examples
from mlsteps.core.language import _
from mlsteps.core.playback import Showing

from .inputs import ComboBox
from .own_data import OwnData
from .part import Context
from .session import Session
from .widgets import column, heading, label, set_text


class DataPicker(QWidget):
    def __init__(self, session: Session, own_data: OwnData, context: Context) -> None:
        super().__init__()
        self._session, self._own_data = session, own_data
        self._choices = ComboBox()
        self._choices.setObjectName("example")
        self._choices.setAccessibleName(_("Example"))
        self._choices.activated.connect(self._choose)
        self._heading = heading("")
        self._watch, self._summary = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self._summary.setObjectName("summary")
        parts = (self._heading, self._choices, self._summary, self._watch)
        self.setLayout(column(*parts, spacing=context.theme.px(6)))

    def show_stage(self, showing: Showing) -> None:
        topic, name = self._session.topic, showing.stage.example
        all_examples, own = examples.examples_of(topic), self._own_data.data_for(topic)
        names = [example.name for example in all_examples]
        titles = [example.title for example in all_examples] + ([own.name] if own else [])
        position = names.index(name) if name in names else len(names)
        self._choices.offer(titles, position)
        self._heading.setText((_("Your data") if name is None else _("Example")).upper())
        set_text(self._watch, all_examples[position].watch if name in names else "")
        set_text(self._summary, showing.frame.summary)

    def _choose(self, position: int) -> None:
        topic = self._session.topic
        all_examples, own = examples.examples_of(topic), self._own_data.data_for(topic)
        if position < len(all_examples):
            self._session.open(lambda: all_examples[position].stage)
        elif own is not None:
            self._own_data.use(topic, own)
