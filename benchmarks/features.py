"""What all topics share, through each interface that has it, on a small and a large input.

`python benchmarks/features.py [FEATURE]...` prints the milliseconds of each action. Each interface
starts in a new process. The command line's time includes that start, and the others' do not.
"""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import NamedTuple

import feature_inputs as inputs
import numpy as np
from harness import seconds
from interfaces import MILLION, TimedWindow, call
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSpinBox

from mlsteps.app.shell.export import menu
from mlsteps.app.shell.homework.menu import mark_answers
from mlsteps.core import own, profiles, start
from mlsteps.core.data.loading import load_table

ANY_JOB = "…"  # Every job that shows its progress has this in its label.
FEATURES = {}


class Action(NamedTuple):
    name: str  #: Without one, it only prepares for the next.
    window: Callable | None = None  #: It gets the driver.
    command: Sequence = ()
    python: Callable | None = None


def feature(unit, *sizes):
    return lambda actions: FEATURES.setdefault(actions.__name__, (actions, unit, sizes))


def opened(path, topic="kmeans", **settings):
    yield Action("", lambda ui: ui.window.session.switch(topic))
    yield Action("", lambda ui: ui.window.open_path(path))
    yield changed("", lambda scene: scene.with_settings(**settings).at(2))


def changed(name, change, **others):
    return Action(name, lambda ui: ui.window.session.edit(0, change), **others)


def chosen(name, command):
    return Action(name, lambda ui: ui.window.commands.run(command))


def exported(name, suffix, scope, *arguments):
    path = Path(f"exported{suffix}")
    command = ["export", *arguments, "--output", path]
    return Action(name, lambda ui: ui.window.exports.write(path, scope), command)


@feature("rows", 1000, 300_000)
def readers(rows):
    for suffix in ("csv", "csv.gz", "zip", "sav", "dta", "arff", "libsvm", "json"):
        path = inputs.table(rows, suffix)
        yield Action(
            f"Open .{suffix}",
            lambda ui, path=path: ui.window.open_path(path),
            ["describe", path],
            partial(load_table, path),
        )


@feature("points", 100, 2000)
def distances(points):
    path = inputs.distances(points)
    yield Action("", lambda ui: ui.window.session.switch("hierarchy"))
    yield Action(
        "A hierarchy on a triangle of distances",
        lambda ui: ui.window.open_path(path),
        ["run", "hierarchy", path],
        lambda: start("hierarchy", path).frame().report(),
    )


@feature("rows", 1000, MILLION)
def table(rows):
    yield from opened(path := inputs.table(rows))
    yield chosen("Table beside the stage", "table_beside")
    yield Action("Step, with the table", lambda ui: ui.window.session.press("step"))
    yield Action("Sort by name", lambda ui: ui.find("cells").header.sort_clicked.emit(0))
    yield Action("Sort by a number", lambda ui: ui.find("cells").header.sort_clicked.emit(3))
    yield Action("Edit a cell", lambda ui: ui.find("cells").typed.emit(5, 3, "1.5"))
    yield chosen("", "find")
    yield Action("Find a name", lambda ui: ui.find("find").insert("Customer 77"))
    yield changed("Select a tenth", lambda scene: scene.selecting(np.arange(0, rows, 10)))
    yield chosen("Copy those rows", "copy_rows")
    yield Action("Delete those rows", lambda ui: ui.find("cells").delete_pressed.emit())
    yield chosen("", "pane_results")
    yield changed(
        "Cluster profiles",
        lambda scene: scene.at(2).with_look(folds=("profiles",)),
        python=lambda: profiles(start("kmeans", path).frame(2)),
    )
    yield Action("Switch the language", lambda ui: ui.window.change_language("pl"))


@feature("rows", 1000, 100_000)
def exports(rows):
    yield from opened(path := inputs.table(rows))
    run = ("kmeans", path, "--step=2")
    for suffix in (".csv", ".xlsx", ".py", ".svg"):
        yield exported(f"Export {suffix}", suffix, "step", *run)
    yield exported("Worked solution, PDF", ".pdf", "solution", "kmeans", path, "--arithmetic")
    yield Action("A figure", command=["export", *run, "--figure=clusters", "--output=figure.pdf"])
    yield Action("Jupyter's player", python=lambda: start("kmeans", path)._repr_mimebundle_())


@feature("rows", 1000, MILLION)
def reports(rows):
    path = inputs.table(rows)
    for topic in ("kmeans", "pca", "kdtree"):
        yield Action(
            f"JSON of {topic}",
            command=["run", topic, path, "--json"],
            python=lambda topic=topic: start(topic, path).frame().report(),
        )


