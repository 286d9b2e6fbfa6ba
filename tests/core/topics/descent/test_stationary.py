"""What a point with a zero gradient is called, also where the Hessian is singular."""

import pytest

from mlsteps.core import start
from mlsteps.core.topics.descent.basins import basins_of

NO_EXTREMUM = [
    "(y - x^2)(y - 2x^2)",
    "(x - y^2)(x - 3y^2)",
    "(y - x^2)(y - 1.1x^2)",
    "(y - x^2)(y - 2x^2) + 7",
    "(y - x^3)(y - 2x^3)",
    "(y - x^6)(y - 2x^6)",
    "(y - 0.3x - x^2)(y - 0.3x - 2x^2)",
    "y^2 - 3y x^2 + 2x^4",
    "(y - x^2)^2 - x^7",
    "(y - sin x)^2 - x^6",
    "y^2 - x^40",
    "x^3 + y^2 + 100x^4",
    "x^3 - 3x y^2",
]
MINIMA = [
    "x^4 + y^4",
    "x^4 + y^4 + 100",
    "x^2 + y^20",
    "(y - x^2)^2 + x^8",
    "(y - x^2)^2",
    "x^2 + 2x y + y^2",
    "x^2 y^2",
    "|x| + |y|",
    "(x + 1)^4 - 4(x + 1)^3 + 6(x + 1)^2 - 4(x + 1) + 1 + y^4",
]


def reason(formula, at=(0, 0), **settings):
    return start("descent", formula=formula, start=at, **settings).frame().report()["reasons"]["gd"]


@pytest.mark.parametrize("formula", NO_EXTREMUM)
@pytest.mark.parametrize("sign", "+-")
def test_a_point_with_lower_and_higher_neighbors_is_a_saddle_point(formula, sign):
    assert reason(f"{sign}({formula})") == "saddle"


@pytest.mark.parametrize("formula", MINIMA)
def test_flat_minima_and_maxima_keep_their_names(formula):
    assert (reason(formula), reason(f"-({formula})")) == ("minimum", "maximum")


def test_it_is_no_minimum_when_it_is_shifted_or_reached_from_elsewhere():
    assert reason("(y - 1 - (x - 2)^2)(y - 1 - 2(x - 2)^2)", (2, 1)) == "saddle"
    assert reason("(y - x^2)(y - 2x^2)", (0, 1)) in ("saddle", "flat")
    assert reason("(y - x^2)(y - 2x^2)", (0, 1), stop="step-length") != "minimum"


def test_a_circle_of_minima_is_named_from_any_side():
    assert {reason("(x^2 + y^2 - 1)^2", at) for at in [(0.2, 0.1), (-1, 0.7)]} == {"minimum"}


@pytest.mark.parametrize(
    ("formula", "kinds"), [("(y - x^2)(y - 2x^2)", {"saddle", "flat"}), ("x^2 + y^2", {"minimum"})]
)
def test_the_basin_map_knows_what_its_ends_are(formula, kinds):
    story = start("descent", formula=formula).story
    found = basins_of(story.settings, story.optimizers[0], (-1e-3, 1e-3, -1, 1), 3).kinds
    assert len(found) == 1
    assert found[0] in kinds
