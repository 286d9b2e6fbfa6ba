"""Small pictures of a lesson's entries. Each is made when it is first looked at, and then kept."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage

from mlsteps.core.engine import Playback, Scene
from mlsteps.core.lessons.entry import Entry
from mlsteps.core.lessons.lesson import Lesson
from mlsteps.core.numerics import sparing_a_core
from mlsteps.core.text import current_language

from ...theme import THEMES, Theme
from ..renderer import offscreen_renderer
from ..session import Session
from ..work import Job, Work, timer

_DRAWN_SIZE = (800, 450)
_WIDTH = 480  # Pixels.
_QUIET_MS = 500  # Without any change of the stage, so that no animation or drag is disturbed.


class Thumbnails(QObject):
    made = Signal()

    def __init__(self, session: Session, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._work = session, work
        self._images: dict[Hashable, QImage] = {}
        self._latest: dict[int, QImage] = {}  # By entry. It is shown while the next is made.
        self._wanted: dict[int, Theme] = {}
        self._job: Job | None = None
        self._timer = timer(self, _QUIET_MS, self._make_next)
        session.shown.connect(self._wait)

    def image_of(self, entry: Entry, theme: Theme) -> QImage | None:
        """If it is not there yet, `made` tells when it is."""
        if (image := self._images.get(_subject(entry, theme))) is not None:
            self._latest[entry.key] = image
            return image
        self._wanted[entry.key] = theme
        if self._job is None and not self._timer.isActive():
            self._timer.start()
        return self._latest.get(entry.key)

    def drop_requests(self) -> None:
        """The lists that are still visible ask again."""
        self._wait()
        self._wanted.clear()
        self.made.emit()

    def _wait(self) -> None:
        if self._wanted or self._job:
            self._work.cancel(self._job)
            self._job = None
            self._timer.start()

    def _make_next(self) -> None:
        entries = self._session.lesson.entries
        wanted = [(each, self._wanted[each.key]) for each in entries if each.key in self._wanted]
        missing = [pair for pair in wanted if _subject(*pair) not in self._images]
        if self._session.is_busy:
            self._timer.start()
        elif missing:
            keep = partial(self._keep, _subject(*missing[0]))
            draw = partial(self._draw, *missing[0])
            self._job = self._work.start(draw, keep, failed=lambda _error: keep(QImage()))
        else:
            self._wanted.clear()
            self._drop_unused()

    def _draw(self, entry: Entry, theme: Theme) -> QImage:
        """In a job. The UI thread does its parts one at a time."""
        stage = entry.opening.with_each(Scene.without_panel)
        with sparing_a_core():
            displayed = Lesson(entries=(entry,)).show(Playback(), stage)
        displayed = replace(displayed, heading=None)
        with offscreen_renderer(self._work, theme, _DRAWN_SIZE) as renderer:
            image = renderer.image_of(displayed, self._work, 1.0)
        return image.scaledToWidth(_WIDTH, Qt.TransformationMode.SmoothTransformation)

    def _keep(self, subject: Hashable, image: QImage) -> None:
        self._images[subject], self._job = image, None
        self.made.emit()
        self._make_next()

    def _drop_unused(self) -> None:
        """A subject holds its data, which may be large."""
        entries = self._session.lesson.entries
        used = {_subject(entry, theme) for entry in entries for theme in THEMES.values()}
        self._images = {key: image for key, image in self._images.items() if key in used}
        self._latest = {e.key: self._latest[e.key] for e in entries if e.key in self._latest}


def _subject(entry: Entry, theme: Theme) -> Hashable:
    return entry.stage.scenes, entry.pace.data_alone, theme.name, current_language()
