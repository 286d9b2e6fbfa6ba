"""The top of the side panel: which example or data is on the stage, and how it was read."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from mlsteps.core.data import Data, Features, Table
from mlsteps.core.data.reading import Remark
from mlsteps.core.engine import StageFrames, examples
from mlsteps.core.text import _, counted, shortened

from ..frame_widget import Context
from ..inputs import ComboBox
from ..notes import NoteBar
from ..session import Session
from ..widgets import (
    button,
    column,
    heading,
    holding,
    label,
    named,
    relabel,
    row,
    set_text,
    set_tip,
)
from .own_data import OwnData

_MOST_REMARKS = 2
_LONGEST_NAME = 26


class DataPicker(QWidget):
    def __init__(self, session: Session, own_data: OwnData, context: Context) -> None:
        super().__init__()
        self._session, self._own_data = session, own_data
        self._listed: list[Data] = []
        self._choices = named(ComboBox(), "example", _("Example"))
        self._choices.activated.connect(self._choose)
        self._heading = heading("")
        self._watch, self._summary = (
            label(role="muted", wrap=True),
            label(role="muted", wrap=True, name="summary"),
        )
        self._remarks = NoteBar("remarks", context.theme, self._accept, narrow=True)
        table, points = (partial(self._show_editor, each) for each in ("table", "points"))
        self._links = [
            button(_("Table"), table, "link", "show_table"),
            button(_("Edit points"), points, "link", "edit_points"),
        ]
        self._more = button("", table, "link", "more_remarks")
        self._refused = button("", partial(own_data.editors.show, "table"), "link", "show_refused")
        self._own = button("", self._use_own, "link", "use_own")
        px = context.theme.px
        top = row(self._heading, None, *self._links, spacing=px(14))
        parts = (self._summary, self._remarks, self._more, self._watch, self._refused, self._own)
        self.details = holding(column(*parts, spacing=px(6)))  #: It stands above the settings.
        self.setLayout(column(top, self._choices, spacing=px(4)))
        own_data.draft.changed.connect(self._show_draft)
        QTimer.singleShot(0, self, own_data.editors.show_again)

    def show_stage(self, displayed: StageFrames) -> None:
        name, data = displayed.stage.example, displayed.stage.scene.data
        all_examples = examples.examples_of(self._session.topic)
        names = [example.name for example in all_examples]
        kept = self._own_data.data_for(self._session.topic)
        is_own = name not in names
        self._listed = [data] * (is_own and data not in kept) + kept if data else []
        titles = [example.title for example in all_examples]
        titles += [each.name or _("Points from an example") for each in self._listed]
        if name is not None and name in names:
            position = names.index(name)
        else:
            position = len(names) + self._listed.index(data) if data else -1
        self._choices.offer(titles, position)
        self._heading.setText((_("Your data") if is_own else _("Example")).upper())
        set_text(self._watch, "" if is_own else all_examples[position].watch)
        set_text(self._summary, _summary(displayed) if is_own else displayed.frame.summary)
        self._show_remarks(data, displayed.frame.story.remarks if is_own else ())
        _offer(self._own, _("Use “{name}”"), kept[0] if kept and not is_own else None)
        self._show_draft()

    def _show_remarks(self, data: Data | None, remarks: Sequence[Remark]) -> None:
        remarks = [each for each in remarks if not each.routine]
        if not isinstance(data, Table):  # Only a table can be read again with an offer.
            self._remarks.show_notes([Remark(each.marked_text) for each in remarks[:8]])
            self._more.hide()
            return
        self._remarks.show_notes(remarks[:_MOST_REMARKS])
        more = len(remarks) - _MOST_REMARKS
        relabel(self._more, counted("{count} more remark", "{count} more remarks", more))
        self._more.setVisible(more > 0)

    def _show_draft(self) -> None:
        draft = self._own_data.draft
        for link in self._links:
            link.setVisible(isinstance(self._session.displayed.stage.scene.data, Table))
        is_held = draft.refusal and draft.table and draft.table.reading.origin
        _offer(self._refused, _("See how “{name}” is read"), draft.table if is_held else None)

    def _show_editor(self, which: str) -> None:
        """For the data that the list names, and not for a file that the topic has refused."""
        if not self._own_data.editors.shown:
            self._own_data.draft.drop()
        self._own_data.editors.show(which)

    def _accept(self, remark: Remark) -> None:
        self._own_data.draft.drop()
        self._own_data.editors.read_again(remark.roles, **remark.options)

    def _use_own(self) -> None:
        self._own_data.use(self._session.topic, self._listed[0])

    def _choose(self, position: int) -> None:
        all_examples = examples.examples_of(self._session.topic)
        if position < len(all_examples):
            self._session.open(lambda: all_examples[position].stage)
        else:
            self._own_data.use(self._session.topic, self._listed[position - len(all_examples)])


def _summary(displayed: StageFrames) -> str:
    """The table's own line, unless the topic has more to say, as of a sample."""
    frame = displayed.frame
    features = getattr(frame.story, "features", None)
    if isinstance(features, Features) and frame.summary == features.summary():
        return features.table.summary(features.names, features.left_out, features.incomplete)
    return frame.summary


def _offer(link: QPushButton, text: str, data: Data | None) -> None:
    link.setVisible(data is not None)
    if data is not None:
        relabel(link, text.format(name=shortened(data.name, _LONGEST_NAME)))
        set_tip(link, data.name)
