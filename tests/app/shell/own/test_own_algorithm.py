"""A user's algorithm in the window."""

import re
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from own_files import SKETCH, line_of, write
from PySide6.QtWidgets import QApplication, QFileDialog

from mlsteps.core.engine import registry
from mlsteps.core.lessons import file as lesson_file
from mlsteps.core.lessons.state import read_state

MANUAL = Path(__file__).parents[4] / "docs" / "own-algorithm.md"


def wait_for(ui, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, ui.banner
        QApplication.processEvents()
        time.sleep(0.005)


def save(ui, path, text):
    """As an editor that replaces the file. It waits for a new run or a new banner."""
    before = (ui.frame.scene.topic, ui.banner)
    path.with_suffix(".tmp").write_text(text, "utf-8")
    path.with_suffix(".tmp").replace(path)
    wait_for(ui, lambda: (ui.frame.scene.topic, ui.banner) != before)
    ui.settle()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.py"


@pytest.fixture
def ui(drive, path):
    ui = drive("kmeans", size=(1024, 768))
    ui.window.algorithms.open(write(path))
    ui.settle()
    return ui


def test_the_manual_leads_to_k_medians_beside_k_means(drive, path, monkeypatch):
    ui = drive("pca")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_a, **_k: (str(path), ""))
    ui.window.algorithms.new("kmeans", blank=False)
    ui.settle()
    ui.drag((7, -2), (5, 2))
    assert ui.frame.values()["centroids"] == pytest.approx(np.array([[0, 0], [5, 2]]), abs=0.05)
    ui.click("step", 2)
    ui.key("E")
    assert ui.find("pseudocode").lit + 1 == line_of(path, "Move")

    text, start = path.read_text("utf-8"), ui.frame.scene.settings.centroids
    changes = re.findall(r"^   \| `.*?` \| `(.*?)` \| `(.*?)` \|$", MANUAL.read_text("utf-8"), re.M)
    assert len(changes) == 3
    for old, new in changes:
        assert text.count(old) == 1
        text = text.replace(old, new)
    save(ui, path, text)
    points, found = ui.frame.story.features.points, ui.frame.values()
    assert (ui.frame.index, ui.frame.scene.settings.centroids) == (2, start)
    assert found["centroids"][0] == pytest.approx(np.median(points[found["labels"] == 0], axis=0))
    assert ui.find(f"topic_{ui.frame.scene.topic}").text() == "My k-medians"

    ui.click("built_in_beside", 2)
    own, built_in = ui.window.session.displayed.frames
    assert (built_in.scene.topic, built_in.index) == ("kmeans", 2)
    assert built_in.scene.settings.centroids == start and built_in.scene.data is own.scene.data


def test_check_shows_the_first_difference_and_rings_its_points(ui, path):
    ui.click("check_algorithm")
    assert "agrees" in ui.banner and not ui.find("banner").property("trouble")
    last_wins = "len(centroids) - 1 - np.argmin(distances[::-1], axis=0)"
    save(ui, path, path.read_text().replace("np.argmin(distances, axis=0)", last_wins))
    ui.click("check_algorithm")
    assert "step 1 differs: labels[2] is 1" in ui.banner and ui.find("banner").property("trouble")
    frames = ui.window.session.displayed.frames
    assert [(each.index, each.scene.selected.rows.tolist()) for each in frames] == [(1, [2, 5])] * 2


def test_parameters_are_the_panel_and_follow_a_new_default(ui, path):
    text = path.read_text()
    save(ui, path, text.replace("max_iterations=1000", "max_iterations=7, my_size=0.5"))
    ui.type_into("set_my_size", "2")
    save(ui, path, text.replace("max_iterations=1000", "max_iterations=1, my_size=0.25"))
    settings = ui.frame.scene.settings
    assert (settings.max_iterations, settings.my_size) == (1, 2)


