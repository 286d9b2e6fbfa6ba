"""Saving a question with the step on the stage: the topic's, or one that the lecturer writes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QRadioButton

from mlsteps.core.engine import Asked, next_question
from mlsteps.core.lessons.entry import (
    LONGEST_CHOICE,
    LONGEST_TEXT,
    MOST_CHOICES,
    Entry,
    OwnQuestion,
    key_of,
)
from mlsteps.core.lessons.stops import Stop
from mlsteps.core.text import InputError, _, count

from ..command import Command
from ..dialogs import Dialog
from ..widgets import button, column, heading, label, named, row, set_text
from ..window_base import BaseWindow


def question_commands(window: BaseWindow) -> list[Command]:
    lessons, displayed = window.lessons, window.session.settled
    entry, stage = lessons.entry, displayed.stage
    step = stage.step if stage.asked is None else stage.asked.step
    is_last = displayed.at_end and step == stage.step
    saved = entry.questions if entry else {}
    key = key_of(step, is_last, saved)
    live = window.quiz.asked_at

    def keep(at: int, question: OwnQuestion | None) -> None:
        """It is asked at once, so that the lecturer sees it as the class will."""

        def changed(entry: Entry) -> Entry:
            questions = {**entry.questions, key if at == step else at: question}
            return replace(entry.including(at, is_last and at == step), questions=questions)

        if window.session.settled.stage.entry == stage.entry:
            lessons.change_entry(changed)
            window.session.change_stage(Stop(at, Asked(at, False)).on)

    def ask_live() -> None:
        if live is not None:
            keep(live, None)
        else:
            finding = _("Finding a question…")
            window.work.start(
                lambda: next_question(displayed.frame)[0], partial(keep, question=None), finding
            )

    def write() -> None:
        QuestionForm(window, saved.get(key), partial(keep, step)).open()

    def remove(entry: Entry) -> Entry:
        return replace(entry, questions={at: each for at, each in saved.items() if at != key})

    can_change = lessons.can_change_entry
    return [
        Command(
            "ask_live",
            _("Ask the class to predict the next step"),
            ask_live,
            enabled=lambda: can_change and (live is not None or not displayed.at_end),
        ),
        Command(
            "write_question",
            _("Edit my question…") if saved.get(key) else _("Write my own question…"),
            write,
            enabled=lambda: can_change,
        ),
        Command(
            "remove_question",
            _("Remove this step’s question"),
            partial(lessons.change_entry, remove),
            enabled=lambda: key in saved,
        ),
    ]


class QuestionForm(Dialog):
    def __init__(
        self, window: BaseWindow, old: OwnQuestion | None, keep: Callable[[OwnQuestion], None]
    ) -> None:
        super().__init__(window, _("A question for the class"))
        self._keep, px = keep, window.theme.px
        self._prompt = _field("prompt", _("Question"), LONGEST_TEXT, old.prompt if old else "")
        self._reason = _field("reason", _("Reason"), LONGEST_TEXT, old.reason if old else "")
        self._reason.setPlaceholderText(_("It is shown with the answer."))
        self._choices: list[tuple[QRadioButton, QLineEdit]] = []
        for position, text in enumerate(
            [*(old.choices if old else ()), *[""] * MOST_CHOICES][:MOST_CHOICES]
        ):
            number = count(position + 1)
            title = _("Choice {number} is right").format(number=number)
            mark = named(QRadioButton(self), f"right_{position}", title)
            mark.setChecked(old is not None and position == old.answer)
            title = _("Choice {number}").format(number=number)
            self._choices.append((mark, _field(f"choice_{position}", title, LONGEST_CHOICE, text)))
        self._problem = label(role="warning", wrap=True, name="question_problem")
        self._problem.hide()
        done = button(_("Keep the question"), self._finish, "primary", "keep_question")
        done.setDefault(True)
        self.setLayout(
            column(
                heading(_("Question")),
                self._prompt,
                heading(_("Choices, with the right one marked")),
                *(row(*pair) for pair in self._choices),
                heading(_("Reason")),
                self._reason,
                self._problem,
                row(None, button(_("Cancel"), self.reject, name="cancel_question"), done),
                spacing=px(6),
                margins=(px(18),) * 4,
            )
        )
        self.setMinimumWidth(px(520))
        self._prompt.setFocus()

    def _finish(self) -> None:
        typed = [(mark, field.text().strip()) for mark, field in self._choices]
        typed = [(mark, text) for mark, text in typed if text]
        answer = next((at for at, (mark, _text) in enumerate(typed) if mark.isChecked()), -1)
        choices = tuple(text for _mark, text in typed)
        try:
            prompt, reason = self._prompt.text().strip(), self._reason.text().strip()
            self._keep(OwnQuestion(prompt, choices, answer, reason))
        except InputError as error:
            set_text(self._problem, str(error))
        else:
            self.accept()


def _field(name: str, title: str, longest: int, text: str) -> QLineEdit:
    field = named(QLineEdit(text), name, title)
    field.setMaxLength(longest)
    return field
