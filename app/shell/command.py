"""A command is something in a menu, perhaps with keys. `Commands` turns them into actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QCursor, QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QMainWindow,
    QMenu,
    QWidget,
)
from shiboken6 import isValid

from .widgets import finish_typing

Key = QKeySequence.StandardKey
_USES_UP_AND_DOWN = (QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox)
#: What macOS keeps in the application menu. Without a role, Qt would guess from each title.
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
#: For each letter of the Russian layout, what the same key is on the US layout.
_LATIN = dict(
    zip(
        map(ord, "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ"),
        map(ord, "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`"),
        strict=True,
    )
)


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    run: Callable[[], object] = lambda: None
    keys: tuple[str | Key, ...] = ()
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    #: For a submenu in place of `run`: its commands, asked for each time that it opens.
    entries: Callable[[], list["Command"]] | None = None
    #: Keys that it gives up to a focused list or slider, except while presenting.
    spare_keys: tuple[str, ...] = ()


Menus = dict[str, list[Command | None]]  #: With None for a separator.


class Commands(QObject):
    def __init__(self, window: QMainWindow, menus: Menus, keeps_keys: Callable[[], bool]) -> None:
        super().__init__(window)
        self.actions: dict[str, QAction] = {}
        self._commands: list[Command] = []
        self._keeps_keys = keeps_keys
        self._window = window
        self._menus: list[QMenu] = []
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._share_keys)
        app.focusWindowChanged.connect(self._watch_keys)
        self.set_menus(menus)

    def set_menus(self, menus: Menus) -> None:
        window = self._window
        for action in self.actions.values():
            window.removeAction(action)
        window.menuBar().clear()
        for menu in self._menus:
            menu.deleteLater()
        self.actions, self._commands, self._menus = {}, [], []
        for title, commands in menus.items():
            menu = window.menuBar().addMenu(title)
            menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
            self._menus.append(menu)
            menu.aboutToShow.connect(self.refresh)
            for command in commands:
                if command is None:
                    menu.addSeparator()
                else:
                    action = self.actions[command.name] = _add(menu, command)
                    action.setMenuRole(_ROLES.get(command.name, QAction.MenuRole.NoRole))
                    self._commands.append(command)
                    window.addAction(action)  # So that its keys work while the menu bar is hidden.
        self.refresh()

    def run(self, name: str) -> None:
        self.actions[name].trigger()

    def refresh(self) -> None:
        for command in self._commands:
            show_state(self.actions[command.name], command)
        self._share_keys()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A key gets to the native window only if it is no shortcut. If it is a Russian letter,
        try the Latin letter on that key. Listing both as shortcuts would make them ambiguous."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        window = QApplication.activeWindow()
        if event.key() not in _LATIN or window is None or QApplication.activePopupWidget():
            return False
        latin = QKeyEvent(QEvent.Type.ShortcutOverride, _LATIN[event.key()], event.modifiers())
        keys = QKeySequence(latin.keyCombination())
        action = next((each for each in window.actions() if keys in each.shortcuts()), None)
        if action is None or not action.isEnabled():
            return False
        latin.ignore()
        QApplication.sendEvent(QApplication.focusWidget() or window, latin)
        if latin.isAccepted():  # By a field that is being typed in.
            return False
        action.trigger()
        return True

    def _watch_keys(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def _share_keys(self) -> None:
        gives_way = isinstance(QApplication.focusWidget(), _USES_UP_AND_DOWN)
        for command in self._commands:
            # The focus also moves while the window is being destroyed.
            if command.spare_keys and isValid(self.actions[command.name]):
                spare = () if gives_way and not self._keeps_keys() else command.spare_keys
                self.actions[command.name].setShortcuts(_sequences(*command.keys, *spare))


def pop_up(
    parent: QWidget, entries: Sequence[Command | None], at: QWidget | QPoint | None = None
) -> None:
    """Open a menu at a place on the screen, under a visible widget, or else at the pointer."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _fill(menu, entries)
    if isinstance(at, QWidget) and at.isVisible():
        at = at.mapToGlobal(at.rect().bottomLeft())
    menu.popup(at if isinstance(at, QPoint) else QCursor.pos())


def show_state(control: QAction | QAbstractButton, command: Command) -> None:
    if command.enabled is not None:
        control.setEnabled(command.enabled())
    if command.checked is not None:
        control.setCheckable(True)
        control.setChecked(command.checked())


def _add(menu: QMenu, command: Command) -> QAction:
    if (entries := command.entries) is None:
        action = menu.addAction(command.title)
    else:
        submenu = menu.addMenu(command.title)
        submenu.aboutToShow.connect(lambda: _fill(submenu, entries()))
        action = submenu.menuAction()
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.setShortcuts(_sequences(*command.keys))
    action.triggered.connect(lambda: finish_typing())
    action.triggered.connect(lambda: command.run())
    return action


def _fill(menu: QMenu, entries: Sequence[Command | None]) -> None:
    """Entries' titles are plain text, since they may be the names of users' files."""
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            show_state(_add(menu, replace(entry, title=entry.title.replace("&", "&&"))), entry)


def _sequences(*keys: str | Key) -> list[QKeySequence]:
    return [QKeySequence(key) for key in keys]