def test_after_a_mistake_the_last_good_run_stays(ui, path, monkeypatch):
    ui.click("step")
    good, text = ui.frame.run, path.read_text()
    mistakes = {
        "cannot read": text + "\nif",
        "NameError": text.replace("np.mean", "mean"),
        "NaN": text.replace("np.mean(members", "np.mean(members[:0]"),
        "20\u202f000 steps": SKETCH.replace('"Assign", marks', '"Assign") #'),
    }
    for words, mistaken in mistakes.items():
        save(ui, path, mistaken)
        assert words in ui.banner and (ui.frame.run, ui.frame.index) == (good, 1)
    save(ui, path, text)
    assert not ui.banner and ui.frame.run is not good


@pytest.mark.parametrize("place", ["import numpy as np\n", "    before = None\n"])
def test_stop_ends_a_loop_that_never_yields(ui, path, place):
    good, mark = ui.frame.run, path.with_name("began")
    indent = " " * (len(place) - len(place.lstrip()))
    loop = f"{indent}open({str(mark)!r}, 'w').close()\n{indent}while True: pass\n"
    write(path, "kmeans", place, place + loop)
    wait_for(ui, mark.exists)
    ui.key("Ctrl+.")
    assert ui.frame.run is good and not ui.banner
    ui.click("step")
    assert ui.frame.index == 1


def test_a_blank_starter_opens_once_it_is_written(drive, path, monkeypatch):
    ui = drive("kmeans")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_a, **_k: (str(path), ""))
    ui.window.algorithms.new("knn", blank=True)
    ui.settle()
    assert "Write the function “distances_to”" in ui.banner
    save(ui, path, write(path.with_name("whole.py"), "knn").read_text())
    assert registry.find(ui.frame.scene.topic).file == path


def test_a_dropped_file_asks_first(drive, path):
    ui, mark = drive("kmeans"), path.with_name("ran")
    ui.open(write(path, "descent", "import numpy", f"open({str(mark)!r}, 'w')\nimport numpy"))
    assert "Run it only if you trust it" in ui.banner and not mark.exists()
    ui.click("accept")
    assert mark.exists()
    ui.drag((2, -1), (1, 1))
    assert ui.frame.values()["position"] == pytest.approx([1, 1], abs=0.05)


def test_recovery_keeps_the_data_and_runs_no_code(ui, tmp_path):
    ui.window.lessons.add()
    ui.window.recovery.keep()
    ui.settle()
    state = read_state(next(tmp_path.rglob("*.state")))
    scenes = [state.lesson.entries[0].stage.scene, state.stages[-1].scene]
    assert [(each.topic, each.data.rows) for each in scenes] == [("kmeans", 200)] * 2


def test_saving_ends_though_the_algorithm_leaves_the_lesson_meanwhile(ui, tmp_path):
    ui.window.lessons.save_to(tmp_path / "saved.mlsteps")
    ui.window.lessons.remove(0)
    assert ui.window.lessons.may_discard()
    assert len(lesson_file.load(tmp_path / "saved.mlsteps").entries) == 1


def test_a_lesson_keeps_pictures_and_never_the_code(ui, cli, path, tmp_path):
    ui.click("step", 2)
    ui.window.lessons.save_to(tmp_path / "saved.mlsteps")
    assert ui.window.lessons.may_discard()
    assert cli("export", path, "--output", tmp_path / "exported.mlsteps").code == 0
    captions = [ui.frame.run.frame(at).caption.text for at in ui.frame.run.key_steps()]
    for name, step in (("saved.mlsteps", 2), ("exported.mlsteps", 0)):
        scene = lesson_file.load(tmp_path / name).entries[0].stage.scene
        assert scene.step == step
        assert (scene.topic, [each.caption for each in scene.data.pictures]) == ("slide", captions)
        with zipfile.ZipFile(tmp_path / name) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
        assert b"nearest_centroids" not in content and b"mine.py" not in content
