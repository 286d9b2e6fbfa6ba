"""Running a piece of a test in a process whose offscreen platform has other screens."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent


def on_screens(sizes, code, folder):
    """`code` gets `Driver`, and fails the test by raising."""
    screens = [
        {"name": f"screen {at}", "x": 4000 * at, "width": width, "height": height, "logicalDpi": 96}
        for at, (width, height) in enumerate(sizes)
    ]
    (folder / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(Path(__file__).parent),
        "XDG_CONFIG_HOME": str(folder),
    }
    command = [sys.executable, "-c", "from driver import Driver\n" + dedent(code)]
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout
