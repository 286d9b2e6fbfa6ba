"""Each gesture of the topic `documents`, in the real window."""

import numpy as np
import pytest
from driver import LEFT, nearest_color
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton, QSlider

from mlsteps.app.plots.matrix import HeatLayer
from mlsteps.core.text.blocks import Latex
from mlsteps.core.topics.documents.steps import Phase


@pytest.fixture
def at(drive):
    def open_at(step, example=None, data=None, **settings):
        ui = drive("documents", data, example, **settings)
        ui.window.session.go_to(int(step))
        ui.settle()
        return ui

    return open_at


def place_of(text_plot, **selects):
    """Where a click selects just this."""
    middle = next(target for target in text_plot.targets if target.selects == selects).box.center()
    return text_plot.shown.to_data((middle.x(), middle.y()))


def click(ui, text_plot, **selects):
    ui.click_at(place_of(text_plot, **selects), text_plot)


def click_row(ui, row):
    table = ui.find("overview")
    middle = table.visualRect(table.model().index(row, 1)).center()
    QTest.mouseClick(table.viewport(), LEFT, Qt.KeyboardModifier.NoModifier, middle)
    ui.settle()


def arithmetic(ui):
    return " ".join(each.source for each in ui.frame.arithmetic if isinstance(each, Latex))


def listed(text_plot):
    return [target.selects["row"] for target in text_plot.targets]


def test_step_goes_from_the_texts_to_the_clusters(at):
    ui = at(0)
    expected = ["A rocket to the moon", "Bag of words, 9 × 10", "tf-idf matrix X, 9 × 10"]
    expected += ["Vᵀ", "Reconstruction U S Vᵀ, 9 × 10", "Topic 2", "2 · moon"]
    for text in expected:
        assert text in ui.view.text_plot.texts
        ui.click("step")
    plane = ui.view.map.plane
    assert (ui.planes[0], len(plane.points.xy)) == (plane, 9)
    assert {"yeast", "9"} <= set(plane.over.texts)
    ui.click("step")
    assert "“rocket”" in plane.over.texts
    ui.click("step")
    colors = [nearest_color(ui.color_at(xy), ui.view.theme.series[:2]) for xy in plane.points.xy]
    assert colors == [0] * 4 + [1] * 5
    assert "2 · bake\ndough, bread" in plane.over.texts


def test_a_click_selects_a_document_and_another_clears_the_selection(at):
    ui = at(0)
    text_plot, before = ui.view.text_plot, ui.find("stage").grab().toImage()
    click(ui, text_plot, row=3)
    assert ui.frame.look.row == 3
    assert ui.find("stage").grab().toImage() != before
    click(ui, text_plot, row=3)
    assert ui.find("stage").grab().toImage() == before


def test_a_cell_is_colored_by_its_count_and_a_click_works_it_out(at):
    ui = at(Phase.COUNTS)
    text_plot, theme = ui.view.text_plot, ui.view.theme
    beside = (0.02, 0)  # The number is in the middle.
    assert ui.color_at(place_of(text_plot, row=7, word="dough") + beside).name() == theme.color(0)
    assert ui.color_at(place_of(text_plot, row=7, word="moon") + beside).name() == theme.panel
    ui.click("pane_arithmetic")
    click(ui, text_plot, row=7, word="dough")
    assert r"\mathrm{tf}(\text{8}, \text{dough}) = 2" in arithmetic(ui)
    ui.hover(place_of(text_plot, row=7, word="pizza"), text_plot)
    assert "pizza: 1" in text_plot.toolTip()
    ui.key("Delete")
    assert (ui.frame.look.row, ui.frame.look.word) == (None, None)


@pytest.mark.parametrize(
    ("step", "selects", "shown"),
    [
        (Phase.FACTORS, {"row": 1, "word": "moon"}, r"x_{\text{2}, \text{moon}} = 0 \approx"),
        (Phase.TOPICS, {"topic": 1, "word": "dough"}, r"v_{\text{dough}, 2}"),
        (Phase.MIXES, {"row": 4, "topic": 1}, r"w_{\text{5}, 2}"),
    ],
)
def test_the_arithmetic_follows_a_click(at, step, selects, shown):
    ui = at(step)
    ui.click("pane_arithmetic")
    click(ui, ui.view.text_plot, **selects)
    assert shown in arithmetic(ui)


def test_the_wheel_brings_other_documents(at):
    ui = at(0, "eight-subjects")
    before = listed(ui.view.text_plot)
    ui.wheel((0.5, 0.5), -1)
    assert listed(ui.view.text_plot) == [row + 1 for row in before]


