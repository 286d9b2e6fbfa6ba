"""The plot of every image's first two scores, with a handle that morphs the chosen one."""

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from mlsteps.core.engine import marks
from mlsteps.core.engine.marks.axis import Axis
from mlsteps.core.engine.marks.shapes import CENTERED, Handle
from mlsteps.core.numerics import Floats
from mlsteps.core.text import _
from mlsteps.core.topics.images.story import ImagesFrame, axes_at

from ...plots.class_tags import TagsLayer
from ...plots.image_grid import paint_image
from ...plots.plane import Plane
from ...theme import Theme


class ScoresPlot:
    def __init__(self, theme: Theme) -> None:
        self.plane = Plane(theme, _("The first two scores of every image"), small=True)
        self.plane.set_axes(
            Axis(_("Score on component 1"), short=_("Score 1")),
            Axis(_("Score on component 2"), short=_("Score 2")),
        )
        self.tags = self.plane.add_layer(TagsLayer, height=1)
        self.tags.obstacles = self.plane.handles.boxes
        self._theme = theme
        self._drawn: object = None

    def draw(self, frame: ImagesFrame, before: ImagesFrame, progress: float) -> None:
        story, look, plane = frame.story, frame.look, self.plane
        axes, earlier = axes_at(frame.step), axes_at(before.step)
        progress = 1 if axes == earlier or story.data.rows > 20_000 else progress
        # From the second component on, stepping changes nothing here.
        state = (story.scores, axes, progress, look.changed(component=None, folds=()))
        if state == self._drawn:
            return
        self._drawn = state
        xy = story.scores.plane(axes)
        if progress < 1:
            xy = xy + (story.scores.plane(earlier) - xy) * (1 - progress)
        plane.show_area(story.scores.corners, story.scores, look.zoom, padding=0.09)
        plane.over.clear()
        self.tags.clear()
        if not axes and progress == 1:
            plane.points.clear()
            plane.legend.show_entries(())
            plane.handles.show_handles(())
            middle = story.scores.corners.mean(axis=0)
            text = _("Scores come with\ncomponent 1.")
            plane.over.label(middle, text, self._theme.muted, sides=CENTERED, bold=False)
            return
        classes, places = story.data.classes, story.scores.class_places
        plane.points.show_mark(marks.by_class(xy, classes, None, 2))
        plane.legend.show_entries(marks.class_legend(None if places else classes, 2).entries)
        if axes == 2:
            self._draw_thumbnails(frame, xy)
        if axes == 2 and progress == 1:
            self.tags.show_tags(marks.ClassTags(classes, places, 13))
        self._draw_chosen(frame, xy[story.chosen(look)])

    def _draw_chosen(self, frame: ImagesFrame, own: Floats) -> None:
        moves = np.multiply(frame.look.morph[:2], np.resize(frame.story.scores.deviations, 2))
        if moves.any():
            self.plane.over.line([own, own + moves], self._theme.ink, 1.6, "dashed")
            self.plane.over.dots(own, self._theme.background, 5, self._theme.ink)
        handle = Handle("chosen", own + moves, self._theme.accent_fill, radius=11, selected=True)
        self.plane.handles.show_handles([handle])

    def _draw_thumbnails(self, frame: ImagesFrame, xy: Floats) -> None:
        story, sketch = frame.story, self.plane.over
        rows, gallery = story.thumbnails(frame.look), story.gallery(frame.look)
        if not rows:
            return
        pictures, layout = gallery.originals(rows), gallery.layout

        def stroke(painter: QPainter) -> None:
            side = min(min(sketch.viewport.pixels[2:]) / 13, self._theme.px(44))
            zoom = side / max(layout.width, layout.height)
            width, height = round(layout.width * zoom), round(layout.height * zoom)
            places = sketch.viewport.to_pixels(xy[list(rows)]) - (width / 2, height / 2)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for picture, (x, y) in zip(pictures, places.round().astype(int).tolist(), strict=True):
                paint_image(painter, self._theme, picture, QRect(x, y, width, height))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        sketch.add(stroke)
