"""The controls of the settings and looks that are declared for one place in the panel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from mlsteps.core import Frame, Scene
from mlsteps.core.engine import Change, Parameters, declarations

from ..theme import Theme
from .controls import Control, control_for
from .widgets import label

Send = Callable[[Change, bool], None]
#: Whether the field belongs to the look, its name, its control and its label.
_Row = tuple[bool, str, Control, QWidget | None]


class Form(QWidget):
    """Its controls are made when it first shows a frame, and are named `set_<field>`."""

    def __init__(self, place: str, theme: Theme, send: Send) -> None:
        super().__init__()
        self._place, self._theme, self._send = place, theme, send
        self._rows: list[_Row] | None = None
        self._shown = Parameters()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(theme.px(6))
        self._grid.setColumnMinimumWidth(0, theme.px(96))
        self._grid.setColumnStretch(1, 1)

    def show_frame(self, frame: Frame[Any, Any, Any]) -> None:
        if self._rows is None:
            self._rows = [
                self._add(is_look, name, control_for(declaration, self._theme))
                for is_look, values in ((False, frame.scene.settings), (True, frame.look))
                for name, declaration in declarations(type(values)).items()
                if declaration.place == self._place
            ]
        settings = self._shown = frame.story.settings_at(frame.step)
        for is_look, name, control, title in self._rows:
            when = control.declaration.when
            applies = when is None or when(frame)
            for widget in (control, title or control):
                if widget.isHidden() == applies:
                    widget.setVisible(applies)
            if applies:
                control.show_value(getattr(frame.look if is_look else settings, name), frame.story)

    def _add(self, is_look: bool, name: str, control: Control) -> _Row:
        control.input.setObjectName(f"set_{name}")
        control.chosen.connect(partial(self._choose, is_look, name))
        control.hide()
        title = None if control.has_label else label(control.declaration.label)
        at = self._grid.rowCount()
        if title is not None:
            title.hide()
            self._grid.addWidget(title, at, 0, 1, 2 if control.is_wide else 1)
        if control.is_wide:
            self._grid.addWidget(control, at + (title is not None), 0, 1, 2)
        else:
            self._grid.addWidget(control, at, 1)
        return is_look, name, control, title

    def _choose(self, is_look: bool, name: str, value: Any, finished: bool) -> None:
        if is_look:
            self._send(lambda scene: scene.with_look(**{name: value}), finished)
        else:
            self._send(partial(_with_setting, name, value, self._shown), finished)


def _with_setting(name: str, value: Any, shown: Parameters, scene: Scene) -> Scene:
    """An edit may have changed what is `shown`. Choosing the run's own value then undoes that."""
    changed = scene.with_settings(**{name: value})
    if changed is scene and scene.edits and getattr(shown, name) != getattr(scene.settings, name):
        return replace(scene, edits=(), step=0)
    return changed
