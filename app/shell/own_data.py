"""Opening the user's own data, and keeping it at hand for every topic that can use it."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from mlsteps.core import make_stage, topics
from mlsteps.core.data.source import Data, Source
from mlsteps.core.language import _
from mlsteps.core.playback import Showing

from .command import Command, Key
from .session import Session
from .work import Job, Work


class OwnData(QObject):
    def __init__(self, session: Session, work: Work, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._work, self._window = session, work, parent
        self._opened: dict[Source, Data] = {}
        self._job: Job | None = None
        self._folder = ""
        session.shown.connect(self._keep)
        self._keep(session.showing)

    def file_commands(self) -> list[Command | None]:
        return [Command("open", _("&Open data…"), self.choose, (Key.Open,))]

    def edit_commands(self) -> list[Command | None]:
        return []

    def data_for(self, topic: str) -> Data | None:
        """The data that was last opened, if `topic` takes its kind."""
        return self._opened.get(topics.find(topic).takes)

    def choose(self) -> None:
        patterns = self._taker().takes.patterns
        kinds = f"{_('Data')} ({patterns});;{_('All files')} (*)"
        path, _kind = QFileDialog.getOpenFileName(self._window, _("Open data"), self._folder, kinds)
        if path:
            self.open(Path(path))

    def open(self, path: Path, **options: Any) -> None:
        """Read a file in the background, and put it on the stage if the topic can use it."""
        topic = self._taker()
        self._folder = str(path.parent)
        self._work.cancel(self._job)
        self._job = self._work.start(
            partial(topic.takes.load, path, **options),
            partial(self.use, topic.name),
            _("Reading {name}…").format(name=path.name),
        )

    def use(self, topic: str, data: Data) -> None:
        self._session.open(partial(make_stage, topic, data))

    def _taker(self) -> topics.Topic:
        """The current topic or, if it takes no data, the nearest that does."""
        current = topics.find(self._session.topic)
        beside = [topic for topic in topics.TOPICS if topic.tab == current.tab]
        return next(each for each in (current, *beside, *topics.TOPICS) if each.needs_data)

    def _keep(self, showing: Showing) -> None:
        scene = showing.stage.scene
        if showing.stage.example is None and scene.data is not None and not showing.live:
            self._opened[topics.find(scene.topic).takes] = scene.data
