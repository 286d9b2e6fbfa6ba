"""The commands and the buttons of the ink."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from mlsteps.core.engine import Stage
from mlsteps.core.text import InputError, _

from ...theme import Theme
from ..command import Command
from ..ink.state import Ink, with_ink
from ..lessons.lessons import Lessons
from ..session import Session
from ..widgets import button, row

_KEYS = {"pen": "D", "highlighter": "H", "spotlight": "L"}


def _titles() -> dict[str, str]:
    return {"pen": _("Pen"), "highlighter": _("Highlighter"), "spotlight": _("Spotlight")}


def ink_commands(ink: Ink, session: Session, lessons: Lessons) -> list[Command | None]:
    def tool(name: str, title: str) -> Command:
        run = partial(ink.toggle, name)
        return Command(name, title, run, (_KEYS[name],), checked=lambda: ink.tool == name)

    return [
        *(tool(name, title) for name, title in _titles().items()),
        Command("clear_ink", _("&Clear the ink"), ink.clear, ("C",)),
        Command(
            "keep_ink", _("&Keep the ink in the lesson"), partial(_keep, ink, session, lessons)
        ),
    ]


def _keep(ink: Ink, session: Session, lessons: Lessons) -> None:
    """In the entry that is on the stage. A stage that is in no entry becomes one."""

    def subjects(stage: Stage) -> object:
        return [(scene.topic, scene.data) for scene in stage.scenes]

    position, stage = lessons.position, session.settled.stage
    try:
        strokes = ink.hand_over()
    except InputError:
        session.failed.emit(InputError(_("There is too much ink to keep; undo some of it.")))
        return
    entry = None if position is None else lessons.lesson.entries[position]
    if entry is None or subjects(entry.stage) != subjects(stage):
        entry = lessons.add()
    if entry is None:
        return
    inked = replace(entry, stage=with_ink(strokes, entry.stage))
    lessons.set_lesson(lessons.lesson.replacing(inked))
    session.told.emit(_("The ink is now part of the lesson."))


class ToolButtons(QWidget):
    """For a touch screen, where there may be no keyboard."""

    def __init__(self, ink: Ink, theme: Theme) -> None:
        super().__init__()
        self._ink = ink
        self._tools = {
            name: button(title, partial(ink.toggle, name), "small", name, checkable=True)
            for name, title in _titles().items()
        }
        clear = button(_("Clear the ink"), ink.clear, "small", "clear_ink")
        self.setLayout(row(None, *self._tools.values(), clear, None, spacing=theme.px(6)))
        ink.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for name, each in self._tools.items():
            each.setChecked(name == self._ink.tool)
