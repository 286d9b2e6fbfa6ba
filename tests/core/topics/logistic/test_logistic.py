import ast
import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mlsteps.core import InputError, start
from mlsteps.core.data.table import table_of
from mlsteps.core.topics import logistic


def overlapping(scales=(1, 1, 1), shift=0.0):
    random = np.random.RandomState(3)
    points = random.normal(size=(300, 3)) @ [[1, 0.9, 0], [0, 0.4, 0], [0, 0, 1]]
    y = (points @ [1, -2, 0.5] + random.logistic(size=300) > 0.3).astype(int)
    return points, y, table_of(points * scales + shift, classes=np.array(["a", "b"])[y])


def test_the_headline_names_its_number():
    assert start("logistic").frame(0).caption.headline == "Mean log loss: 0.6931"  # ln 2


def test_virginica_against_versicolor_has_the_published_coefficients():
    report = start("logistic", example="iris").frame().report()
    assert report["status"] == "done"
    assert_allclose(report["coefficients"], [-45.2723, 5.7545, 10.4467], atol=1e-4)
    assert report["probabilities"][:50] == [None] * 50
    assert report["probabilities"][50] < 0.5 < report["probabilities"][100]


@pytest.mark.parametrize(
    ("scales", "shift"), [((1, 1, 1), 0), ((1e6, 1, 1e-6), 0), ((1, 1, 1), 1e4)]
)
def test_it_agrees_with_scikit_learn_in_the_files_units(scales, shift):
    points, y, table = overlapping(scales, shift)
    peer = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky").fit(points, y)
    report = start("logistic", table, classes=["a", "b"]).frame().report()
    slopes = peer.coef_[0] / scales
    assert_allclose(
        report["coefficients"], [peer.intercept_[0] - shift * slopes.sum(), *slopes], 1e-5
    )
    assert report["cost"] == pytest.approx(log_loss(y, peer.predict_proba(points)))


def test_the_loss_starts_at_ln_2_and_never_rises():
    run = start("logistic", overlapping()[2])
    costs = [run.frame(step).step.results["cost"] for step in range(run.reach() + 1)]
    assert costs[0] == pytest.approx(np.log(2))
    assert (np.diff(costs) <= 1e-15).all()


def test_the_default_classes_are_the_first_two_to_appear():
    table = table_of([1, 5, 9, 4, 2, 8, 3], classes=list("zmazmam"))
    assert start("logistic", table).frame(0).report()["settings"]["classes"] == ["z", "m"]


def test_one_class_is_told_from_all_the_others():
    report = start("logistic", example="iris", classes=["virginica"]).frame().report()
    assert None not in report["probabilities"]
    assert_allclose(report["coefficients"], [-45.2723, 5.7545, 10.4467], atol=1e-3)


def test_separable_classes_are_said_to_have_no_minimum():
    frame = start("logistic", table_of([1, 2, 3, 4], classes=list("aabb"))).frame()
    assert frame.status == "diverged"
    assert "grow without end" in frame.caption.text


def test_too_large_a_rate_is_named():
    assert "rate is too large" in start("logistic", overlapping()[2], rate=100).frame().caption.text


@pytest.mark.parametrize("classes", [["setosa", "rose"], ["setosa", "versicolor", "virginica"], []])
def test_other_choices_of_classes_are_refused(classes):
    with pytest.raises(InputError, match="setosa, versicolor, virginica"):
        start("logistic", example="iris", classes=classes)


def test_it_is_one_short_file_that_imports_only_numpy_and_the_api():
    source = inspect.getsource(logistic)
    imports = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]
    modules = {getattr(n, "module", None) or n.names[0].name for n in imports}
    assert modules == {"numpy", "mlsteps.core.api"}
    assert len(source.splitlines()) <= 200
