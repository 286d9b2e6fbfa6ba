"""What the view of the picture, its colors in RGB space and its palette needs."""

from ...engine import marks
from ...text import _
from .story import ColorsFrame


def picture(frame: ColorsFrame) -> marks.Picture:
    story = frame.story
    story.sample, story.coloring(frame.step)  # Computed here, off the UI thread.
    if story.clicked_color(frame.look) is not None:
        return marks.Picture(hint=_("Click it again to see all colors"))
    return marks.Picture(hint=_("Point at a color to see its pixels"))
