"""From starting the process to the first painted window."""

import subprocess
import sys

from harness import WINDOW, Row, side_by_side

PAINT_AND_LEAVE = "\nQApplication.processEvents()\nassert not window.grab().isNull()\nos._exit(0)"
OURS = """
import os
from mlsteps.app import cli, launch
from mlsteps.core import make_stage
window = launch.open_window(make_stage("kmeans"))
from PySide6.QtWidgets import QApplication
"""
EMPTY = f"""
import os
from PySide6.QtWidgets import QApplication
import pyqtgraph
app = QApplication([])
window = pyqtgraph.PlotWidget()
window.resize{WINDOW}
window.show()
"""


def launching(code):
    command = [sys.executable, "-P", "-c", code + PAINT_AND_LEAVE]
    return lambda: subprocess.run(command, check=True, capture_output=True)


def rows():
    times = side_by_side(launching(OURS), launching(EMPTY), repeats=7)
    yield Row("Launch to the first painted example", "an empty pyqtgraph window", *times, 1 / 1.5)
