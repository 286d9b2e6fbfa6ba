"""A .py file as a topic, and the mistakes that beginners make in one."""

import codecs
import ctypes
import json
import os
import runpy
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from own_files import SKETCH, line_of, write

from mlsteps.core import InputError, make_stage, start
from mlsteps.core.api import Step
from mlsteps.core.engine import Playback, registry
from mlsteps.core.numerics.progress import Canceled, Progress, watched_by
from mlsteps.core.own import CHILD_ARGUMENT, STARTERS, load, process
from mlsteps.core.own.messages import labels_of
from mlsteps.core.own.sending import sendable
from mlsteps.core.own.starters import starter

FIRST = "    moved = centroids.copy()"
POINTS, START = [0, 2, 3, 10], [[0], [2]]
IS_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def mistaken(tmp_path, code):
    """The k-means starter, with a line of code at the start of `means`."""
    return write(tmp_path / "mine.py", "kmeans", FIRST, f"    {code}\n{FIRST}")


def test_it_runs_on_examples_and_on_tables(cli, tmp_path):
    path = write(tmp_path / "mine.py")
    (table := tmp_path / "a.csv").write_text("x,y\n0,1\n2,1\n3,1\n,1\n10,1\n")
    found = cli("run", path, table, "--set", "centroids=[[0,1],[2,1]]", "--json").json
    assert found["centroids"] == [[pytest.approx(5 / 3), 1], [10, 1]]
    assert (found["labels"], found["status"]) == ([0, 0, 0, None, 1], "done")
    assert found["line"] + 1 == line_of(path, "Assign")
    short = cli("run", path, "--example", "six-points", "--set", "max_iterations=1", "--json").json
    assert (short["step"], short["centroids"]) == (2, [[1, 1], [4.4, 3.2]])
    assert "own_algorithm" not in sys.modules


@pytest.mark.parametrize("topic", STARTERS)
def test_a_starter_is_short_and_runs_and_its_blank_form_names_a_function(cli, tmp_path, topic):
    cli("new", topic, "--output", whole := tmp_path / "whole.py")
    assert len([line for line in whole.read_text().splitlines() if line]) <= 42
    run = start(load(whole))
    for index in run.key_steps():
        run.frame(index).prepare()
    assert run.frame().status == "done"
    cli("new", topic, "--blank", "--output", blank := tmp_path / "blank.py")
    name = blank.read_text().split("def ")[1 + (topic == "regression")].partition("(")[0]
    assert f"Write the function “{name}”" in cli("run", blank).refusal


