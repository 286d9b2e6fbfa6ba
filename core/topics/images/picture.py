"""What the view of the chosen image, the components, the gallery and the scores needs."""

from ...engine import marks
from ...text import _
from .story import ImagesFrame, axes_at, kept_at


def picture(frame: ImagesFrame) -> marks.Picture:
    story, look, kept = frame.story, frame.look, kept_at(frame.step)
    # These are computed here, off the UI thread, and remembered.
    gallery, rows = story.gallery(look), story.pairs(look)
    story.detail(frame), story.scores.plane(axes_at(frame.step)), story.scores.class_places
    gallery.originals(story.thumbnails(look)), gallery.originals(rows)
    if kept is not None:
        gallery.rebuilt(rows, kept)
    for index in story.components(frame):
        gallery.component(index)
    if look.show in ("overview", "scores") and kept:
        return marks.Picture(hint=_("Click an image  ·  drag its dot to morph it"))
    return marks.Picture(hint=_("Click an image to see it large"))
