"""The lesson's scenes and notes, beside the stage."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QPlainTextEdit

from mlsteps.core.engine import StageFrames
from mlsteps.core.text import _

from ..command import pop_up
from ..frame_widget import Context
from ..inputs import LineEdit
from ..session import Session
from ..widgets import button, column, heading, named, row, set_tip
from .lessons import Lessons
from .next_step import NextStep


class _SceneList(QListWidget):
    """While it has the focus, Delete is for the scene and not for the stage's selection."""

    def __init__(self, lessons: Lessons) -> None:
        super().__init__()
        self._lessons = lessons

    def show_titles(self, titles: list[str]) -> None:
        while self.count() > len(titles):
            self.takeItem(len(titles))
        for at, title in enumerate(titles):
            if at == self.count():
                self.addItem(item := QListWidgetItem())
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.item(at).setText(title)

    def event(self, event: QEvent) -> bool:
        # Qt's standard key for Delete includes Ctrl+D on X11, which is the dark theme here.
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Delete):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress and self.currentRow() >= 0:
            self._lessons.remove(self.currentRow())
        event.accept()
        return True


class LessonDrawer(QFrame):
    def __init__(self, lessons: Lessons, session: Session, context: Context) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self._lessons, px = lessons, context.theme.px
        self._title = named(LineEdit(), "lesson_title", _("The lesson's title"))
        self._title.setPlaceholderText(_("Title"))
        self._title.entered.connect(
            lambda title: lessons.set_lesson(replace(lessons.lesson, title=title))
        )
        self._list = named(_SceneList(lessons), "scenes", _("The lesson's scenes"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setEditTriggers(
            QListWidget.EditTrigger.DoubleClicked | QListWidget.EditTrigger.EditKeyPressed
        )
        set_tip(self._list, _("Click a scene to show it, and double-click to rename it."))
        self._list.currentRowChanged.connect(self._choose)
        self._list.itemClicked.connect(lambda item: self._choose(self._list.row(item)))
        self._list.itemChanged.connect(self._rename)
        self._notes = named(QPlainTextEdit(), "notes_text", _("Notes on this scene"))
        self._notes.setTabChangesFocus(True)
        self._notes.textChanged.connect(self._write_notes)
        self._next = NextStep(session, context)

        add = button(_("Add this scene"), lessons.add, "small", "add_scene")
        self._ready_made = button(_("Ready-made…"), self._offer_bundled, "link", "ready_made")
        self._bring_back = button(_("Bring back"), lessons.bring_back, "link", "bring_back")
        set_tip(self._bring_back, _("The scene that was last removed or updated."))
        self._links = [
            button(_("Up"), lambda: self._move(-1), "link", "move_up"),
            button(_("Down"), lambda: self._move(1), "link", "move_down"),
            button(_("Update"), lambda: lessons.update(self._list.currentRow()), "link", "update"),
            button(_("Remove"), lambda: lessons.remove(self._list.currentRow()), "link", "remove"),
        ]
        set_tip(self._links[2], _("Keep the stage as it is now in place of this scene."))
        layout = column(
            row(heading(_("Lesson")), None, self._ready_made),
            self._title,
            self._list,
            row(*self._links, None, spacing=px(12)),
            row(add, button(_("Save"), lessons.save, "small", "save_lesson"), None),
            row(heading(_("Notes")), None, self._bring_back),
            self._notes,
            self._next,
            spacing=px(6),
            margins=(px(14), px(16), px(14), px(12)),
        )
        layout.setStretchFactor(self._list, 1)
        layout.setStretchFactor(self._notes, 1)
        self.setLayout(layout)
        self._px = px
        session.shown.connect(self._follow)

    def refresh(self) -> None:
        lesson, position = self._lessons.lesson, self._lessons.position
        self.setFixedWidth(self._px(320 if self._lessons.shows_next_step else 240))
        self._next.setVisible(self._lessons.shows_next_step)
        self._title.show_text(lesson.title)
        notes = "" if position is None else lesson.entries[position].notes
        with QSignalBlocker(self._list), QSignalBlocker(self._notes):
            self._list.show_titles([entry.title for entry in lesson.entries])
            self._list.setCurrentRow(-1 if position is None else position)
            if notes != self._notes.toPlainText():
                self._notes.setPlainText(notes)
        for each in (*self._links, self._notes):
            each.setEnabled(position is not None)
        self._bring_back.setVisible(self._lessons.can_bring_back)

    def _follow(self, displayed: StageFrames) -> None:
        if not displayed.live and not self.isHidden():
            self.refresh()

    def _choose(self, position: int) -> None:
        if position >= 0:
            self._lessons.go_to(position)

    def _rename(self, item: QListWidgetItem) -> None:
        self._lessons.set_lesson(
            self._lessons.lesson.with_entry(self._list.row(item), title=item.text())
        )

    def _move(self, by: int) -> None:
        position = self._list.currentRow()
        self._lessons.set_lesson(self._lessons.lesson.moving(position, position + by))

    def _offer_bundled(self) -> None:
        pop_up(self, self._lessons.bundled, under=self._ready_made)

    def _write_notes(self) -> None:
        if (position := self._lessons.position) is not None:
            self._lessons.set_lesson(
                self._lessons.lesson.with_entry(position, notes=self._notes.toPlainText())
            )
