"""Your turn: the question that is open, the class's guess, and whether the answer is shown."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from mlsteps.core.engine import StageFrames, next_question
from mlsteps.core.text import Question, _, current_language

from ..player import Player
from ..session import Session
from ..work import Job, Work


class OpenQuestion(QObject):
    """What a quiz bar shows."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.question: Question | None = None
        self.guess: Any = None
        self.is_revealed = False
        self._language = current_language()

    @property
    def is_asking(self) -> bool:
        return self.question is not None and not self.is_revealed

    def ask(self, question: Question | None) -> None:
        self.question, self.guess, self.is_revealed = question, None, False

    def take(self, guess: Any) -> None:
        if self.is_asking:
            self.guess = guess
            self.changed.emit()

    def show_saved(self, displayed: StageFrames) -> None:
        """The question that a lesson asks there, or none. The guess stays for its answer."""
        if displayed.question != self.question:
            is_reworded = (
                self.question and displayed.question and self._language != current_language()
            )
            self.question, self.guess = displayed.question, self.guess if is_reworded else None
        self._language = current_language()
        self.is_revealed = self.question is not None and not displayed.is_asking
        self.changed.emit()


class Quiz(OpenQuestion):
    def __init__(self, session: Session, player: Player, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self._is_saved = False  # Whether the lesson asks it.
        self._session, self._player, self._work = session, player, work
        self._job: Job | None = None
        self._about: object = None
        self._asked_at = self._answered_at = 0
        session.shown.connect(self._follow)

    @property
    def asked_at(self) -> int | None:
        """The step of the open question, unless it is the lesson's."""
        return None if self.question is None or self._is_saved else self._asked_at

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
        find, found = partial(next_question, displayed.frame), partial(self._ask, displayed)
        self._job = self._work.start(find, found, _("Finding a question…"))
        self._work.hurry(self._job)
        self.changed.emit()

    def reword(self) -> None:
        """The open question in the current language. The guess stays."""
        if self.question is None or self._is_saved:
            return
        frame, asked = self._session.displayed.frame, self.question

        def use(question: Question | None) -> None:
            if question is not None and self.question is asked:
                self.question = question
                self.changed.emit()

        then = type(frame)(frame.scene.at(self._asked_at), frame.run)
        self._work.start(lambda: then.question, use)

    def close(self) -> None:
        if self._is_saved:
            self._session.change_stage(lambda stage: replace(stage, asked=None))
            return
        self.ask(None)
        self._player.instead_of_step = None
        self.changed.emit()

    def _ask(self, displayed: StageFrames, found: tuple[int, Question]) -> None:
        if self._session.displayed.stage != displayed.stage:
            return
        self._asked_at, question = found
        self._is_saved = False
        self._answered_at = displayed.frame.run.reach(question.reveals or self._asked_at + 1)
        self.ask(question)
        self._about = _subject(displayed, question)
        self._player.instead_of_step = self._reveal
        if self._asked_at != displayed.frame.index or displayed.question:
            self._session.go_to(self._asked_at)
        self.changed.emit()

    def _reveal(self) -> None:
        self._player.instead_of_step = None
        self._session.go_to(self._answered_at, animate=True)

    def _follow(self, displayed: StageFrames) -> None:
        if displayed.live:
            return
        if displayed.question is not None or self._is_saved:
            self._is_saved, self._player.instead_of_step = displayed.question is not None, None
            self.show_saved(displayed)
        if self.question is None or self._is_saved:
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
