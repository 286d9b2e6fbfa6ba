"""Making, opening and checking a user's algorithm, and running it again when it is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from mlsteps.core import make_stage
from mlsteps.core.data.atomic import stamp_of
from mlsteps.core.engine import END, Stage, StageFrames, registry
from mlsteps.core.engine.registry import TopicEntry
from mlsteps.core.lessons.lesson import title_for
from mlsteps.core.own import STARTERS, SUFFIX
from mlsteps.core.text import _

from ..command import Command
from ..dialogs import ask_for_file, ending_in
from ..window_base import BaseWindow
from ..work import Job, timer
from .bar import own_position

if TYPE_CHECKING:
    from mlsteps.core.own.checking import Verdict

_LOOKING_MS = 150


class Algorithms(QObject):
    """It looks at a file's time again and again, which also works if an editor replaces it."""

    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window, self._session, self._work = window, window.session, window.work
        self._job: Job | None = None
        self._folder = Path()
        #: A file that was asked for but has not run yet, and what to do once it has.
        self._awaited: tuple[Path, Callable[[], object]] | None = None
        self._tried: dict[Path | TopicEntry, object] = {}  # The stamp that each was last read at.
        self._last_seen: dict[Path, object] = {}
        self._verdict: tuple[TopicEntry, str] | None = None  # It waits for its stage.
        self._looking = timer(self, _LOOKING_MS, self._look, repeats=True)
        self._session.shown.connect(self._follow)

    def file_commands(self) -> list[Command | None]:
        return [
            Command("new_algorithm", _("&New algorithm"), entries=self._starters),
            Command("open_algorithm", _("Open an al&gorithm…"), self.choose),
        ]

    def run_commands(self) -> list[Command | None]:
        def has_one() -> bool:
            return own_position(self._session.settled.stage) is not None

        beside = _("Compare with the b&uilt-in topic")
        return [
            Command("check_algorithm", _("Chec&k the algorithm"), self.check, ("Ctrl+K",), has_one),
            Command("built_in_beside", beside, self.compare, enabled=has_one),
            Command("stop", _("St&op"), self.stop, ("Ctrl+.",)),
        ]

    def new(self, topic: str, blank: bool) -> None:
        from mlsteps.core.own.starters import write_starter

        suggested = str(self._folder / f"my_{topic}{SUFFIX}")
        kinds = f"{_('Python files')} (*{SUFFIX})"
        keep = QFileDialog.Option.DontConfirmOverwrite  # No file is ever replaced.
        name, _kind = QFileDialog.getSaveFileName(
            self._window, _("New algorithm"), suggested, kinds, "", keep
        )
        if name:
            path = ending_in(SUFFIX, Path(name))
            self._work.start(partial(write_starter, topic, path, blank), lambda _: self.open(path))

    def choose(self) -> None:
        kinds = {_("Python files"): f"*{SUFFIX}"}
        if path := ask_for_file(self._window, _("Open an algorithm"), self._folder, kinds):
            self.open(path)

    def offer(self, path: Path) -> None:
        """For a file that has come without being named as an algorithm, as by a drop."""
        text = _(
            "“{name}” is a program, which can do all that you can. Run it only if you trust it."
        )
        self._window.page.banner.offer(
            text.format(name=path.name), _("Run it"), partial(self.open, path)
        )

    def open(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """If it has a mistake, it opens when it is saved without one."""
        path = path.expanduser().absolute()
        self._folder, self._awaited = path.parent, (path, then)
        self._looking.start()
        self._read(path, path, lambda entry: self._session.open(partial(make_stage, entry)))

    def compare(self) -> None:
        from mlsteps.core.own.beside import with_built_in

        def change(stage: Stage) -> Stage:
            position = own_position(stage)
            return stage if position is None else with_built_in(stage, position, playback)

        playback = self._session.playback
        self._session.change_stage(change)

    def check(self) -> None:
        """The file as it is now, which may be newer than the last good run."""
        stage = self._session.settled.stage
        if (position := own_position(stage)) is None:
            return
        shown = registry.find(stage.scenes[position].topic)
        path = shown.file or Path()

        def start(entry: TopicEntry) -> None:
            label = _("Checking {name}…").format(name=path.name)
            verdict = partial(_checked, replace(stage, focus=position), entry)
            self._job = self._work.start(verdict, partial(self._tell, entry), label)

        self._read(path, shown, start)

    def stop(self) -> None:
        self._window.player.pause()
        self._work.cancel(self._job)
        if self._session.is_busy:
            self._session.give_up()

    def close(self) -> None:
        self._looking.stop()
        if self._tried:
            from mlsteps.core.own.process import end_idle_children

            end_idle_children()

    def _starters(self) -> list[Command]:
        texts = {False: _("{topic}…"), True: _("{topic}, with functions to write…")}
        titles = {name: registry.find(name).title for name in STARTERS} | {"kdtree": _("kd-tree")}
        return [
            Command(name, text.format(topic=title), partial(self.new, name, blank))
            for blank, text in texts.items()
            for name, title in titles.items()
        ]

    def _read(
        self, path: Path, asker: Path | TopicEntry, use: Callable[[TopicEntry], object]
    ) -> None:
        from mlsteps.core.own import load

        def loaded(entry: TopicEntry) -> None:
            self._tried[entry] = stamp
            use(entry)

        stamp = self._tried[asker] = stamp_of(path)
        self._work.cancel(self._job)
        label = _("Running {name}…").format(name=path.name)
        self._job = self._work.start(partial(load, path), loaded, label)

    def _look(self) -> None:
        if self._awaited is not None and self._is_saved(self._awaited[0], self._awaited[0]):
            self.open(*self._awaited)
        for entry in {registry.find(each.topic) for each in self._session.settled.stage.scenes}:
            if entry.file is not None and self._is_saved(entry.file, entry):
                self._read(entry.file, entry, self._run_again)

    def _is_saved(self, path: Path, asker: Path | TopicEntry) -> bool:
        """A file that is missing, or that has only just changed, is still being written."""
        before, now = self._last_seen.get(path), stamp_of(path)
        self._last_seen[path] = now
        return now is not None and now == before and now != self._tried.get(asker)

    def _run_again(self, entry: TopicEntry) -> None:
        from mlsteps.core.own.loading import carried_over

        def change(stage: Stage) -> Stage:
            stage = carried_over(stage, entry)
            own = tuple(each for each in stage.scenes if each.topic == entry.name)
            if own:  # A run without an end is refused here, so that the last good one stays.
                playback.step_of(Stage(own).at(END))
            return stage

        playback = self._session.playback
        if self._session.is_busy:  # The earlier code may be stuck in a loop.
            self._session.give_up()
        self._session.change_stage(change)

    def _tell(self, entry: TopicEntry, verdict: "Verdict") -> None:
        from mlsteps.core.own.beside import with_built_in

        def make() -> Stage:
            both = with_built_in(alone, 0, playback)
            return (
                both.with_each(lambda scene: scene.selecting(verdict.rows))
                if verdict.rows
                else both
            )

        if verdict.stage is None:
            banner = self._window.page.banner
            (banner.confirm if verdict.is_same else banner.offer)(verdict.sentence)
            return
        alone, playback = verdict.stage, self._session.playback
        self._verdict = (entry, verdict.sentence)
        self._session.open(make)

    def _follow(self, displayed: StageFrames) -> None:
        entry = registry.find(displayed.stage.scene.topic)
        if self._awaited is not None and entry.file == self._awaited[0]:
            self._work.later(self._awaited[1])
            self._awaited = None
        if self._verdict is not None and entry is self._verdict[0]:
            # Later, since a new stage takes the banner away.
            sentence, self._verdict = self._verdict[1], None
            self._work.later(lambda: self._window.page.banner.offer(sentence))


def _checked(stage: Stage, entry: TopicEntry) -> "Verdict":
    """On the usual cases, and before them on the scene in focus."""
    from mlsteps.core.own.checking import check, usual_cases
    from mlsteps.core.own.loading import carried_over

    shown = Stage((carried_over(stage, entry).scene,), example=stage.example)
    return check(entry, [(title_for(shown), shown), *usual_cases(entry)])
