"""Your turn: the question that is open, the class's guess, and whether the answer is shown."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from mlsteps.core import InputError
from mlsteps.core.engine import StageFrames
from mlsteps.core.text import Question, _

from ..player import Player
from ..session import Session
from ..work import Job, Work

_FARTHEST = 24  # How many steps ahead it looks for a question.


class Quiz(QObject):
    changed = Signal()

    def __init__(self, session: Session, player: Player, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self.question: Question | None = None
        self.guess: Any = None
        self.is_revealed = False
        self._session, self._player, self._work = session, player, work
        self._job: Job | None = None
        self._about: object = None
        self._asked_at = self._answered_at = 0
        session.shown.connect(self._follow)

    @property
    def is_asking(self) -> bool:
        return self.question is not None and not self.is_revealed

    def without_answer(self, displayed: StageFrames) -> StageFrames:
        """While it asks, the results are hidden, and so is a picture that has the answer."""
        if self.question is None or self.is_revealed:
            return displayed
        return replace(displayed, instead=self.question.instead, is_asking=True)

    def toggle(self) -> None:
        """Ask about the next step, or take back a question that is still open."""
        if self.is_asking:
            self.close()
            return
        self._player.pause()
        self._work.cancel(self._job)
        displayed = self._session.displayed
        find, found = partial(_next_question, displayed), partial(self._ask, displayed)
        self._job = self._work.start(find, found, _("Finding a question…"))
        self._work.hurry(self._job)
        self.changed.emit()

    def close(self) -> None:
        self.question, self.guess, self.is_revealed = None, None, False
        self._player.instead_of_step = None
        self.changed.emit()

    def take(self, guess: Any) -> None:
        if self.is_asking:
            self.guess = guess
            self.changed.emit()

    def _ask(self, displayed: StageFrames, found: tuple[int, Question]) -> None:
        if self._session.displayed.stage != displayed.stage:
            return
        self._asked_at, question = found
        self._answered_at = displayed.frame.run.reach(question.reveals or self._asked_at + 1)
        self.question, self.guess, self.is_revealed = question, None, False
        self._about = _subject(displayed, question)
        self._player.instead_of_step = self._reveal
        if self._asked_at != displayed.frame.index:
            self._session.go_to(self._asked_at)
        self.changed.emit()

    def _reveal(self) -> None:
        self._player.instead_of_step = None
        self._session.go_to(self._answered_at, animate=True)

    def _follow(self, displayed: StageFrames) -> None:
        if self.question is None or displayed.live:
            return
        index, is_same = displayed.frame.index, _subject(displayed, self.question) == self._about
        if is_same and index == self._answered_at:
            self._player.instead_of_step, self.is_revealed = None, True
            self.changed.emit()
        elif not is_same or self.is_revealed or index != self._asked_at:
            self.close()


def _subject(displayed: StageFrames, question: Question) -> object:
    """What must stay the same for the question to be valid: the run, and where its points are."""
    scene = displayed.frame.scene
    look = scene.look.values() if question.has_places else {}
    ignored = dict.fromkeys(("zoom", "folds", "panes", "chart", "row"))
    return displayed.stage.focus, scene.setup, look | ignored


def _next_question(displayed: StageFrames) -> tuple[int, Question]:
    frame = displayed.frame
    for _step in range(_FARTHEST):
        if frame.status != "running":
            break
        if not frame.run.is_edited_at(frame.index) and (question := frame.question):
            return frame.index, question
        frame = type(frame)(frame.scene.at(frame.run.reach(frame.index + 1)), frame.run)
    raise InputError(_("There is nothing more to predict from here; go back or restart first."))
