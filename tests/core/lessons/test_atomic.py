import subprocess
import sys

from mlsteps.core.data.atomic import replacing


def test_a_kill_during_a_long_write_leaves_nothing(tmp_path):
    code = """
import os, pathlib, sys
from mlsteps.core.data.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    os._exit(0)
"""
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.pdf"], check=True)
    assert not list(tmp_path.iterdir())


def test_the_next_write_removes_what_a_kill_left_but_not_what_is_being_written(
    tmp_path, monkeypatch
):
    (tmp_path / ".mlsteps-0123abcd.part").write_text("half")
    (tmp_path / "download.part").write_text("not ours")

    def write_another_meanwhile(_descriptor):
        monkeypatch.undo()
        with replacing(tmp_path / "b") as other:
            other.write(b"b")

    monkeypatch.setattr("os.fsync", write_another_meanwhile)
    with replacing(tmp_path / "a") as file:
        file.write(b"a")
    found = {each.name: each.read_text() for each in tmp_path.iterdir()}
    assert found == {"a": "a", "b": "b", "download.part": "not ours"}
