"""Compare: a pinned copy of a scene beside it, and titles that say how scenes differ."""

from dataclasses import replace
from typing import Any

from ..text import InputError, _, pgettext, translated
from . import registry
from .kinds import Vectors
from .opening import make_stage
from .scene import Scene, Stage
from .settings import Declaration, Parameters, declarations
from .slides import is_slide

MOST_COMPARED = 4
#: What another topic takes over, so that it sees the same points on the same axes.
_SHARED_SETTINGS = ("columns", "standardize", "sample", "seed")
_SHARED_LOOKS = ("x_axis", "y_axis", "axis_names", "panes")


def pinned(stage: Stage) -> Stage:
    """The scene in focus stays as it is, and the focus goes to a copy of it, to be changed."""
    if is_slide(stage):
        raise InputError(_("A slide cannot be compared."))
    if len(stage.scenes) >= MOST_COMPARED:
        raise InputError(_("At most four scenes can be compared; close one first."))
    return replace(
        stage, scenes=(*stage.scenes, replace(stage.scene, title="")), focus=len(stage.scenes)
    )


def other_topics(scene: Scene) -> list[registry.TopicEntry]:
    """Those that take the data of `scene`, with those of its own tab first."""
    own = registry.find(scene.topic)
    alike = [each for each in registry.entries() if each.needs_data and each.takes is own.takes]
    return sorted((each for each in alike if each is not own), key=lambda t: t.tab != own.tab)


def beside(stage: Stage, topic: str) -> Stage:
    """With one more scene: `topic` on the data of the scene in focus."""
    return with_topic(pinned(stage), len(stage.scenes), topic)


def with_topic(stage: Stage, position: int, topic: str) -> Stage:
    """One scene changes to another topic, on the same data. All go back to their start."""
    old, entry = stage.scenes[position], registry.find(topic)
    if entry.name == old.topic:
        return stage
    if entry not in other_topics(old):
        raise InputError(_("{topic} cannot use this scene’s data.").format(topic=entry.title))
    new = make_stage(topic, old.data).scene
    new = new.with_settings(**_shared(old.settings, new.settings, _SHARED_SETTINGS))
    new = new.with_look(**_shared(old.look, new.look, _SHARED_LOOKS))
    return _with_fitting_example(stage.with_scene(position, new).at(0), stage)


def _shared(old: Parameters, new: Parameters, names: tuple[str, ...]) -> dict[str, Any]:
    values = old.values()
    return {name: values[name] for name in names if name in values and name in new.values()}


def without(stage: Stage, position: int) -> Stage:
    scenes = stage.scenes[:position] + stage.scenes[position + 1 :]
    focus = max(stage.focus - (position <= stage.focus), 0)
    if not scenes:
        return stage
    return _with_fitting_example(replace(stage, scenes=scenes, focus=focus), stage)


def _with_fitting_example(stage: Stage, before: Stage) -> Stage:
    """An example belongs to the topic of the first scene."""
    is_same = stage.scenes[0].topic == before.scenes[0].topic
    return stage if is_same else replace(stage, example=None)


def titles(stage: Stage) -> list[str]:
    """For several scenes: each one's own title, or else how it differs from the others."""
    if len(stage.scenes) == 1:
        return [""]
    found = [translated(scene.title) or _difference(scene, stage.scenes) for scene in stage.scenes]
    last = len(found) - 1
    return [
        title
        or (pgettext("adjective: the one now", "Current") if position == last else _("Pinned"))
        for position, title in enumerate(found)
    ]


def _difference(scene: Scene, scenes: tuple[Scene, ...]) -> str:
    values, alike = scene.settings.values(), [each for each in scenes if each.topic == scene.topic]
    different = {
        name: declaration
        for name, declaration in declarations(type(scene.settings)).items()
        if declaration.label and any(getattr(each.settings, name) != values[name] for each in alike)
    }
    # A list of points is long, so it is stated only if nothing else differs.
    short = [name for name, each in different.items() if not isinstance(each.kind, Vectors)]
    parts = [_stated(name, different[name], values[name]) for name in short or different]
    if len(alike) < len(scenes):
        parts.insert(0, registry.find(scene.topic).title)
    return " · ".join(parts[:2])


def _stated(name: str, declaration: Declaration, value: Any) -> str:
    text = declaration.text_of(value)
    if len(name) == 1:  # A symbol, such as k.
        return f"{name} = {text}"
    return _("{setting}: {value}").format(setting=declaration.label, value=text)
