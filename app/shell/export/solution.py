"""A worked solution as a file, with the picture of each step. It runs off the UI thread."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from mlsteps.core.engine import Frame, Playback, Stage
from mlsteps.core.export.document import Figure, Passage
from mlsteps.core.export.html_document import as_html
from mlsteps.core.export.latex_document import as_latex
from mlsteps.core.export.linked_pictures import LinkedPictures
from mlsteps.core.export.solution import solution
from mlsteps.core.export.text_document import as_markdown
from mlsteps.core.numerics import checkpoint, watched_by
from mlsteps.core.text import InputError, _, separated

from ...plots.pixels import as_pillow
from ...theme import LIGHT, Theme
from ..renderer import offscreen_renderer
from ..work import Work
from .pdf_document import as_pdf
from .pictures import as_png

SUFFIXES = (".pdf", ".html", ".md", ".tex")
_SIZE, _DENSITY = (940, 540), 1.6


def write_solution(
    frame: Frame[Any, Any, Any], title: str, path: Path, work: Work, file: BinaryIO
) -> None:
    """`file` will be at `path`."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        text = _("A worked solution must end in one of {suffixes}, which picks the format.")
        raise InputError(text.format(suffixes=separated(SUFFIXES)))
    blocks = with_pictures(solution(frame, title), work)
    if suffix == ".pdf":
        file.write(as_pdf(blocks, title))
    elif suffix == ".html":
        file.write(as_html(blocks, title).encode())
    else:
        pictures = LinkedPictures(path)
        file.write((as_markdown if suffix == ".md" else as_latex)(blocks, pictures.link).encode())
        checkpoint()
        with watched_by(None):
            pictures.save()


def with_pictures(blocks: Sequence[Passage], work: Work, theme: Theme = LIGHT) -> list[Passage]:
    """A picture that is the same as the one before it is left out."""
    playback, last = Playback(), b""
    painted: list[Passage] = []
    with offscreen_renderer(work, theme, _SIZE) as renderer:
        for position, block in enumerate(blocks):
            checkpoint(position / len(blocks))
            if not isinstance(block, Figure):
                painted.append(block)
                continue
            image = renderer.image_of(playback.show(Stage((block.scene,))), work, _DENSITY)
            if (png := as_png(as_pillow(image))) != last:
                painted.append(replace(block, png=png))
                last = png
    return painted
