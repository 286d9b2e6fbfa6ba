"""Turning the scenes of a user's algorithm into pictures, since a lesson never holds code."""

from dataclasses import replace

from mlsteps.core.data.slide_pictures import encoded
from mlsteps.core.engine import Playback, Stage
from mlsteps.core.engine.opening import files_of
from mlsteps.core.engine.scene import Scene
from mlsteps.core.engine.slides import picture_steps
from mlsteps.core.export.pages import Page, pages_of, shown
from mlsteps.core.lessons.entry import Entry
from mlsteps.core.lessons.lesson import Lesson
from mlsteps.core.numerics import checkpoint
from mlsteps.core.text import Caption

from ...plots.pixels import as_pillow
from ...theme import Theme
from ..renderer import offscreen_renderer
from ..work import Work

_SIZE, _DENSITY = (1024, 520), 1.875


def with_pictures(lesson: Lesson, playback: Playback, work: Work, theme: Theme) -> Lesson:
    """From a job of `work`. An entry gets a picture for each of its stops."""
    for entry in (each for each in lesson.entries if files_of(each.stage)):
        # The explanation would show the code.
        plain = entry.stage.with_each(Scene.without_panel)
        alone = Lesson(entries=(replace(entry, stage=plain),))
        stops = [each for each in pages_of(alone, playback, True) if each.stage.asked is None]
        earlier = [] if entry.is_paced else _before(stops[0], playback)
        scene = picture_steps(_pictures(alone, earlier + stops, playback, work, theme))
        stage = Stage((scene.at(len(earlier)),))
        lesson = lesson.replacing(Entry(entry.title, entry.notes, stage, key=entry.key))
    return lesson


def _before(first: Page, playback: Playback) -> list[Page]:
    """The steps that Back leads to."""
    pages = [first]
    while pages[0].stage.step:
        pages.insert(0, first._replace(stage=playback.pressed("back", pages[0].stage)))
    return pages[:-1]


def _pictures(
    alone: Lesson, pages: list[Page], playback: Playback, work: Work, theme: Theme
) -> list[tuple[bytes, Caption]]:
    made = []
    with offscreen_renderer(work, theme, _SIZE) as renderer:
        for position, page in enumerate(pages):
            checkpoint(position / len(pages))
            displayed = shown(alone, playback, page)
            image = renderer.image_of(displayed, work, _DENSITY)
            made.append((encoded(as_pillow(image)), displayed.caption))
    return made
