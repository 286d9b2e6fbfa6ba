"""The panel's three tabs, its formulas, and charts on the stage."""

from itertools import pairwise

import pytest
from PySide6.QtWidgets import QApplication, QPushButton, QSplitter

from mlsteps.app.shell.formula import FormulaWidget, lines_of
from mlsteps.core.engine import registry
from mlsteps.core.text.typesetting import clauses, typeset


def formulas(ui):
    return [each for each in ui.panel.findChildren(FormulaWidget) if each.isVisible()]


def test_each_pane_is_one_key_away_and_the_stage_holds_still(drive):
    ui = drive(size=(1366, 768))
    stage = ui.window.page.stage.geometry()
    for key, pane in (("R", "results"), ("E", "arithmetic"), ("S", "settings")):
        ui.key(key)
        assert [name for name, each in ui.panel._panes.items() if each.isVisible()] == [pane]
        assert ui.window.page.stage.geometry() == stage


def test_the_lit_line_and_the_formulas_follow_the_step(drive):
    ui = drive(example="six-points")
    seen = []
    for _step in range(3):
        seen.append((ui.panel.explanation.pseudocode.lit, formulas(ui)[0].latex))
        ui.click("step")
    assert [line for line, _latex in seen] == [0, 2, 3]
    assert seen[2][1] == r"\mu_{1} = (1, 1)"


def test_formulas_are_copied_as_latex(drive):
    ui = drive(example="six-points")
    formulas(ui)[0].actions()[0].trigger()
    assert r"= \sqrt{(1 - 0)^2 + (1 - 2)^2} = 1.4142" in QApplication.clipboard().text()


def test_a_formula_breaks_at_a_relation_before_it_breaks_between_terms():
    latex = r"y = -1 + (2 - 3) - \frac{4 + 5}{6} = |7 - 8|"
    assert clauses(latex) == [["y"], ["= -1", "+ (2 - 3)", r"- \frac{4 + 5}{6}"], ["= |7 - 8|"]]
    formula = typeset(latex)
    middle = sum(piece.width for piece in formula[1])
    assert [len(line) for line in lines_of(formula, 100)] == [5]
    assert [len(line) for line in lines_of(formula, middle + 1.5)] == [4, 1]
    assert len(lines_of(formula, middle / 2)) > 2


def test_a_chart_is_enlarged_onto_the_stage_and_follows_the_steps(drive):
    ui = drive()
    ui.click("step", 2)
    ui.click("enlarge")
    chart = ui.find("enlarged_chart")
    assert not ui.view.isVisible()
    assert chart.plot.plane.width() > ui.window.width() / 2
    ui.click("step")
    assert len(chart.plot.plot.marks[0].points) == 3
    ui.click("enlarge")
    assert ui.view.isVisible()


def test_the_panel_keeps_the_width_that_it_was_dragged_to(drive):
    ui = drive(size=(1366, 768))
    ui.window.findChild(QSplitter).moveSplitter(800, 1)
    ui.key("Ctrl+D")
    assert abs(ui.window.page.side.width() - 566) < 4


def test_the_explanation_stays_open_in_the_next_topic(drive):
    ui = drive()
    ui.key("E")
    ui.click("topic_mixture")
    assert ui.panel.explanation.isVisible()
    assert ui.frame.look.is_explained


def test_a_formula_of_several_lines_covers_nothing_below_it(drive):
    ui = drive("mixture", example="iris", size=(1366, 768))
    ui.key("E")
    for _step in range(3):
        ui.click("step")
        parts = [each for each in ui.find("arithmetic").children() if each.isWidgetType()]
        boxes = sorted((each.y(), each.y() + each.height()) for each in parts)
        assert all(above[1] <= below[0] for above, below in pairwise(boxes))
        assert all(each.height() >= each.heightForWidth(each.width()) for each in formulas(ui))


@pytest.mark.parametrize("topic", [each.name for each in registry.entries()])
def test_every_chart_of_every_topic_can_be_enlarged(drive, topic):
    ui = drive(topic, size=(1366, 768))
    for _step in range(3):
        ui.key("Space")
    ui.key("R")
    for link in [
        each for each in ui.panel.findChildren(QPushButton, "enlarge") if each.isVisible()
    ]:
        link.click()
        ui.settle()
        assert ui.find("enlarged_chart").plot.plane.width() > 800
        assert ui.banner == ""
