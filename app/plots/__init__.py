"""Drawing parts that topics share. All use of pyqtgraph stays in this folder."""

import os

# pyqtgraph would otherwise take any other Qt binding that happens to be installed.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