def test_the_wheel_brings_other_topics(at):
    ui = at(Phase.TOPICS, "eight-subjects", k=30)
    assert "Topic 13" not in ui.view.text_plot.texts
    ui.wheel((0.5, 0.5), -1)
    assert "Topic 13" in ui.view.text_plot.texts
    ui.wheel((0.5, 0.5), 1)
    assert "Topic 1" in ui.view.text_plot.texts


def test_a_query_lands_while_it_is_typed_and_can_be_undone(at):
    ui = at(Phase.MAP)
    field = ui.find("query")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "pizza bread")
    ui.settle()
    assert ui.frame.live
    assert "“pizza bread”" in ui.view.map.plane.over.texts
    ui.key("Return")
    assert (ui.frame.live, ui.frame.step) == (False, Phase.QUERY)
    assert set(listed(ui.view.list)[:4]) == {5, 6, 7, 8}
    assert ui.view.map.plane.points.codes[:4].tolist() == [0] * 4
    ui.key("Ctrl+Z")
    assert field.text() == ui.frame.story.settings.query == "rocket"


def test_the_map_selects_documents_asks_for_words_and_zooms(at):
    ui = at(Phase.MAP)
    plane, shown = ui.view.map.plane, ui.frame.story.map(ui.frame.look)
    ui.hover(shown.documents[4])
    assert "Astronauts bake bread in orbit" in plane.toolTip()
    ui.click_at(shown.documents[4])
    assert ui.frame.look.row == 4
    word = shown.words.tolist().index(ui.frame.story.corpus.words.index("astronauts"))
    ui.click_at(shown.word_places[word])
    assert ui.find("query").text() == "astronauts"
    assert ui.caption.startswith("“astronauts”")
    width = np.ptp(plane.shown.corners[:, 0])
    ui.wheel((0.3, 0), 2)
    assert np.ptp(plane.shown.corners[:, 0]) < 0.8 * width


def test_the_map_can_show_any_two_topics(at):
    ui = at(Phase.MAP, "eight-subjects")
    ui.pick("set_map", "Two topics")
    ui.type_into("set_x_topic", "7")
    weights = np.array(ui.frame.report()["weights"])
    np.testing.assert_allclose(ui.view.map.plane.points.xy, weights[:, [6, 1]])
    assert ui.view.map.plane.axes.across.title == "Topic 7"


def test_more_topics_stay_at_the_step(at):
    ui = at(Phase.TOPICS)
    ui.type_into("set_k", "3")
    assert "Topic 3" in ui.view.text_plot.texts


def test_the_slider_shows_more_topics_while_it_is_held(at):
    ui = at(Phase.TOPICS)
    slider = ui.find("set_k").parent().findChild(QSlider)
    QTest.mousePress(slider, LEFT, pos=slider.rect().center())
    ui.settle()
    assert ui.frame.live
    assert "Topic 5" in ui.view.text_plot.texts
    QTest.mouseRelease(slider, LEFT, pos=slider.rect().center())
    ui.settle()
    assert (ui.frame.live, ui.frame.story.k) == (False, 5)


def test_a_heavier_penalty_makes_neighbors_more_alike(at):
    ui = at(30, "grid")
    before = float(ui.find("near").text())
    ui.type_into("set_penalty", "5")
    assert float(ui.find("near").text()) > 1.3 * before


def test_a_word_in_the_panel_is_marked_in_the_texts(at):
    ui = at(0)
    before = ui.view.text_plot.grab().toImage()
    click_row(ui, 1)
    assert ui.frame.look.word == "bread"
    assert ui.view.text_plot.grab().toImage() != before


def test_a_cluster_in_the_panel_lists_its_documents(at):
    ui = at(Phase.CLUSTERS, "eight-subjects")
    click_row(ui, 1)
    assert all(25 <= row < 50 for row in listed(ui.view.list))
    ui.click("fold_classes")
    assert "100% of the points" in ui.find("verdict").text()
    ui.type_into("set_clusters", "3")
    assert set(ui.frame.report()["labels"]) == {0, 1, 2}


def test_any_document_can_be_read_by_its_number(at):
    ui = at(0, "eight-subjects")
    ui.click("fold_document")
    ui.type_into("document", "200")
    assert ui.find("text").text().startswith("Money in a bank account")
    assert 199 in listed(ui.view.text_plot)


def test_the_grid_highlights_a_documents_cells_and_lists_a_topics_documents(at):
    ui = at(30, "grid")
    text_plot, found = ui.view.text_plot, ui.frame.report()
    assert all(top[0] in text_plot.texts for top in found["topics"])
    click(ui, ui.view.list, row=0)
    assert "Colored: the weights of document 1." in text_plot.texts
    weights, theme = np.array(found["weights"][0]), ui.view.theme
    fills = [
        ui.color_at(place_of(text_plot, topic=at) + np.array([0.09, 0])).name() for at in range(16)
    ]
    assert [fill != theme.panel for fill in fills] == (weights > 0).tolist()
    click(ui, text_plot, topic=int(weights.argmax()))
    assert all(row < 25 for row in listed(ui.view.list)[:5])
    ui.type_into("query", "garlic")
    assert ui.frame.index == 30
    assert all(25 <= row < 50 for row in listed(ui.view.list)[:5])


