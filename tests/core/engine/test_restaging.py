import numpy as np
import pytest

from mlsteps.core import make_stage
from mlsteps.core.data import editing
from mlsteps.core.data.generators import generated
from mlsteps.core.data.loading import load_table
from mlsteps.core.data.reading import Pasted
from mlsteps.core.data.typed_points import typed_points
from mlsteps.core.engine import examples
from mlsteps.core.engine.restaging import restaged

SIX = "(0,0), (1,5), (2,2), (7,1), (8,8), (4,6)"
NAMED = "A(0,0), B(1,5), C(2,2), D(7,1), E(8,8)"
CENTROIDS = ((0, 0), (7, 2))


def start_of(stage):
    settings = stage.scene.settings
    return settings.k, settings.init, settings.centroids


def kmeans(**settings):
    return make_stage("kmeans", typed_points(NAMED), settings=settings)


@pytest.mark.parametrize("table", [typed_points(SIX), generated("Rings", 50, 0.1, 0)])
def test_new_points_keep_k_and_the_start(table):
    assert start_of(restaged(kmeans(k=5, init="random"), table, "new")) == (5, "random", None)
    assert start_of(restaged(kmeans(centroids=CENTROIDS), table, "new")) == (2, "manual", CENTROIDS)


@pytest.mark.parametrize(
    ("settings", "text", "wanted"),
    [
        ({"k": 5, "init": "random"}, "(0,0), (1,5)", (2, "random", None)),
        ({"centroids": CENTROIDS}, "(0,0,1), (1,5,2), (4,4,4)", (2, "best", None)),
        ({"centroids": "A,B"}, SIX, (2, "best", None)),
        ({"centroids": "A,B"}, "A(1,1), B(2,2), C(5,5)", (2, "manual", ("A", "B"))),
    ],
)
def test_only_what_does_not_fit_is_dropped(settings, text, wanted):
    assert start_of(restaged(kmeans(**settings), typed_points(text), "new")) == wanted


@pytest.mark.parametrize("k", [2, 5])
def test_k_comes_back_once_an_empty_canvas_has_enough_points(k):
    stage, table = kmeans(k=k, init="random"), editing.empty_canvas()
    for at in range(7):
        table = editing.with_points(table, ("x", "y"), np.array([[at, at**2]]), None)
        stage = restaged(stage, table, "edited" if at else "new")
    assert start_of(stage) == (k, "random", None)


def test_the_radius_of_an_example_goes_and_that_of_the_user_stays():
    stages = (each.stage for each in examples.examples_of("density"))
    stage = next(each for each in stages if each.scene.settings.radius is not None)
    assert restaged(stage, typed_points(SIX), "new").scene.settings.radius is None
    own = stage.with_each(lambda scene: scene.with_settings(radius=2.75))
    assert restaged(own, typed_points(SIX), "new").scene.settings.radius == 2.75


def test_another_file_starts_afresh():
    table = load_table(Pasted("a,b\n1,2\n3,4\n5,9\n7,7\n8,1"))
    assert start_of(restaged(kmeans(centroids=CENTROIDS), table, "new")) == (3, "best", None)
