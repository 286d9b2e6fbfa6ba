"""The dialog that makes a homework folder. The window can be used while it is open."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFormLayout, QSizePolicy
from shiboken6 import isValid

from mlsteps.core.engine import declarations, registry
from mlsteps.core.homework.folder import Order, write_homework
from mlsteps.core.homework.roster import read_roster
from mlsteps.core.homework.variants import (
    LARGEST_SEED,
    MOST_VARIANTS,
    exercise_of,
    numbered,
    topic_title,
    topics,
)
from mlsteps.core.text import _, count, listed, ngettext, pgettext

from ...fonts import missing_font
from ..dialogs import Dialog, ask_for_file, ask_for_folder
from ..export.pdf_document import as_pdf
from ..inputs import ComboBox, SpinBox
from ..widgets import WidgetT, button, column, label, named, relabel, row, set_text
from ..window_base import BaseWindow


class SheetsDialog(Dialog):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window, _("Homework sheets"))
        self._window = window
        self._roster: list[str] = []
        self._form = QFormLayout()
        self._topics = self._add(
            ComboBox(), "homework_topic", pgettext("an algorithm of this program", "Topic")
        )
        self._count = self._add(SpinBox(), "homework_variants", _("Variants"))
        self._count.setRange(1, MOST_VARIANTS)
        self._count.setValue(30)
        self._names = button(_("Choose a roster…"), self._toggle_roster, name="homework_roster")
        self._form.addRow(_("Names"), self._names)
        self._seed = self._add(SpinBox(), "homework_seed", _("Seed"))
        self._seed.setRange(0, LARGEST_SEED)
        self._common_rows = self._form.rowCount()
        self._message = label(wrap=True, name="homework_message")
        self._message.hide()
        make = button(_("Save in a folder…"), self._ask_for_folder, "primary", "homework_save")
        make.setDefault(True)
        buttons = row(None, button(_("Close"), self.close, name="homework_close"), make)
        px = window.theme.px
        self.setLayout(column(self._form, self._message, None, buttons, margins=(px(16),) * 4))
        self.setMinimumWidth(px(400))

        titles = {name: topic_title(name) for name in topics()}
        topic = window.session.topic if window.session.topic in titles else next(iter(titles))
        self._topics.offer_values(titles, topic)
        self._topics.chosen.connect(self._show_topic)
        self._show_topic(topic)

    def _add(self, field: WidgetT, name: str, title: str) -> WidgetT:
        field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._form.addRow(label(title), named(field, name, title))
        return field

    def _show_topic(self, topic: str) -> None:
        self._topic, self._settings = topic, dict[str, Any]()
        while self._form.rowCount() > self._common_rows:
            self._form.removeRow(self._common_rows)
        declared, before = declarations(registry.find(topic).story.settings_type), self._seed
        for name, values in exercise_of(topic).CHOICES.items():
            each = declared[name]
            box = self._add(ComboBox(), f"homework_{name}", each.label or each.help)
            box.offer_values({value: each.text_of(value) for value in values}, values[0])
            box.chosen.connect(partial(self._settings.__setitem__, name))
            self.setTabOrder(before, box)
            before = box

    def _toggle_roster(self) -> None:
        if self._roster:
            self._show_roster([])
        elif path := ask_for_file(self, _("Choose a roster")):
            self.use_roster(path)

    def use_roster(self, path: Path) -> None:
        self._window.work.start(
            partial(read_roster, path), self._show_roster, _("Reading the roster…")
        )

    def _show_roster(self, names: list[str]) -> None:
        if not isValid(self):
            return
        self._roster = names
        self._count.setEnabled(not names)
        self._count.setValue(len(names) or self._count.value())
        relabel(self._names, _("Use no roster") if names else _("Choose a roster…"))
        text = _("Names: {names}").format(names=listed(names, 3))
        set_text(self._message, missing_font(names) or (text if names else ""))

    def _ask_for_folder(self) -> None:
        if folder := ask_for_folder(self, _("Choose an empty folder")):
            self.save(folder)

    def save(self, folder: Path) -> None:
        """The dialog stays open until the folder is written, so that a refusal loses nothing."""
        window, names = self._window, self._roster or numbered(self._count.value())
        order = Order(self._topic, names, self._seed.value(), dict(self._settings))

        def done(_nothing: None) -> None:
            text = ngettext(
                "Saved {count} variant in “{name}”.",
                "Saved {count} variants in “{name}”.",
                len(names),
            )
            window.page.banner.confirm(text.format(count=count(len(names)), name=folder.name))
            if isValid(self):
                self.close()

        write = partial(write_homework, order, folder, as_pdf)
        window.work.start(write, done, _("Making homework…")).is_export = True