def test_new_never_replaces_a_file(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text("# My work")
    assert "exists" in cli("new", "kmeans", "--output", path).refusal
    assert "starters are" in cli("new", "tsne", "--output", tmp_path / "b.py").refusal
    assert path.read_text() == "# My work"


def test_the_line_that_yields_is_found_inside_a_helper(tmp_path):
    path = write(tmp_path / "mine.py", "kdtree")
    assert start(load(path)).frame(1).line + 1 == line_of(path, 'Step("Split"')


@pytest.mark.parametrize("name", ["kmeans.py", "random.py", "numpy.py", "é 点.PY"])
def test_any_name_works_with_a_bom_and_crlf(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    process.end_idle_children()
    text = starter("kmeans").replace(FIRST, "    import random; random.random(); 1 / 0  # é")
    (tmp_path / name).write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())
    line = line_of(tmp_path / name, "1 / 0")
    assert cli("run", name).refusal.startswith(f"{name}, line {line}: It stopped with ZeroDivision")


def test_a_file_beside_it_can_be_imported_and_is_read_anew(tmp_path):
    path = mistaken(tmp_path, "import my_numbers; return centroids * 0 + my_numbers.PLACE")
    for place in (7, 800):
        (tmp_path / "my_numbers.py").write_text(f"PLACE = {place}")
        assert start(load(path), POINTS, k=1).frame(2).values()["centroids"] == [[place]]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("[][0]", "IndexError: list index out of range."),
        ("np.zeros(3) @ np.zeros(4)", "ValueError"),
        ("means(points, labels, centroids)", "RecursionError"),
        ("if True print(1)", "Python cannot read this"),
        ("points -= 1", "work on a copy"),
        ("input('k? ')", "input() has no keyboard"),
        ("import sys; sys.exit()", "tries to exit"),
        ("exit()", "tries to exit"),
        ("marks.points(points)", "add the line “from mlsteps.core.api import marks”"),
        ("kmeans(points)", "remove this call"),
        pytest.param(
            "[np.empty(10**7) for _ in range(1000)]",
            "2 GB of memory",
            marks=pytest.mark.skipif(IS_WINE, reason="Wine ignores a job's limit on memory"),
        ),
        ("import faulthandler; faulthandler._sigsegv()", "ended suddenly"),
    ],
)
def test_a_mistake_gets_one_sentence_with_its_line(cli, tmp_path, code, words):
    path = mistaken(tmp_path, code)
    said = cli("run", path).refusal
    line = line_of(path, FIRST) - 1
    assert said.startswith(f"mine.py, line {line}: ") and words in said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("centroids=centroids)", "centroids=centroids[0])", "shape (2,), but it must have"),
        ("centroids=centroids)", "centroids=centroids * np.nan)", "“centroids” holds NaN"),
        ("centroids=centroids)", "cost=np.mean([]))", "“cost” holds NaN"),
        ("centroids=centroids)", "centroids=None)", "is a “return” missing?"),
        ("centroids=centroids)", "centroids=[[1, 2], [3]])", "must be an array of numbers"),
        ("centroids=centroids)", "labels=points[:, 0])", "no whole number"),
        ("centroids=centroids)", "centroids)", "results with names"),
        ("centroids=centroids)", "data=points)", "“data=” is not for a result"),
        ("centroids=centroids)", "status='ok')", "“status=” is not for a result"),
        ("centroids=centroids)", "line=(0.5, 2))", "“line=” is not for a result"),
        ("centroids=centroids)", "center=np.mean)", "“center” is a function"),
        ('yield Step("Start"', 'return Step("Start"', "write “yield” in place of “return”"),
        ('Step("Start", centroids=centroids)', '"Start", centroids', "It yields tuple"),
    ],
)
def test_a_wrong_result_gets_the_line_that_yields_it(cli, tmp_path, old, new, words):
    path = write(tmp_path / "mine.py", "kmeans", old, new)
    said = cli("run", path).refusal
    assert said.startswith(f"mine.py, line {line_of(path, 'Start')}: ") and words in said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "No function has a line such as @topic("),
        (SKETCH.replace("k: int = 3", "k=3, columns=2"), "uses the name “columns”"),
        (SKETCH.replace("k: int = 3", "k=3, values=2"), "uses the name “values”"),
        (SKETCH.replace("points: np.ndarray, k: int = 3", ""), "needs a first parameter"),
        (SKETCH.replace("yield", "return"), "has no “yield”"),
        (SKETCH.replace("True", "False"), "before its first"),
        (SKETCH.replace("k: int = 3", "k"), "“k” needs a default, unless it is one of: centroids"),
        (SKETCH.replace('like="kmeans"', 'like="k-means"'), "line 5: There is no topic"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_algorithm_says_why(cli, tmp_path, text, words):
    (path := tmp_path / "mine.py").write_text(text)
    assert words in cli("run", path).refusal


def test_an_array_that_is_changed_in_place_keeps_its_steps_right(tmp_path):
    path = write(tmp_path / "mine.py", "kmeans", "centroids.copy()", "centroids")
    run = start(load(path), POINTS, centroids=START)
    assert [run.frame(at).report()["centroids"] for at in (1, 2)] == [START, [[0], [5]]]
    (note,) = run.frame(0).caption.notes
    assert f"line {line_of(path, 'Assign')}: “centroids” is changed in place" in note.text


def test_prints_are_shown_bounded_and_apart_from_json(cli, tmp_path):
    code = "import os; os.write(1, b'{'); [print(n, 'x' * 9999) for n in range(5000)]"
    outcome = cli("run", mistaken(tmp_path, code), "--json")
    assert outcome.json["status"] == "done"
    assert outcome.err.startswith("0 xxx") and len(outcome.err) < 110_000
    run = start(load(path := mistaken(tmp_path, "print('k is', len(centroids))")))
    assert not run.frame(1).caption.notes
    said = f"mine.py, line {line_of(path, 'k is')}: It printed “k is 2”."
    assert [note.text for note in run.frame(2).caption.notes] == [said]


def test_the_panel_lists_the_results_with_a_line_for_each_centroid(tmp_path):
    more = "groups=[[0], [1, 2]], gaps=np.zeros((9, 2)), centroids=centroids)"
    path = write(tmp_path / "mine.py", "kmeans", "centroids=centroids)", more)
    frame = start(load(path), [[0, 1], [2, 3], [5, 5]], centroids=[[0, 1], [2, 3]]).frame(0)
    (cells,) = (item for part in frame.panel.sections for item in part if hasattr(item, "table"))
    assert dict(cells.table.rows) == {
        "groups": "[[0], [1, 2]]",
        "gaps": "9 × 2",
        "centroids[0]": "(0, 1)",
        "centroids[1]": "(2, 3)",
    }


def test_the_last_print_before_a_mistake_is_told(tmp_path):
    with pytest.raises(InputError, match=r"ZeroDivisionError.* it printed “\(2, 2\)”"):
        start(load(mistaken(tmp_path, "print(1); print(centroids.shape); 1 / 0")))


def test_a_file_may_declare_settings_and_take_classes(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "from mlsteps.core.api import *\n"
        "@topic('Sizes', like='logistic')\n"
        "def sizes(data: Labeled, unit=setting(1, Choice({1: 'One', 10: 'Ten'}), 'Unit'), b=[1]):\n"
        "    own = marks.points(data.points, data.classes.codes), marks.Line([[0, 0], [1, 1]], 0)\n"
        "    yield Step('Count', *own, size=lambda: unit * len(data.points), tree=object())\n"
    )
    frame = start(load(path), example="iris", unit=10).frame()
    frame.prepare()
    assert frame.report()["size"] == 1500


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "10 ** 10 ** 10",
        "while True: import os",
        "while not __import__('importlib.util').util.find_spec('absent'): pass",
        "import endless",
    ],
)
def test_a_loop_that_never_yields_is_stopped_at_its_line(tmp_path, monkeypatch, code):
    (tmp_path / "endless.py").write_text("while True: pass")
    entry = load(path := mistaken(tmp_path, code))
    monkeypatch.setattr(process, "STEP_SECONDS", 1)
    with pytest.raises(InputError, match=f"line {line_of(path, code)}: .* without a step"):
        start(entry)


