"""A plot alone, as a figure for a report."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from catalog import TOPICS
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from mlsteps import resources
from mlsteps.core import start
from mlsteps.core.engine import marks, registry
from mlsteps.core.export.figure import figure_frame, figure_named
from mlsteps.core.topics.pca.steps import Phase

PENGUINS = resources.path("data", "penguins.csv")
VIEW = marks.ViewArea(np.array([(-5.0, -5), (9, 9)]), (600, 600))


def listed(topic):
    return [each for each in registry.find(topic).topic.figures() if each.is_listed]


def parts(layout):
    if isinstance(layout, marks.Split):
        return [each for part in layout.parts for each in parts(part)]
    return [layout]


def drawn(frame, name):
    """The marks of a figure's first plot."""
    plot = parts(figure_frame(frame, figure_named(frame, name)).picture.layout)[0]
    return [
        each
        for mark in plot.marks
        for each in (mark.make(VIEW) if isinstance(mark, marks.InView) else [mark])
    ]


def texts_of(path):
    return [each.text for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_listed_figure_exports_from_any_step_and_look(topic, qapp, tmp_path):
    from mlsteps.app.offscreen import computed
    from mlsteps.app.shell.export.figures import save_figure

    run = start(topic)
    first, last = run.frame(0), run.frame()
    cluttered = last.scene.with_look(folds=["arithmetic"], panes=["results"], chart="results/0")
    middle = type(last)(cluttered.at(last.index // 2), run)
    assert listed(topic)
    for figure in listed(topic):
        assert re.fullmatch("[a-z-]{3,15}", figure.name)
        for frame in (middle,) if "folds" in figure.look else (middle, last):  # Folds are slow.
            for plot in parts(figure_frame(frame, figure_named(frame, figure.name)).picture.layout):
                if isinstance(plot, marks.Plot) and not isinstance(plot.area, marks.Box):
                    axes = [each for each in plot.axes if each is not None]
                    assert axes and all(each.title for each in axes), figure.name
    paths = [tmp_path / f"{each.name}.png" for each in listed(topic)]
    computed(lambda work: [save_figure(first, each.stem, each, work) for each in paths])
    for path in paths:
        pixels = np.asarray(Image.open(path).convert("L"))
        assert pixels[0, 0] == 255
        assert (pixels < 200).mean() > 0.002, path.name


def test_topics_and_the_manual_list_the_names(cli):
    manual = (Path(__file__).parents[4] / "docs" / "project.md").read_text("utf-8")
    for topic in cli("topics", "--json").json:
        line = re.search(rf"^\| `{topic['name']}` \|(.*)", manual, re.M)[1]
        assert re.findall("`(.*?)`", line.partition(";")[0]) == topic["figures"]


def test_a_wrong_name_or_format_is_refused_with_the_choices(cli, qapp, tmp_path):
    def refusal(topic, name, file="a.png", *more):
        return cli("export", topic, *more, "--figure", name, "--output", tmp_path / file).refusal

    assert "clusters, cost, elbow, silhouette and seeds" in refusal("kmeans", "scree")
    assert ".png, .svg, .pdf" in refusal("kmeans", "elbow", "a.gif")
    assert "it has dendrogram and clusters" in refusal("hierarchy", "distances", "a.png", PENGUINS)
    assert not list(tmp_path.iterdir())


def test_centroids_stay_as_plain_marks_without_handles_or_trails():
    frame = start("kmeans", [[0, 0], [0, 2], [6, 0], [6, 2]], centroids=[[1, 5], [4, 5]]).frame()
    found = drawn(frame, "clusters")
    assert not [each for each in found if isinstance(each, marks.Handle | marks.Line)]
    assert [list(each.points) for each in found if isinstance(each, marks.Dots)] == [[0, 1], [6, 1]]


def test_an_own_algorithm_has_a_legend_and_no_trails(cli, qapp, tmp_path):
    code, path = tmp_path / "mine.py", tmp_path / "a.svg"
    assert cli("new", "kmeans", "--output", code).code == 0
    assert cli("export", code, "--figure", "plot", "--output", path).code == 0
    assert {"cluster 1", "cluster 2", "centroid"} <= set(texts_of(path))
    assert not re.search(r'stroke-dasharray="\d', path.read_text("utf-8"))


def test_the_biplot_of_two_columns_has_their_loadings():
    # The components of these points are (1, 1) / √2 and ±(1, −1) / √2.
    frame = start("pca", [[2, 2], [-2, -2], [1, -1], [-1, 1]]).frame(0)
    x, y = (each.end for each in drawn(frame, "biplot") if isinstance(each, marks.Arrow))
    assert x[0] > 0
    assert np.allclose([abs(x[1]), y[0], y[1]], [x[0], x[0], -x[1]])
    assert not [
        each for each in drawn(frame, "scores") if isinstance(each, marks.Arrow | marks.Polygon)
    ]


def test_vector_figures_have_their_titles_as_text_and_no_caption(cli, qapp, tmp_path):
    for name in ("a.svg", "a.pdf"):
        options = (
            "--figure",
            "scores",
            "--step",
            0,
            "--theme",
            "dark",
            "--output",
            tmp_path / name,
        )
        assert cli("export", "pca", "--example", "iris", *options).code == 0
    words = [each for each in texts_of(tmp_path / "a.svg") if re.search("[a-z]", each)]
    assert sorted(words) == [
        "PC1 (92.5% of the variance)",
        "PC2 (5.3% of the variance)",
        "setosa",
        "versicolor",
        "virginica",
    ]
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert "versicolor" in page.extract_text()
    assert not page.images


def right_click(ui, widget):
    target, at = widget.viewport(), QPoint(40, 30)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, target.mapToGlobal(at))
    QApplication.sendEvent(target, event)
    return QApplication.activePopupWidget()


def choose(ui, menu: QMenu, *titles):
    top = menu
    for title in titles:
        menu.aboutToShow.emit()
        action = next(each for each in menu.actions() if each.text() == title)
        menu = action.menu()
    action.trigger()
    top.close()
    while ui.window.work.jobs:
        ui.settle()
    ui.window.activateWindow()
    ui.settle()


@pytest.fixture
def saving_to(monkeypatch, tmp_path):
    def answer(name):
        monkeypatch.setattr(QFileDialog, "exec", lambda _self: 1)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _self: [str(tmp_path / name)])
        return tmp_path / name

    return answer


def test_a_chart_is_copied_on_white_from_a_dark_window(drive):
    ui = drive("kmeans", example="six-points")
    ui.window.toggle_theme()
    ui.key("End")
    choose(ui, right_click(ui, ui.charts[0]), "Copy the figure")
    content = QApplication.clipboard().mimeData()
    assert QApplication.clipboard().image().pixelColor(0, 0).name() == "#ffffff"
    assert b"Within-cluster sum of squares, J" in content.data("image/svg+xml").data()
    assert content.data("application/pdf").data().startswith(b"%PDF")
    QApplication.clipboard().clear()


def test_the_export_menu_has_figures_that_are_not_on_the_screen(drive, saving_to):
    ui, path = drive("kmeans", example="six-points"), saving_to("elbow.svg")
    ui.key("Ctrl+E")
    titles = ("A figure for a report", "Elbow method", "Save the figure as SVG…")
    choose(ui, QApplication.activePopupWidget(), *titles)
    assert "number of clusters, k" in texts_of(path)
    assert ui.frame.index == 0


def test_the_score_plot_is_one_click_away(drive):
    ui = drive("pca", example="iris")
    for key, pane in (("Home", "settings"), ("End", "results")):
        ui.key(key)
        ui.window.show_pane(pane)
        ui.click("score_plot")
        assert ui.frame.step.phase == Phase.ROTATE


def test_the_tutorial_in_the_window(drive, saving_to, cli, tmp_path):
    ui = drive("kmeans")
    ui.open(PENGUINS)
    ui.click("offer")
    ui.key("End")
    ui.click("fold_profiles")
    ui.type_into("cluster_name", "Large")
    path = saving_to("clusters.svg")
    choose(ui, right_click(ui, ui.plot()), "Save the figure as SVG…")
    assert "1 · Large" in texts_of(path)
    ui.key("Ctrl+L")
    lesson = saving_to("named.mlsteps")
    ui.key("Ctrl+S")
    assert cli("export", lesson, "--figure", "clusters", "--output", tmp_path / "a.svg").code == 0
    assert texts_of(tmp_path / "a.svg") == texts_of(path)

    ui.find("keep_data").click()
    ui.key("Ctrl+3")
    ui.click("topic_knn")
    ui.click("fold_more")
    ui.find("set_standardize").click()
    ui.type_into("set_test_share", "0.3")
    path = saving_to("confusion.svg")
    choose(ui, right_click(ui, ui.find("confusion")), "Save the figure as SVG…")
    settings = ("--set", "standardize=true", "--set", "test_share=0.3")
    confusion = cli("run", "knn", PENGUINS, *settings, "--json").json["confusion"]
    assert [int(each) for each in texts_of(path) if each.isdigit()] == np.ravel(confusion).tolist()
