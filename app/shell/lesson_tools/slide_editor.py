"""The title and the Markdown of the slide on the stage, in the place of the panel."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget
from shiboken6 import isValid

from mlsteps.core.data import PICTURE_FILES, PICTURE_SUFFIXES
from mlsteps.core.data.slide_pictures import encoded, read_picture
from mlsteps.core.engine import StageFrames
from mlsteps.core.engine.slides import SlideSettings, form_of, pictures_of, with_text
from mlsteps.core.text import InputError, _

from ...plots.pixels import as_pillow
from ..dialogs import ask_for_files
from ..frame_widget import Context
from ..inputs import text_in
from ..lessons.lessons import Lessons
from ..session import Session
from ..widgets import button, column, heading, holding, label, named, row, set_text


class MarkdownField(QPlainTextEdit):
    pictured = Signal(object)  #: With a function that reads a pasted or dropped picture.

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        if source.hasUrls() and source.urls()[0].isLocalFile():  # The window opens other files.
            return bool(_picture_files(source))
        return source.hasImage() or source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := _picture_files(source):
            self.pictured.emit(lambda: list(map(read_picture, paths)))
        # Office programs offer copied text as a picture too.
        elif source.hasImage() and (source.hasUrls() or not source.text().strip()):
            image = QImage(source.imageData())
            self.pictured.emit(lambda: [_encoded(image)])
        else:
            self.insertPlainText(source.text())


class SlideEditor(QWidget):
    """What is typed goes to the lesson at once, and the stage is its preview."""

    def __init__(self, session: Session, lessons: Lessons, context: Context) -> None:
        super().__init__()
        named(self, "slide_editor", _("Slide editor"))
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._session, self._lessons, self._work = session, lessons, context.work
        self._pictures: dict[str, bytes] = {}  # Also removed ones, which undo may bring back.
        self._loaded: tuple[int | None, str] | None = None  # The entry's key, and the Markdown.
        self._title = named(QLineEdit(), "slide_title", _("Title of the slide"))
        self._title.textEdited.connect(lambda title: self._keep(title=title))
        self._field = named(MarkdownField(), "slide_text", _("Text of the slide, in Markdown"))
        self._field.setTabChangesFocus(True)
        self._field.textChanged.connect(self._keep_text)
        self._field.pictured.connect(self._insert_pictures)
        self._remark = label(wrap=True, name="slide_remark")
        px = context.theme.px
        choose = button(_("Insert a picture…"), self._choose_pictures, "link", "insert_picture")
        syntax = label(_syntax(), "muted", wrap=True)
        parts = (row(heading(_("Text")), None, choose), self._field, self._remark, syntax)
        self._text_part = holding(column(*parts, spacing=px(6), stretch=self._field))
        self._about = label(_("This slide is a picture, so it has no text to edit."), "muted", True)
        parts_above = (heading(_("Title")), self._title, px(6), self._about)
        layout = column(*parts_above, self._text_part, None, spacing=px(6), margins=(px(16),) * 4)
        layout.setStretchFactor(self._text_part, 1000)
        self.setLayout(layout)
        self.setMinimumWidth(px(290))
        lessons.changed.connect(self._show_title)

    def show_stage(self, displayed: StageFrames) -> None:
        stage = displayed.stage
        settings = stage.scene.settings
        assert isinstance(settings, SlideSettings)
        is_text, shown = form_of(stage) == "text", (stage.entry, settings.text)
        self._text_part.setVisible(is_text)
        self._about.setVisible(not is_text)
        self._show_title()
        if self._session.has_requests:  # More has been typed than the stage shows.
            return
        if shown != self._loaded:
            self._loaded = shown
            self._pictures |= pictures_of(stage.scene) if is_text else {}
            self._load(settings.text)
        set_text(self._remark, displayed.frame.summary)

    def _load(self, text: str) -> None:
        with QSignalBlocker(self._field):
            self._field.setPlainText(text)

    def _show_title(self) -> None:
        position = self._lessons.position
        title = "" if position is None else self._lessons.lesson.entries[position].title
        self._title.setEnabled(position is not None)
        if title != self._title.text():
            self._title.setText(title)

    def _keep_text(self) -> None:
        stage, text = self._session.settled.stage, text_in(self._field)
        if form_of(stage) != "text" or self._loaded is None or self._loaded[0] != stage.entry:
            return
        try:
            edited = stage.with_scene(0, with_text(stage.scene, text, self._pictures))
        except InputError as error:  # Text that stayed in the field would seem to be kept.
            cursor = self._field.textCursor()
            place = cursor.position() - len(text) + len(self._loaded[1])
            self._load(self._loaded[1])
            cursor.setPosition(min(max(place, 0), len(self._loaded[1])))
            self._field.setTextCursor(cursor)
            set_text(self._remark, str(error))
            return
        self._loaded = (stage.entry, text)
        self._session.change_stage(lambda now: edited if now.entry == stage.entry else now)
        self._keep(stage=replace(edited, asked=None))

    def _keep(self, **changes: object) -> None:
        lessons = self._lessons
        if (position := lessons.position) is not None:
            typing = (lessons.lesson.entries[position].key, *changes)
            lessons.set_lesson(lessons.lesson.with_entry(position, **changes), typing=typing)

    def _choose_pictures(self) -> None:
        if paths := ask_for_files(self, _("Insert a picture"), {_("Pictures"): PICTURE_FILES}):
            self._insert_pictures(lambda: [read_picture(each) for each in paths])

    def _insert_pictures(self, read: Callable[[], list[bytes]]) -> None:
        entry = self._session.settled.stage.entry

        def insert(contents: list[bytes]) -> None:
            # A name that follows from the content lets a picture be copied to another slide.
            new = {f"picture-{hashlib.sha256(each).hexdigest()[:6]}": each for each in contents}
            markdown = "\n\n" + " ".join(f"![]({name})" for name in new) + "\n"
            if isValid(self) and self.isVisible() and self._session.settled.stage.entry == entry:
                self._pictures |= new
                self._field.insertPlainText(markdown)
                self._field.setFocus()
            else:
                self._append(entry, markdown, new)

        self._work.start(read, insert, _("Reading the picture…"))

    def _append(self, key: int | None, markdown: str, pictures: dict[str, bytes]) -> None:
        """To the end of a slide that the user has left, or whose editor has closed."""
        lesson = self._lessons.lesson
        entry = next((each for each in lesson.entries if each.key == key), None)
        if entry is None or form_of(entry.stage) != "text":  # The user has removed the slide.
            return
        scene = entry.stage.scene
        assert isinstance(scene.settings, SlideSettings)
        try:
            scene = with_text(scene, scene.settings.text + markdown, pictures_of(scene) | pictures)
        except InputError as error:
            self._work.failed.emit(error)
            return
        self._session.change_stage(
            lambda now: now.with_scene(0, scene) if entry.holds(now) else now
        )
        self._lessons.set_lesson(
            lesson.replacing(replace(entry, stage=entry.stage.with_scene(0, scene)))
        )


def _syntax() -> str:
    return _(
        "- bullet    1. numbered    # heading\n"
        "**bold**    *italic*    `code`    > muted line\n"
        "$x^2$ in a line    $$x^2$$ on its own line"
    )


def _picture_files(source: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile())
    return [path for path in paths if path.suffix.lower() in PICTURE_SUFFIXES]


def _encoded(image: QImage) -> bytes:
    if image.isNull():
        raise InputError(_("The picture on the clipboard cannot be read."))
    return encoded(as_pillow(image))
