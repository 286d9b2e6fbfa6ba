from driver import nearest_color

from mlsteps.app.theme import LIGHT, mix
from mlsteps.core.data.table import table_of

# The classes are mirror images, so the boundary is the line x = 5.
TABLE = table_of([(1, 1), (2, 9), (6, 5), (9, 1), (8, 9), (4, 5)], classes=list("aaabbb"))
SHADES = [
    mix(LIGHT.background, LIGHT.color(0), 0.25),
    LIGHT.background,
    mix(LIGHT.background, LIGHT.color(1), 0.25),
]


def test_the_probabilities_and_the_boundary_are_drawn_as_they_are_learned(drive):
    ui = drive("logistic", TABLE)
    left, right = (0.9, 3.3), (9.1, 3.3)
    assert [nearest_color(ui.color_at(each), SHADES) for each in (left, right)] == [1, 1]
    assert ui.find("cost").text() == "0.6931"
    ui.key("End")
    assert [nearest_color(ui.color_at(each), SHADES) for each in (left, right)] == [0, 2]
    assert nearest_color(ui.color_at((5, 3.3)), [LIGHT.ink, LIGHT.background]) == 0


def test_it_has_the_panel_and_compare(drive):
    ui = drive("logistic", TABLE)
    ui.click("pin")
    ui.type_into("set_rate", "0.1")
    ui.click("step")
    fast, slow = (frame.report()["cost"] for frame in ui.window.session.displayed.frames)
    assert fast < slow < 0.6932
    ui.click_at((6, 5), ui.plot())
    ui.click("pane_arithmetic")
    assert "Point 3 is in “a”" in ui.frame.arithmetic[0].text