def test_a_library_that_loads_slowly_is_no_endless_loop(tmp_path, monkeypatch):
    parts = [f"part{number}" for number in range(12)]
    for name in parts:
        (tmp_path / f"{name}.py").write_text("import time; time.sleep(0.25)")
    (tmp_path / "library.py").write_text(f"import {', '.join(parts)}")
    entry = load(mistaken(tmp_path, "import library"))
    monkeypatch.setattr(process, "STEP_SECONDS", 2)
    assert start(entry, POINTS, centroids=START).frame().report()["labels"] == [0, 0, 0, 1]


def test_a_loop_that_never_ends_can_be_watched_but_has_no_end(tmp_path):
    drawn = "marks.points(points, labels), marks.centroids(centroids), "  # Slow, 20,000 times.
    (path := tmp_path / "sketch.py").write_text(SKETCH.replace(drawn, ""))
    run = start(load(path), POINTS, k=2)
    assert run.frame(3).report()["labels"] == [0, 1, 1, 1]
    with pytest.raises(InputError, match="line 10: It was stopped after 20\u202f000 steps"):
        run.frame()


def test_an_overflow_in_a_descent_is_divergence(tmp_path):
    path = write(tmp_path / "mine.py", "regression", "cost > 1e6 * first_cost", "False")
    assert start(load(path), rate=50).frame().status == "diverged"


def hanging(tmp_path):
    """A file that leaves its process's number, and then stays in one call into C."""
    mark = tmp_path / "process"
    code = f"import os; open({str(mark)!r}, 'w').write(str(os.getpid())); 10 ** 10 ** 10"
    return mistaken(tmp_path, code), lambda: mark.exists() and mark.read_text()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def has_ended(number):
    try:
        return ") Z" in Path(f"/proc/{number}/stat").read_text()
    except OSError:
        return True


@pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
def test_cancel_ends_the_process_and_the_next_run_works(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "STEP_SECONDS", 1000)
    (path, number), progress = hanging(tmp_path), Progress()
    threading.Thread(target=lambda: wait_for(number) and vars(progress).update(canceled=1)).start()
    with pytest.raises(Canceled), watched_by(progress):
        start(load(path))
    assert wait_for(lambda: has_ended(number()))
    assert start(load(write(path))).frame().status == "done"


@pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
def test_the_process_ends_when_mlsteps_is_killed(tmp_path):
    path, number = hanging(tmp_path)
    code = "from mlsteps.core import own, start; import mlsteps.core.own.process as p\n"
    code += f"p.STEP_SECONDS = 1000; start(own.load({str(path)!r}))"
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        wait_for(number)
        parent.kill()
    assert wait_for(lambda: has_ended(number()))


