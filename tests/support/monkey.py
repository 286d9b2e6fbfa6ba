"""A seeded monkey at the real window: `python tests/support/monkey.py ACTIONS [SEED]`.

It fails on an exception, a Qt warning, a picture that differs from a fresh run, or a leak.
"""

import gc
import os
import random
import sys
import tempfile
import threading
import time
import traceback
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np
from driver import LEFT, Driver
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, QSettings, Qt, qInstallMessageHandler
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QSlider,
    QWidget,
)

from mlsteps.app.plots.plane import Plane
from mlsteps.core import InputError, Run
from mlsteps.core.engine import registry

KEYS = [
    *["PgDown"] * 12,
    *["Left", "Ctrl+Z", "Esc"] * 3,
    *["Shift+Right", "Home", "End", "P", "P", "Y", "F", "Del", "Ctrl+Shift+Z", "B", "?"],
    *["A", "R", "S", "Ctrl+L", "Ctrl+P", "Ctrl+R", "Ctrl+T", "Ctrl+Shift+E", "Tab", "Return"],
]
REBUILDING_KEYS = ["F5", "Ctrl+D", "Ctrl++", "Ctrl+-", "Ctrl+0", "Ctrl+Shift+C"]
TEXTS = [
    "",
    "0",
    "1",
    "2",
    "7",
    "-3",
    "0,5",
    "1e-9",
    "1e99",
    "1, 2",
    "1 2 3",
    "abc",
    "x^2+y",
    "<b>",
]
Mouse = QEvent.Type


def write_files(folder):
    numbers = np.random.RandomState(0)
    tables = {
        "plain.csv": "x,y\n"
        + "".join(f"{a:.2f},{b:.2f}\n" for a, b in numbers.normal(size=(30, 2))),
        "labeled.csv": "a;b;c;kind\n"
        + "".join(f"{n % 7},5;{n * n % 11};{n % 3 or ''};{'pq'[n % 2]}\n" for n in range(25)),
        "one.csv": "x\n1\n2\n9\n",
        "single.csv": "x,y\n1,1\n",
        "words.txt": "red green\nblue green sky\nred apple pie\napple pie sky\n",
        "empty.csv": "",
        "cut.mlsteps": "PK",
    }
    for name, text in tables.items():
        (folder / name).write_text(text)
    np.save(folder / "dense.npy", numbers.normal(size=(3500, 2)))
    Image.fromarray(numbers.randint(0, 255, (20, 30, 3), dtype=np.uint8)).save(folder / "noise.png")
    return [folder / name for name in (*tables, "dense.npy", "noise.png", "absent.csv")]