def test_your_turn_asks_for_the_odd_one_out_and_then_shows_the_topics(at):
    ui = at(0)
    ui.click("your_turn")
    space, baking = {"moon", "rocket", "launch", "orbit"}, {"dough", "yeast", "bread", "bake"}
    buttons = [each for each in ui.window.findChildren(QPushButton) if each.isVisible()]
    (odd,) = [each for each in buttons if each.text() in baking]
    assert space <= {each.text() for each in buttons}
    word = odd.text()
    QTest.mouseClick(odd, LEFT)
    ui.settle()
    if ui.frame.step is Phase.TEXTS:
        ui.click("step")
    assert "Topic 2" in ui.view.text_plot.texts
    assert any(f"Right: {word}." in each.text() for each in ui.window.findChildren(QLabel))


@pytest.mark.parametrize(
    ("example", "step"), [(None, Phase.TOPICS), (None, Phase.MAP), ("grid", 30)]
)
def test_nothing_tells_the_topics_while_the_odd_one_out_is_asked(at, example, step):
    ui = at(step, example)
    parts = (ui.view, ui.find("overview"))
    caption = ui.find("caption")
    ui.click("your_turn")
    assert len(ui.find("instead").text().split()) == 5
    assert not any(each.isVisible() for each in (*parts, caption))
    ui.click("step")
    assert all(each.isVisible() for each in parts)


@pytest.mark.parametrize("size", [(1024, 768), (1600, 900)])
def test_the_factors_have_cells_of_one_size_with_room_for_numbers(drive, size):
    ui = drive("documents", size=size)
    ui.window.resize(*size)
    ui.window.session.go_to(int(Phase.FACTORS))
    ui.settle()
    widths = {tuple(target.selects): target.box.width() for target in ui.view.text_plot.targets}
    assert widths["row", "word"] == pytest.approx(widths["topic",])
    assert widths["row", "word"] >= 35
    assert {"X", "U", "S", "Vᵀ", "astronauts"} <= set(ui.view.text_plot.texts)


def test_the_model_can_be_changed(at):
    ui = at(Phase.MAP, "eight-subjects")
    ui.pick("set_model", "Grid of topics")
    assert ui.caption.startswith("Each topic starts")
    assert {"1", "16"} <= set(ui.view.text_plot.texts)


@pytest.mark.parametrize("step", [Phase.COUNTS, Phase.MIXES, Phase.MAP])
def test_an_animation_passes_between_two_steps_and_ends_on_the_plain_picture(at, step):
    ui = at(step)
    before = ui.frame
    ui.click("step")
    plain = ui.view.grab().toImage()
    ui.view.animate(before, 0.5)
    assert ui.view.grab().toImage() != plain
    ui.view.animate(before, 1)
    assert ui.view.grab().toImage() == plain


def test_own_texts_stay_text_at_every_step(drive, tmp_path):
    lines = ["<b>fox</b> 😀 hen " + "long " * 500, "hen & <i>fox", "", "火箭和卫星", "卫星 fox"]
    (path := tmp_path / "mine.txt").write_text("\n".join(lines), "utf-8")
    ui = drive("documents", size=(1024, 768))
    ui.open(path)
    assert "hen & <i>fox" in ui.view.text_plot.texts
    ui.click("pane_arithmetic")
    for _step in range(9):
        ui.click("step")
        assert not ui.window.grab().isNull()
    assert (ui.frame.status, ui.banner) == ("done", "")


@pytest.mark.parametrize("example", ["nine-titles", "eight-subjects"])
@pytest.mark.parametrize("panes", [[], ["arithmetic"]])
def test_every_matrix_keeps_its_numbers_in_present(drive, monkeypatch, example, panes):
    ui, fonts, fit = drive("documents", example=example, size=(1366, 768)), [], HeatLayer._numbers

    def record(*arguments):
        font, texts = fit(*arguments)
        fonts.append(font)
        return font, texts

    ui.window.presenter.toggle()
    ui.settle()
    ui.window.resize(1366, 768)
    ui.view.set_look(panes=panes)
    ui.settle()
    monkeypatch.setattr(HeatLayer, "_numbers", record)
    for step in (Phase.FACTORS, Phase.PRODUCT, Phase.MIXES):
        ui.window.session.go_to(int(step))
        ui.settle()
        ui.window.grab()
    assert len(fonts) >= 6
    assert all(font is not None for font in fonts)