@pytest.mark.skipif(os.name != "posix", reason="a script stands in for the frozen build")
def test_a_frozen_build_starts_its_own_executable(tmp_path, monkeypatch):
    code = "import sys; sys.stdin = sys.stdout = sys.stderr = None\n"
    code += f"assert sys.argv[1:] == [{CHILD_ARGUMENT!r}]; from mlsteps.app.cli import main; main()"
    (program := tmp_path / "frozen").write_text(f"#!{sys.executable}\n{code}")
    program.chmod(0o700)
    process.end_idle_children()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    run = start(load(write(tmp_path / "mine.py")), POINTS, k=1)
    assert run.frame().values()["inertia"] == 56.75


def test_exports_hold_its_results_and_never_replace_it(cli, qapp, tmp_path, capsys):
    path = write(tmp_path / "mine.py", "pca")
    assert cli("export", path, "--output", path).code == 1
    assert path.read_text() == starter("pca")
    cli("export", path, "--output", tmp_path / "a.csv")
    assert "scores[0]" in (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[0]
    cli("export", path, "--output", tmp_path / "again.py")
    runpy.run_path(str(tmp_path / "again.py"))
    repeated = json.loads(capsys.readouterr().out)
    assert repeated["scores"] == cli("run", path, "--json").json["scores"]


def test_only_naming_a_file_as_an_algorithm_runs_it(cli, tmp_path):
    mark = tmp_path / "ran"
    (path := tmp_path / "a.py").write_text(f"open({str(mark)!r}, 'w')")
    cli("run", "kmeans", path)
    with pytest.raises(InputError):
        registry.find(str(path))
    assert not mark.exists()


def test_a_preview_runs_the_code_only_as_far_as_it_is_shown(tmp_path):
    path = write(tmp_path / "mine.py", "kmeans", "        before = labels", "        1 / 0")
    stage, playback = make_stage(load(path), POINTS, settings={"centroids": START}), Playback()
    frame = playback.show(stage.at(1), live=True).frame
    assert (frame.status, frame.values()["labels"].tolist()) == ("running", [0, 1, 1, 1])
    with pytest.raises(InputError, match="ZeroDivisionError"):
        playback.show(stage.at(1))


def test_a_preview_of_the_last_step_is_done(tmp_path):
    entry = load(write(tmp_path / "mine.py"))
    stage = make_stage(entry, POINTS, settings={"centroids": START})
    shown = [Playback().show(stage.at(step), live=True).frame for step in (6, 7, 8)]
    assert [(each.index, each.status) for each in shown] == [(6, "running"), *[(7, "done")] * 2]


def test_only_the_newest_large_runs_are_kept(tmp_path, monkeypatch):
    path = write(tmp_path / "mine.py", "kmeans", '"Start", ', '"Start", large=np.ones(50_000), ')
    monkeypatch.setattr("mlsteps.core.engine.playback._MOST_STEP_BYTES", 1_000_000)
    stage, playback = make_stage(load(path)), Playback()
    stages = [stage.with_settings(max_iterations=most) for most in (1, 2, 3)]
    first, second, _third = (playback.runs_of(each) for each in stages)
    assert playback.runs_of(stages[1]) == second
    assert playback.runs_of(stages[0]) != first


@pytest.mark.parametrize(("clusters", "size"), [(3, 1), (126, 1), (129, 2), (40_000, 4)])
def test_labels_take_no_more_room_than_they_need(clusters, size):
    labels = [at % (clusters + 1) - 1 for at in range(50_000)]
    sent = sendable(Step("Assign", labels=labels), None, {"labels": labels_of(len(labels))})
    assert (sent.results["labels"].tolist(), sent.results["labels"].itemsize) == (labels, size)


def test_an_export_runs_the_code_no_more_often_than_a_run_does(cli, tmp_path):
    log, first = tmp_path / "log", '    yield Step("Start"'
    noting = f"    open({str(log)!r}, 'a').write('ran ')\n"
    path = write(tmp_path / "mine.py", "kmeans", first, noting + first)
    (table := tmp_path / "a.csv").write_text("x,y\n0,1\n2,1\n3,1\n10,1\n")
    cli("run", path, table)
    assert log.read_text() == "ran "
    cli("export", path, table, "--output", tmp_path / "b.csv")
    assert log.read_text() == "ran ran "
