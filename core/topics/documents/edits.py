"""What clicks and queries do to the scene."""

from collections.abc import Mapping
from typing import Any

from ...engine import Scene
from .steps import Phase
from .story import DocumentsFrame


def clear_selection(scene: Scene) -> Scene:
    return scene.with_look(row=None, word=None, topic=None, cluster=None)


def select(fields: Mapping[str, Any], scene: Scene) -> Scene:
    """A second click on the same thing, or one on the background, clears the selection."""
    if not fields:
        return clear_selection(scene)
    is_selected = all(getattr(scene.look, name) == value for name, value in fields.items())
    return scene.with_look(**(dict.fromkeys(fields) if is_selected else fields))


def ask(frame: DocumentsFrame, query: str, scene: Scene) -> Scene:
    scene = clear_selection(scene.with_settings(query=query))
    return scene if frame.story.is_grid else scene.at(int(Phase.QUERY))