class Monkey:
    def __init__(self, seed, folder):
        self.random = random.Random(seed)
        self.files = write_files(folder)
        self.faults, self.recent = [], deque(maxlen=12)
        self.ui = Driver(size=(1200, 800))
        self.ui.window.player.animates = True
        self.ui.window.player.set_speed(16.0)
        for source in (self.ui.window.session, self.ui.window.work):
            source.failed.connect(self.note)

    def note(self, error):
        if not isinstance(error, InputError):
            self.fault("".join(traceback.format_exception(error)))

    def fault(self, text):
        self.faults.append(f"{text}\nin {self.ui.window.session.topic}, after {list(self.recent)}")

    def any_of(self, kind):
        found = self.ui.window.page.findChildren(kind)
        usable = [each for each in found if each.isVisible() and each.isEnabled()]
        usable = [each for each in usable if not isinstance(each, QHeaderView)]
        return self.random.choice(usable) if usable else None

    def spot(self, widget):
        return QPoint(*(self.random.randrange(max(side, 1)) for side in widget.size().toTuple()))

    def place(self, plane):
        handles, points, luck = plane.handles.handles, plane.points.xy, self.random.random()
        if handles and luck < 0.5:
            return self.random.choice(handles).at
        if len(points) and luck < 0.75:
            return points[self.random.randrange(len(points))]
        return plane.shown.to_data(self.spot(plane).toTuple())

    def act(self):
        actions = {
            self.press_key: 30,
            self.press_button: 18,
            self.use_mouse: 24,
            self.choose: 8,
            self.type_text: 6,
            self.slide: 5,
            self.click_in_list: 4,
            self.switch_topic: 2,
            self.open_file: 1.5,
            self.rebuild: 1,
            self.resize: 0.5,
        }
        (action,) = self.random.choices(list(actions), list(actions.values()))
        self.recent.append(action.__name__)
        action()
        self.breathe()
        if (popup := QApplication.activePopupWidget()) is not None:
            popup.close()
            self.ui.window.activateWindow()

    def breathe(self):
        """Often, but not always, let the window catch up."""
        deadline = time.monotonic() + self.random.choice([0, 0.05, 0.5])
        QApplication.processEvents()
        while self.ui.window.session.is_busy and time.monotonic() < deadline:
            QTest.qWait(1)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def press_key(self, keys=KEYS):
        self.recent.append(key := self.random.choice(keys))
        QTest.keySequence(QApplication.focusWidget() or self.ui.window, QKeySequence(key))

    def rebuild(self):
        self.press_key(REBUILDING_KEYS)

    def press_button(self):
        if button := self.any_of(QAbstractButton):
            self.recent.append(button.objectName() or button.text())
            button.click()

    def use_mouse(self):
        if not (plane := self.any_of(Plane)):
            return
        start, ui = self.place(plane), self.ui
        self.recent.append(
            kind := self.random.choice(["drag", "drag", "click", "double", "hover", "wheel"])
        )
        if kind == "wheel":
            ui.wheel(start, self.random.choice([-2, 1, 3]), plane, settle=False)
            return
        steps = {
            "hover": [Mouse.MouseMove],
            "click": [Mouse.MouseButtonPress, Mouse.MouseButtonRelease],
            "double": [Mouse.MouseButtonDblClick, Mouse.MouseButtonRelease],
            "drag": [Mouse.MouseButtonPress, *[Mouse.MouseMove] * 2, Mouse.MouseButtonRelease],
        }[kind]
        for step in steps:
            if plane not in ui.window.findChildren(Plane) or not plane.isVisible():
                return
            if kind == "drag" and step == Mouse.MouseMove:
                start = plane.shown.to_data(self.spot(plane).toTuple())
            ui.mouse(step, start, plane, held=kind != "hover", settle=False)
            self.breathe()
            if self.random.random() < 0.03:  # In the middle of the gesture.
                self.random.choice([self.press_key, self.open_file])()

    def choose(self):
        if (box := self.any_of(QComboBox)) and box.count():
            position = self.random.randrange(box.count())
            self.recent.append(box.itemText(position))
            box.setCurrentIndex(position)
            box.activated.emit(position)

    def type_text(self):
        if field := self.any_of(QLineEdit):
            self.recent.append((field.accessibleName(), text := self.random.choice(TEXTS)))
            field.setFocus()
            field.selectAll()
            QTest.keyClick(field, Qt.Key.Key_Backspace)
            QTest.keyClicks(field, text)
            QTest.keyClick(field, Qt.Key.Key_Return)

    def slide(self):
        if slider := self.any_of(QSlider):
            self.recent.append(slider.accessibleName())
            QTest.mouseClick(slider, LEFT, pos=self.spot(slider))

    def click_in_list(self):
        if view := self.any_of(QAbstractItemView):
            click = self.random.choice([QTest.mouseClick, QTest.mouseDClick])
            click(view.viewport(), LEFT, pos=self.spot(view.viewport()))

    def switch_topic(self):
        self.ui.window.session.switch(self.random.choice(registry.entries()).name)

    def open_file(self):
        self.recent.append((path := self.random.choice(self.files)).name)
        self.ui.window.open_path(path)

    def resize(self):
        self.ui.window.resize(*self.random.choice([(1024, 768), (1280, 720), (1440, 900)]))

    def check(self):
        """The picture's step must be that of a fresh run of its scene."""
        window = self.ui.window
        displayed = window.quiz.without_answer(window.session.displayed)
        shown = [cell.view.frame for cell in window.page.stage.cells]
        if shown != list(displayed.frames):
            self.fault("The picture and the session differ.")
        is_captioned = window.quiz.question is None
        if is_captioned and self.ui.caption != displayed.caption.text.replace(
            "\N{NO-BREAK SPACE}", " "
        ):
            self.fault(f"The caption is {self.ui.caption!r}, not {displayed.caption.text!r}.")
        if (
            Run(displayed.frame.scene).frame(displayed.frame.index).report()
            != displayed.frame.report()
        ):
            self.fault(f"A fresh run differs from {displayed.frame.scene}.")


def let_loose(actions, seed, folder):
    """The faults that were found."""
    threads, widgets = set(threading.enumerate()), len(QApplication.allWidgets())
    with ExitStack() as patches:
        for name in ("getOpenFileName", "getSaveFileName"):
            patches.enter_context(patch.object(QFileDialog, name, lambda *_: ("", "")))
        patches.enter_context(patch.object(QFileDialog, "getExistingDirectory", lambda *_: ""))
        patches.enter_context(patch.object(QFileDialog, "exec", lambda _self: 0))
        discard = QMessageBox.StandardButton.Discard
        patches.enter_context(patch.object(QMessageBox, "question", lambda *_: discard))
        monkey = Monkey(seed, folder)
        patches.enter_context(patch.object(sys, "excepthook", lambda _kind, e, _tb: monkey.note(e)))
        handler = qInstallMessageHandler(
            lambda _kind, _where, text: "This plugin does not" in text or monkey.fault(text)
        )
        patches.callback(qInstallMessageHandler, handler)
        for done in range(1, actions + 1):
            monkey.act()
            if done % 50 == 0:
                monkey.check()
        monkey.ui.close()
        deadline = time.monotonic() + 60

        def leaked():
            QTest.qWait(20)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
            started = set(threading.enumerate()) - threads
            extra = QApplication.allWidgets() if len(QApplication.allWidgets()) > widgets else []
            roots = [each for each in extra if QWidget.parentWidget(each) is None]
            return [each for each in started if "blocks" not in each.name] + roots

        while (leaks := leaked()) and time.monotonic() < deadline:
            pass
    return monkey.faults + [f"Leaked: {leaks}"] * bool(leaks)


if __name__ == "__main__":
    import warnings

    from mlsteps.app.shell.application import application

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warnings.simplefilter("error", RuntimeWarning)
    application()
    with tempfile.TemporaryDirectory() as scratch:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        faults = let_loose(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0, Path(scratch))
    print(*faults, f"{len(faults)} faults", sep="\n\n")
    sys.exit(bool(faults))
