"""Compare: a pinned copy of a scene beside it, and titles that say how scenes differ."""

from dataclasses import replace
from typing import Any

from ..text import InputError, _, point, significant
from . import registry
from .kinds import Choice, Choices, Flag
from .scene import Scene, Stage
from .settings import Declaration, declarations

MOST_COMPARED = 4


def pinned(stage: Stage) -> Stage:
    """The scene in focus stays as it is, and the focus goes to a copy of it, to be changed."""
    if len(stage.scenes) >= MOST_COMPARED:
        raise InputError(_("At most four scenes can be compared; close one first."))
    return replace(
        stage, scenes=(*stage.scenes, replace(stage.scene, title="")), focus=len(stage.scenes)
    )


def without(stage: Stage, position: int) -> Stage:
    scenes = stage.scenes[:position] + stage.scenes[position + 1 :]
    focus = max(stage.focus - (position <= stage.focus), 0)
    return replace(stage, scenes=scenes, focus=focus) if scenes else stage


def titles(stage: Stage) -> list[str]:
    """For several scenes: each one's own title, or else the settings in which it differs."""
    if len(stage.scenes) == 1:
        return [""]
    found = [scene.title or _difference(scene, stage.scenes) for scene in stage.scenes]
    last = len(found) - 1
    return [
        title or (_("Current") if position == last else _("Pinned"))
        for position, title in enumerate(found)
    ]


def _difference(scene: Scene, scenes: tuple[Scene, ...]) -> str:
    if any(other.topic != scene.topic for other in scenes):
        return registry.find(scene.topic).title
    values = scene.settings.values()
    parts = [
        _stated(name, declaration, values[name])
        for name, declaration in declarations(type(scene.settings)).items()
        if declaration.label
        and any(getattr(each.settings, name) != values[name] for each in scenes)
    ]
    return " · ".join(parts[:2])


def _stated(name: str, declaration: Declaration, value: Any) -> str:
    if isinstance(declaration.kind, Flag):
        text = _("on") if value else _("off")
    elif value is None:
        text = _("automatic")
    elif isinstance(declaration.kind, Choices):
        text = ", ".join(declaration.kind.options[each] for each in value)
    elif isinstance(value, tuple):
        is_place = all(isinstance(each, float) for each in value)
        text = point(value, 4) if is_place else ", ".join(map(str, value))
    elif isinstance(declaration.kind, Choice):
        text = declaration.kind.options[value]
    else:
        text = significant(value) if isinstance(value, float) else str(value)
    if len(name) == 1:  # A symbol, such as k.
        return f"{name} = {text}"
    return _("{setting}: {value}").format(setting=declaration.label, value=text)
