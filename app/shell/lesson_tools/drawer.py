"""The lesson's entries, the pace of the current one, and its notes, beside the stage."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPlainTextEdit

from mlsteps.core.engine import StageFrames
from mlsteps.core.text import _, pgettext

from ..command import Command, pop_up, show_state
from ..frame_widget import Context
from ..inputs import LineEdit, text_in
from ..lessons.lessons import Lessons
from ..session import Session
from ..widgets import button, column, heading, holding, named, row, set_direction, set_tip
from .entry_list import EditableList
from .next_step import NextStep
from .pace import pace_commands


class LessonDrawer(QFrame):
    commanded = Signal(str)  #: The name of one of the window's commands.

    def __init__(self, lessons: Lessons, session: Session, context: Context) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self._lessons, self._session, px = lessons, session, context.theme.px
        self._title = named(LineEdit(), "lesson_title", _("The lesson's title"))
        self._title.setPlaceholderText(_("Title"))
        self._title.entered.connect(
            lambda title: lessons.set_lesson(replace(lessons.lesson, title=title))
        )
        self._list = named(EditableList(lessons, context.theme), "scenes", _("The lesson's scenes"))
        set_tip(self._list, _("Drag a scene to move it, and double-click to rename it."))
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._list.customContextMenuRequested.connect(lambda: pop_up(self, self._on_entry()))
        self._notes = named(QPlainTextEdit(), "notes_text", _("Notes on this scene"))
        self._notes.setPlaceholderText(_("Notes, which the class does not see"))
        self._notes.setTabChangesFocus(True)
        self._notes.setMinimumHeight(px(40))
        self._notes.textChanged.connect(self._write_notes)
        self._next = NextStep(session, context)
        self._ready_made = button(_("Ready-made…"), self._offer_bundled, "link", "ready_made")
        self._undo = button(_("Undo"), lessons.undo, "link", "undo_lesson")
        self._redo = button(_("Redo"), lessons.redo, "link", "redo_lesson")
        self._links = [
            button(each.title, each.run, "link", each.name) for each in self._on_entry()[:3]
        ]
        set_tip(self._links[0], _("Keep the stage as it is now in place of this scene."))
        add = button(_("Add this scene"), lessons.add, "small", "add_scene")
        self._slide = button(_("Add a slide"), self._offer_slides, "small", "slide_menu")
        save = button(_("Save"), lessons.save, "small", "save_lesson")
        self._link_rows = row(
            row(*self._links, None, spacing=px(10)),
            row(None, self._undo, self._redo, spacing=px(10)),
            spacing=0,
        )
        self._button_rows = row(add, row(self._slide, save, spacing=px(4)), spacing=px(4))
        self._buttons = (add, self._slide, save)
        self._editing = holding(
            column(
                self._link_rows,
                self._button_rows,
                px(2),
                self._pace_buttons(px(4)),
                spacing=px(4),
            )
        )
        layout = column(
            row(heading(_("Lesson")), None, self._ready_made),
            self._title,
            self._list,
            self._editing,
            self._notes,
            self._next,
            spacing=px(6),
            margins=(px(12), px(12), px(12), px(10)),
        )
        layout.setStretchFactor(self._list, 4)
        self.setLayout(layout)
        self._layout, self._px = layout, px
        session.shown.connect(self._follow)

    def refresh(self) -> None:
        lessons, position = self._lessons, self._lessons.position
        self.setFixedWidth(self._px(320 if lessons.shows_next_step else 296))
        # While presenting, the notes and the next step take the room of the buttons.
        self._next.setVisible(lessons.shows_next_step)
        self._editing.setVisible(not lessons.shows_next_step)
        self._notes.setMaximumHeight(self._px(1000 if lessons.shows_next_step else 84))
        self._layout.setStretchFactor(self._notes, 4 if lessons.shows_next_step else 1)
        self._title.show_text(lessons.lesson.title)
        self._list.refresh()
        notes = "" if position is None else lessons.lesson.entries[position].notes
        if notes != text_in(self._notes):
            with QSignalBlocker(self._notes):
                self._notes.setPlainText(notes)
        for each in (*self._links, self._notes):
            each.setEnabled(position is not None)
        self._undo.setEnabled(lessons.can_undo)
        self._redo.setEnabled(lessons.can_redo)
        self._question.setEnabled(position is not None and lessons.can_change_entry)
        for command in pace_commands(lessons, self._session):
            show_state(self._pace[command.name], command)
            if position is None:
                self._pace[command.name].setEnabled(False)

    def _pace_buttons(self, gap: int) -> QBoxLayout:
        self._pace = {
            each.name: button(each.title, partial(self._set_pace, each.name), "small", each.name)
            for each in pace_commands(self._lessons, self._session)
        }
        ask = partial(self.commanded.emit, "question_menu")
        self._question = button(_("Question…"), ask, "small", "question_menu")
        start, end, jump, still, alone, every = self._pace.values()
        lines = ((start, end, every), (jump, still), (alone, self._question))
        return column(*(row(*line, spacing=gap) for line in lines), spacing=gap)

    def _set_pace(self, name: str) -> None:
        commands = pace_commands(self._lessons, self._session)
        next(each for each in commands if each.name == name).run()

    def _on_entry(self) -> list[Command]:
        lessons = self._lessons
        return [
            Command(
                "update",
                pgettext("button: keep the stage as this scene", "Update"),
                partial(self._on_current, lessons.update),
            ),
            Command("duplicate", _("Duplicate"), lessons.duplicate),
            Command("remove", _("Remove"), partial(self._on_current, lessons.remove)),
            Command("rename", _("Rename"), partial(self._on_current, self._list.rename)),
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Links or buttons that are too long for one line take two."""
        for rows, widgets, share in (
            (self._link_rows, (*self._links, self._undo, self._redo), 0.85),
            (self._button_rows, self._buttons, 1.1),  # A button's text can shrink a little.
        ):
            fits = sum(each.sizeHint().width() for each in widgets) <= share * self.width()
            set_direction(rows, is_across=fits)

    def _on_current(self, act: Callable[[int], None]) -> None:
        if self._list.currentRow() >= 0:
            act(self._list.currentRow())

    def _follow(self, displayed: StageFrames) -> None:
        if not displayed.live and not self.isHidden():
            self.refresh()

    def _offer_bundled(self) -> None:
        pop_up(self, self._lessons.bundled(), self._ready_made)

    def _offer_slides(self) -> None:
        titles = {"add_slide": _("Write a slide"), "insert_slides": _("Insert a PDF or pictures…")}
        commands = [
            Command(name, title, partial(self.commanded.emit, name))
            for name, title in titles.items()
        ]
        pop_up(self, commands, self._slide)

    def _write_notes(self) -> None:
        if (position := self._lessons.position) is not None:
            lesson = self._lessons.lesson.with_entry(position, notes=text_in(self._notes))
            self._lessons.set_lesson(lesson, typing=(lesson.entries[position].key, "notes"))
