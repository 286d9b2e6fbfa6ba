"""A library gives its caller's process back as it was."""

import csv
import gc
import subprocess
import sys
import weakref

import pytest


@pytest.mark.parametrize("was_collecting", [True, False])
def test_the_last_window_gives_back_the_collector_and_the_switch_interval(drive, was_collecting):
    gc.enable() if was_collecting else gc.disable()
    interval = sys.getswitchinterval()
    try:
        first, second = drive(), drive()
        first.close()
        assert not gc.isenabled()
        assert sys.getswitchinterval() < interval
        second.close()
        assert gc.isenabled() == was_collecting
        assert sys.getswitchinterval() == pytest.approx(interval)
    finally:
        gc.enable()


def test_garbage_is_collected_while_a_window_is_open(drive, qtbot):
    class Cycle:
        def __init__(self):
            self.itself = self

    drive()
    cycles = [Cycle() for _ in range(5000)]
    gone = weakref.ref(cycles[0])
    del cycles
    qtbot.waitUntil(lambda: gone() is None)


def test_reading_a_very_long_cell_leaves_the_limit_of_csv_as_it_was(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("x,note\n1," + "a" * 200_000 + "\n2,b\n")
    code = (
        "import csv, sys; from mlsteps.core.data.loading import load_table;"
        "print(load_table(sys.argv[1]).rows, csv.field_size_limit())"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    assert printed.split() == ["2", str(csv.field_size_limit())] == ["2", "131072"]


def test_the_command_collects_no_garbage_while_it_loads_and_collects_afterwards():
    code = (
        "import gc, mlsteps.app.process; gc.collect(); runs = [];"
        "gc.callbacks.append(lambda *details: runs.append(details));"
        "import mlsteps.app.cli; print(len(runs), gc.isenabled())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["0", "True"]


def test_the_homework_dialogs_open_without_loading_pandas():
    code = (
        "import sys; from mlsteps.app.shell.homework import marks_dialog, sheets_dialog;"
        "print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"]
