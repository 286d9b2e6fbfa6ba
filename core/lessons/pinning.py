"""Writing down automatic values, so that a better default never changes a saved scene."""

from dataclasses import replace

from ..engine import Run, Scene
from ..numerics import Canceled
from .lesson import Lesson


def pinned(lesson: Lesson) -> Lesson:
    return lesson.with_each_stage(lambda stage: stage.with_each(pinned_scene))


def pinned_scene(scene: Scene) -> Scene:
    """Each setting that is None gets the value that the run chose for it."""
    automatic = [name for name, value in scene.settings.values().items() if value is None]
    if not automatic:
        return scene
    try:
        run = Run(replace(scene, edits=()))
        # A large hierarchy has no tree, and so no k, before step 1.
        chosen = run.story.settings_at(run.steps[run.reach(1)]).values()
        settings = replace(scene.settings, **{name: chosen[name] for name in automatic})
        settings.check()
    except Canceled:
        raise
    except Exception:  # A scene that cannot run must not keep the lesson from being saved.
        return scene
    return replace(scene, settings=settings)
