"""Saving and copying a figure in the window: from the Export menu, and by a right click."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from mlsteps.core.engine import Frame
from mlsteps.core.engine.figures import ReportFigure
from mlsteps.core.export.figure import figures_of
from mlsteps.core.text import _

from ..command import Command, pop_up
from ..frame_widget import FrameWidget
from ..widgets import FIGURE_KEY
from ..window_base import BaseWindow

#: Asks where to save, given a first name for the file, and runs the job that writes it.
Save = Callable[[str, Callable[[Path], None]], None]
_TYPES = {".png": "image/png", ".svg": "image/svg+xml", ".pdf": "application/pdf"}


class FigureMenu(QObject):
    def __init__(self, window: BaseWindow, save: Save) -> None:
        super().__init__(window)
        self._window, self._save = window, save
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        window.customContextMenuRequested.connect(self._offer_at)

    def commands(self) -> list[Command]:
        """One with a submenu, if the scene in focus has figures."""
        frame = self._window.session.settled.frame
        entries = partial(self._submenus, frame, figures := figures_of(frame))
        return [Command("figures", _("A figure for a report"), entries=entries)] if figures else []

    def _offer_at(self, at: QPoint) -> None:
        widget, key = self._window.childAt(at), None
        while widget is not None:
            key = key or widget.property(FIGURE_KEY)
            if isinstance(widget, FrameWidget):
                break
            widget = widget.parentWidget()
        if widget is None:
            return
        frame = widget.settled
        figures = [each for each in figures_of(frame) if each.plot_key == key]
        if len(figures) == 1:
            pop_up(self._window, self._formats(frame, figures[0]))
        elif figures:
            pop_up(self._window, self._submenus(frame, figures))

    def _submenus(self, frame: Frame[Any, Any, Any], figures: list[ReportFigure]) -> list[Command]:
        return [
            Command(each.name, each.title, entries=partial(self._formats, frame, each))
            for each in figures
        ]

    def _formats(self, frame: Frame[Any, Any, Any], figure: ReportFigure) -> list[Command]:
        def save(suffix: str) -> None:
            from .figures import save_figure

            name, work = f"{frame.scene.topic.partition('.')[0]}-{figure.name}", self._window.work
            self._save(name + suffix, lambda path: save_figure(frame, figure.name, path, work))

        text = _("Save the figure as {format}…")
        return [
            Command("copy", _("Copy the figure"), partial(self._copy, frame, figure)),
            *(
                Command(each, text.format(format=each[1:].upper()), partial(save, each))
                for each in _TYPES
            ),
        ]

    def _copy(self, frame: Frame[Any, Any, Any], figure: ReportFigure) -> None:
        """In all formats at once, so that each program takes the best one that it knows."""
        from .figures import painted_figure

        def put(files: list[bytes]) -> None:
            content = QMimeData()
            content.setImageData(QImage.fromData(files[0]))
            for kind, file in zip(_TYPES.values(), files, strict=True):
                content.setData(kind, file)
            QApplication.clipboard().setMimeData(content)
            self._window.session.told.emit(_("The figure is on the clipboard."))

        work = self._window.work
        work.start(
            partial(painted_figure, frame, figure, _TYPES, work), put, _("Copying the figure…")
        )
