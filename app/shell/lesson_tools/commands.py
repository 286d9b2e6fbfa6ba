"""The commands that move through a lesson and change its entries."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mlsteps.core.text import _

from ..command import Command, pop_up
from ..window_base import BaseWindow
from .captions import CaptionEditor
from .pace import pace_commands
from .questions import question_commands


# fmt: off
def entry_commands(window: BaseWindow, captions: CaptionEditor) -> list[Command | None]:
    lessons = window.lessons

    def has_entries() -> bool:
        return bool(lessons.lesson.entries)

    def is_at_entry() -> bool:
        return lessons.position is not None

    def offer_questions() -> None:
        pop_up(window, question_commands(window), window.page.findChild(QWidget, "question_menu"))

    return [
        Command("duplicate_scene", _("&Duplicate this scene"), lessons.duplicate,
                ("Ctrl+Shift+D",), is_at_entry),
        Command("move_up", _("Move it &up"), partial(lessons.move_by, -1),
                ("Alt+Up",), is_at_entry),
        Command("move_down", _("Move it do&wn"), partial(lessons.move_by, 1),
                ("Alt+Down",), is_at_entry),
        None,
        Command("pace", _("&Pace"), entries=partial(pace_commands, lessons, window.session)),
        Command("question_menu", _("&Question…"), offer_questions, ("Ctrl+Shift+Y",)),
        Command("edit_caption", _("Replace the &caption"), captions.edit,
                enabled=captions.can_edit),
        Command("usual_caption", _("Restore the automatic caption"), captions.restore,
                enabled=captions.is_replaced),
        None,
        Command("overview", _("O&verview"), partial(_toggle_overview, window), ("O",), has_entries),
        Command("next_scene", _("Ne&xt scene"), partial(lessons.go_by, 1),
                ("Ctrl+PgDown",), has_entries),
        Command("previous_scene", _("Previous scene"), partial(lessons.go_by, -1),
                ("Ctrl+PgUp",), has_entries),
    ]
# fmt: on


def _toggle_overview(window: BaseWindow) -> None:
    from .overview import Overview

    if (overview := window.findChild(Overview, "overview")) is not None:
        overview.leave()
    else:
        window.player.pause()
        Overview(window)
