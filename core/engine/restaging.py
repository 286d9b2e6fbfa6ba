"""Putting a changed table on a stage, with as much of the user's setup as still fits."""

from dataclasses import replace
from typing import Literal

from ..data import Table
from ..text import InputError
from . import registry
from .opening import make_stage
from .run import Run
from .scene import Scene, Stage

#: Other data altogether, the same file read in another way, or the same table with other rows.
Novelty = Literal["new", "read again", "edited"]


def restaged(stage: Stage, table: Table, novelty: Novelty) -> Stage:
    """The stage at step 0 on `table`. Raises InputError if its topic cannot use that."""
    old = stage.scene.data
    if novelty != "new" and isinstance(old, Table):
        try:
            scenes = tuple(_on(each, table) if each.data is old else each for each in stage.scenes)
            return _tried(replace(stage, scenes=scenes, example=None).at(0))
        except InputError:
            if novelty == "edited":
                raise
    return _tried(make_stage(stage.scene.topic, table))


def _on(scene: Scene, table: Table) -> Scene:
    old, story = scene.data, registry.find(scene.topic).story
    assert isinstance(old, Table)
    settings, look = scene.settings, scene.look
    # Settings that the user never touched follow the data, as k does while there are few points.
    if settings == make_stage(scene.topic, old).scene.settings:
        settings = make_stage(scene.topic, table).scene.settings
    elif old.names("feature") != table.names("feature") and "columns" in settings.values():
        settings = settings.changed(columns=None)
    if table.rows < old.rows or table.number_names != old.number_names:  # It may name a row.
        look = story.look_type().changed(folds=look.folds)
    return replace(scene.with_data(table), settings=settings, look=look)


def _tried(stage: Stage) -> Stage:
    for scene in stage.scenes:
        Run(scene).reach(0)
    return stage