@feature("rows", 1000, 100_000)
def models(rows):
    def predict(ui):
        menu.ask_for_file = lambda *_arguments: other
        menu.ask_where_to_save = lambda *_arguments: Path("predicted.csv")
        ui.window.exports.predict()

    path, other = inputs.table(rows), inputs.table(rows, seed=8)
    for topic in ("knn", "regression", "logistic"):
        yield from opened(path, topic)
        yield chosen("", "pane_results")
        yield changed(
            f"Test rows in {topic}",
            lambda scene: scene.with_settings(test_share=0.3).at(10**9),
            command=["run", topic, path, "--set=test_share=0.3"],
            python=lambda topic=topic: start(topic, path, test_share=0.3).frame().report(),
        )
        yield Action(
            f"Predict as many with {topic}",
            predict,
            ["export", topic, path, "--predict", other, "--output=predicted.csv"],
            lambda topic=topic: start(topic, path).frame().predict(other),
        )


@feature("rows", 1000, 100_000)
def algorithm(rows):
    def mouse(kind, shift):
        def move(ui):
            held[:] = held or [ui.plot().handles.handles[0].at]
            ui.mouse(kind, np.add(held[0], shift), ui.plot(), settle=False)

        return move

    code, path, held = inputs.starter(), inputs.table(rows), []
    yield Action("Open an own k-means", lambda ui: ui.window.algorithms.open(code))
    yield Action(
        "Run it on a file",
        lambda ui: ui.window.open_path(path),
        ["run", code, path],
        lambda: start(own.load(code), path).frame(),
    )
    yield changed("", lambda scene: scene.with_settings(k=5).at(2))
    yield Action("", mouse(QEvent.Type.MouseButtonPress, 0))
    for shift in np.linspace(0.5, 3, 7):
        yield Action("Drag its start", mouse(QEvent.Type.MouseMove, shift))
    yield Action("Drop it, which runs it to its end", mouse(QEvent.Type.MouseButtonRelease, 3))
    yield changed("", lambda scene: scene.with_settings(k=3, centroids=None))
    yield chosen("Check it", "check_algorithm")._replace(command=["check", code, path])


@feature("PDF pages", 10, 100)
def lessons(pages):
    path, lecture = inputs.slides(pages), inputs.lecture(pages)
    yield Action("Open a lecture with them", lambda ui: ui.window.lessons.open(lecture))
    yield chosen("Overview", "overview")
    yield chosen("", "overview")
    yield Action("Switch its language", lambda ui: ui.window.change_language("hu"))
    yield Action("", lambda ui: ui.window.change_language("en"))
    yield Action("Save it", lambda ui: ui.window.lessons.save_to(Path("saved.mlsteps")))
    yield exported("Export it as PDF", ".pdf", "lesson", lecture)
    yield exported("Export it as HTML", ".html", "lesson", lecture)
    yield exported("Export its handout", ".pdf", "handout", lecture, "--handout")
    yield Action("Insert the PDF", lambda ui: ui.window.open_path(path))


@feature("variants", 10, 100)
def homework(variants):
    def make(ui):
        from mlsteps.app.shell.homework.sheets_dialog import SheetsDialog

        dialog = SheetsDialog(ui.window)
        dialog.findChild(QSpinBox, "homework_variants").setValue(variants)
        dialog.save(Path(f"window-{variants}"))

    command = ["homework", "kmeans", f"--variants={variants}", f"--output=command-{variants}"]
    yield Action("Sheets, solutions and Moodle", make, command)
    path = inputs.answers(variants)
    marking = ["mark", path.parent, path, "--output=marks.xlsx"]
    yield Action("Mark", lambda ui: mark_answers(ui.window, path.parent, path), marking)
    yield chosen("Practice", "practice")
    yield Action("Its worked step", lambda ui: ui.find("practice_next").click())


def actions_of(name, size):
    return list(FEATURES[name][0](int(size)))


def in_window(name, size):
    actions, timed = actions_of(name, size), TimedWindow()
    for each in filter(lambda each: each.window, actions):
        timed.do(each.name, partial(each.window, timed.ui), ANY_JOB)
    print(json.dumps([timed.medians(), timed.stalls.longest]))
    timed.ui.close()


def in_python(name, size):
    actions = actions_of(name, size)
    print(json.dumps({each.name: seconds(each.python) for each in actions if each.python}))


def measure(name, size):
    actions = {each.name: each for each in actions_of(name, size) if each.name}
    window, stalls = json.loads(call(__file__, "--window", name, str(size)))
    python = json.loads(call(__file__, "--python", name, str(size)))
    command = {
        title: seconds(partial(call, "-m", "mlsteps.app", *each.command))
        for title, each in actions.items()
        if each.command
    }
    for title in actions:
        found = (each.get(title) for each in (window, stalls, command, python))
        cells = " | ".join("" if each is None else f"{each * 1000:,.0f}" for each in found)
        print(f"| {title} | {size:,} {FEATURES[name][1]} | {cells} |", flush=True)


def main(names):
    if unknown := set(names) - FEATURES.keys():
        sys.exit(f"There is no feature {min(unknown)}; there are {', '.join(FEATURES)}.")
    print("| Action | Input | Window | Longest stall | Command line | Python |")
    print("|---|---|--:|--:|--:|--:|")
    for name in names or FEATURES:
        for size in FEATURES[name][2]:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                measure(name, size)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--window", name, size]:
            in_window(name, size)
        case ["--python", name, size]:
            in_python(name, size)
        case names:
            main(names)
