"""What the shell relies on in every topic."""

import json

import numpy as np
import pytest
from catalog import EXAMPLES, TABLE_TOPICS, TOPICS

from mlsteps.core import InputError, Run, start
from mlsteps.core.data.table import table_of
from mlsteps.core.engine import examples
from mlsteps.core.engine.settings import declarations


def tell_everything(frame):
    frame.prepare()
    assert frame.caption.title
    assert frame.caption.text.endswith((".", "?"))
    assert "nan" not in frame.caption.text.lower().replace(",", " ").replace(".", " ").split()
    assert frame.arithmetic
    assert frame.table().header
    json.dumps(frame.report(), allow_nan=False)
    for values in frame.columns().values():
        assert len(values) == getattr(frame.scene.data, "rows", len(values))
    if frame.status == "running":
        assert frame.caption.button
        if question := frame.question:
            assert question.prompt.endswith("?")
            assert question.reason


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_has_words_and_results_for_every_key_step(example):
    assert example.title
    assert example.watch
    for scene in example.stage.scenes:
        run = Run(scene)
        keys = run.key_steps()
        assert run.frame().status != "running"
        for index in keys if len(keys) < 12 else [*keys[:9], *keys[-3:]]:
            tell_everything(run.frame(index))


@pytest.mark.parametrize("topic", TOPICS)
def test_the_same_scene_gives_the_same_run(topic):
    scene = examples.find(topic).stage.scene
    assert Run(scene).frame(4).report() == Run(scene).frame(4).report()


@pytest.mark.parametrize("topic", TOPICS)
def test_reported_settings_can_be_given_back(topic):
    first = start(topic).frame(2).report()
    again = start(topic, **first["settings"]).frame(2).report()
    assert again == first


@pytest.mark.parametrize("topic", TOPICS)
def test_every_setting_has_help(topic):
    declared = declarations(type(examples.find(topic).stage.scene.settings))
    assert not [name for name, each in declared.items() if not each.help]


_random = np.random.RandomState(0)
_cloud = _random.normal(size=(12, 3))
AWKWARD = {
    "one row": _cloud[:1],
    "two rows": _cloud[:2],
    "one column": _cloud[:, :1],
    "a constant column": np.column_stack([_cloud[:, :2], np.full(12, 0.1)]),
    "duplicate columns": _cloud[:, [0, 0]],
    "equal rows": np.ones((12, 2)),
    "tiny": _cloud * 1e-12,
    "huge": _cloud * 1e150,
    "far away": _cloud + 1e9,
    "gaps": np.where(_random.rand(12, 3) < 0.15, np.nan, _cloud),
    "wide": _random.normal(size=(12, 300)),
}


# All that may be refused, with words of the reason. Every other pair must give a result.
REFUSED = {
    **{(topic, "one row"): "two rows" for topic in ("pca", "correlation", "autoencoder")},
    **{(topic, "equal rows"): "(rows|points) that differ" for topic in ("autoencoder", "tsne")},
    **{("tsne", kind): "at least 3 points" for kind in ("one row", "two rows")},
    ("pca", "equal rows"): "All rows are equal",
    ("correlation", "one column"): "two columns",
    ("regression", "one column"): "a column of numbers to predict",
    ("logistic", "one row"): "two classes",
}


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("topic", TABLE_TOPICS)
def test_awkward_data_gets_a_result_unless_it_has_none(topic, kind):
    points = AWKWARD[kind]
    table = table_of(points, classes=np.arange(len(points)) % 2)
    if (topic, kind) in REFUSED:
        with pytest.raises(InputError, match=REFUSED[topic, kind] + r".*\.$"):
            start(topic, table).frame(60)
    else:
        run = start(topic, table)
        for step in (0, 1, 2, 3, 60):
            tell_everything(run.frame(step))
