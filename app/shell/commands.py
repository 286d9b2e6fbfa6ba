"""One table of commands, which feeds the menus and the keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from mlsteps.core import topics
from mlsteps.core.language import _
from mlsteps.core.playback import Press
from mlsteps.core.scene import END

from .command import Command, Key

if TYPE_CHECKING:
    from .window import Window


def menus_of(window: "Window") -> dict[str, list[Command | None]]:
    """Each menu's commands, with None for a separator."""
    session, player = window.session, window.player

    def press(which: Press) -> None:
        player.pause()
        session.press(which)

    def go_to(step: int) -> None:
        player.pause()
        session.go_to(step)

    tabs = [
        Command(tab, title, partial(window.show_tab, tab), (f"Ctrl+{number}",))
        for number, (tab, title) in enumerate(topics.TABS.items(), 1)
        if any(topic.tab == tab for topic in topics.TOPICS)
    ]
    # fmt: off
    return {
        _("&File"): [
            *window.own_data.file_commands(),
            None,
            Command("quit", _("&Quit"), window.close, ("Ctrl+Q",)),
        ],
        _("&Edit"): [
            Command("undo", _("&Undo"), session.undo, (Key.Undo,),
                    enabled=lambda: session.history.can_undo),
            Command("redo", _("&Redo"), session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"),
                    enabled=lambda: session.history.can_redo),
            None,
            Command("delete", _("&Delete the selection"),
                    lambda: window.page.stage.view.delete_selection(), ("Del", "Backspace")),
            *window.own_data.edit_commands(),
        ],
        _("&Run"): [
            Command("step", _("&Step"), partial(press, "step"), ("Space", "Right", "PgDown")),
            Command("back", _("&Back"), partial(press, "back"), ("Left", "PgUp")),
            Command("single_step", _("Single s&tep"), partial(press, "single step"),
                    ("Shift+Right", "Shift+Space", "Shift+PgDown")),
            Command("single_back", _("Single step b&ack"), partial(press, "single back"),
                    ("Shift+Left", "Shift+PgUp")),
            None,
            Command("play", _("&Play or pause"), player.toggle, ("P",)),
            Command("restart", _("&Restart"), partial(go_to, 0), ("Home",)),
            Command("end", _("Go to the &end"), partial(go_to, END), ("End",)),
        ],
        _("&View"): [
            *tabs,
            None,
            Command("fit", _("&Fit the view"), lambda: window.page.stage.fit(), ("F",)),
            Command("dark", _("&Dark theme"), window.toggle_theme, ("Ctrl+D",),
                    checked=lambda: window.theme.name == "dark"),
            Command("animate", _("&Animate steps"), window.toggle_animation,
                    checked=lambda: player.animates),
        ],
    }
    # fmt: on


class Commands:
    """The window's actions, by name."""

    def __init__(self, window: "Window") -> None:
        self.actions: dict[str, QAction] = {}
        self._commands: list[Command] = []
        for title, commands in menus_of(window).items():
            menu = window.menuBar().addMenu(title)
            for command in commands:
                if command is None:
                    menu.addSeparator()
                else:
                    window.addAction(self._add(menu, command))
            menu.aboutToShow.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for command in self._commands:
            if command.enabled is not None:
                self.actions[command.name].setEnabled(command.enabled())
            if command.checked is not None:
                self.actions[command.name].setChecked(command.checked())

    def _add(self, menu: QMenu, command: Command) -> QAction:
        if command.entries is None:
            action = menu.addAction(command.title)
        else:
            submenu = menu.addMenu(command.title)
            submenu.aboutToShow.connect(partial(_fill, submenu, command.entries))
            action = submenu.menuAction()
        action.setShortcuts([QKeySequence(key) for key in command.keys])
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: command.run())
        self.actions[command.name] = action
        self._commands.append(command)
        return action


def _fill(menu: QMenu, entries: Callable[[], list[Command]]) -> None:
    menu.clear()
    for entry in entries():
        menu.addAction(entry.title.replace("&", "&&"), entry.run)
