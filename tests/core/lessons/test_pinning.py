"""A saved scene keeps the values that were automatic."""

import numpy as np
import pytest

from mlsteps.core import make_stage
from mlsteps.core.engine import Run, examples, registry
from mlsteps.core.lessons import file as lesson_file
from mlsteps.core.lessons.lesson import Entry, Lesson

EXAMPLES = [
    pytest.param(example, id=f"{topic.name}-{example.name}")
    for topic in registry.entries()
    for example in examples.examples_of(topic.name)
]


def reopened(stage, folder):
    lesson_file.save(Lesson("", (Entry("", "", stage),)), folder / "a.mlsteps")
    return lesson_file.load(folder / "a.mlsteps").entries[0].stage


@pytest.mark.parametrize("example", EXAMPLES)
def test_pinning_changes_no_step(example, tmp_path):
    for scene, again in zip(
        example.stage.scenes, reopened(example.stage, tmp_path).scenes, strict=True
    ):
        runs = Run(scene), Run(again)
        for step in (0, 1, 5):
            # A caption may say that a value was automatic.
            before, after = (run.frame(step).report() | {"caption": ""} for run in runs)
            assert after == before


@pytest.mark.parametrize(
    ("topic", "names"),
    [
        ("density", ["radius"]),
        ("regression", ["target", "rate"]),
        ("hierarchy", ["k"]),
        ("pca", ["keep"]),
        ("autoencoder", ["rate", "code_size"]),
        ("correlation", ["x", "y"]),
    ],
)
def test_automatic_values_are_in_the_file(topic, names, tmp_path):
    stage = make_stage(topic, np.random.RandomState(0).normal(size=(40, 3)))
    used = Run(stage.scene).frame(1).report()["settings"]
    saved = reopened(stage, tmp_path).scene.settings
    for name in names:
        assert getattr(stage.scene.settings, name) is None
        assert np.all(getattr(saved, name) == np.asarray(used[name]))
        assert getattr(saved, name) is not None
