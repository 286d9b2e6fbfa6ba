"""Slides. Each is a stage of the topic "slide", so all that takes a stage also takes a slide."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from mlsteps import resources

from ..data.pdf_pages import check_page_count, is_pdf, read_pages
from ..data.slide_pictures import SlidePicture, SlidePictures, read_picture
from ..numerics import checkpoint
from ..text import Caption, InputError, _, translated
from ..text.markdown import LONGEST_TEXT, picture_names
from .kinds import Choice, Text
from .registry import SLIDE
from .scene import Scene, Stage
from .settings import Look, Parameters, setting

MOST_SHOWN = 12  #: Pictures in one slide's Markdown.


class SlideSettings(Parameters):
    #: Markdown, one picture that fills the screen, or a picture with a caption at each step.
    form: str = setting("text", Choice(dict.fromkeys(("text", "page", "steps"), "")))
    text: str = setting("", Text(LONGEST_TEXT))

    def check(self) -> None:
        if self.text.count("![") > MOST_SHOWN:
            raise InputError(_("A slide can show at most {most} pictures.").format(most=MOST_SHOWN))


def is_slide(stage: Stage) -> bool:
    return stage.scene.topic == SLIDE.name


def form_of(stage: Stage) -> str | None:
    settings = stage.scene.settings
    return settings.form if isinstance(settings, SlideSettings) else None


def fills_screen(stage: Stage) -> bool:
    return form_of(stage) == "page"


def pictures_of(scene: Scene) -> dict[str, bytes]:
    assert isinstance(scene.data, SlidePictures)
    return {picture.name: picture.content for picture in scene.data.pictures}


def text_slide(markdown: str = "", pictures: Mapping[str, bytes] | None = None) -> Stage:
    return Stage((with_text(_scene("text", []), markdown, pictures or {}),))


def with_text(scene: Scene, markdown: str, pictures: Mapping[str, bytes]) -> Scene:
    """The slide keeps those of `pictures` that its Markdown shows."""
    if len(markdown) > LONGEST_TEXT:
        text = _("A slide can have at most {most} characters; put the rest on another slide.")
        raise InputError(text.format(most=LONGEST_TEXT))
    SlideSettings(text=markdown).check()
    shown = {name: pictures[name] for name in picture_names(markdown) if name in pictures}
    if shown != pictures_of(scene):
        kept = tuple(SlidePicture(*each) for each in shown.items())
        scene = replace(scene, data=SlidePictures("", kept))
    return scene.with_settings(text=markdown)


def bundled_slide(markdown: str) -> Stage:
    """For a ready-made lesson, whose pictures are in resources/lessons/ or resources/data/."""
    pictures = {
        name: path.read_bytes()
        for name in picture_names(markdown)
        for folder in ("data", "lessons")
        if (path := resources.path(folder, Path(name).name)).is_file()
    }
    return text_slide(markdown, pictures)


def translated_slide(stage: Stage) -> Stage:
    """A ready-made slide in the current language. Any other stage stays as it is."""
    settings = stage.scene.settings
    if not isinstance(settings, SlideSettings):
        return stage
    return stage.with_settings(text=translated(settings.text))


def page_slide(picture: bytes) -> Stage:
    return Stage((_scene("page", [SlidePicture("", picture)]),))


def picture_steps(steps: Iterable[tuple[bytes, Caption]]) -> Scene:
    """A scene that shows one picture at each step, with its caption."""
    return _scene("steps", [SlidePicture("", content, *caption[:2]) for content, caption in steps])


def read_slides(paths: Sequence[Path]) -> list[tuple[str, Stage]]:
    """A title and a slide for each picture, and for each page of a PDF."""
    check_page_count(len(paths))
    pages: list[tuple[str, bytes]] = []
    for position, path in enumerate(paths):
        checkpoint(position / len(paths))
        if is_pdf(path):
            untitled = _("{name}, page {number}")
            for number, (title, picture) in enumerate(read_pages(path), 1):
                pages.append((title or untitled.format(name=path.stem, number=number), picture))
        else:
            pages.append((path.stem, read_picture(path)))
        check_page_count(len(pages))
    return [(title, page_slide(picture)) for title, picture in pages]


def _scene(form: str, pictures: list[SlidePicture]) -> Scene:
    return Scene(SLIDE.name, SlidePictures("", tuple(pictures)), SlideSettings(form=form), Look())
