"""Rows of numbers beside what is rebuilt from them, on a plane or in a 3-D cloud."""

import numpy as np

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _
from mlsteps.core.topics.autoencoder.captions import degrees
from mlsteps.core.topics.autoencoder.story import AutoencoderFrame

from ...plots.axes import Axis
from ...plots.class_tags import show_map
from ...plots.cloud import Cloud
from ...plots.markers import Marker
from ...plots.plane import Plane
from ...plots.points import Points
from ...theme import Theme, faded, mix

_MOST_RESIDUALS = 150


class RowPlot:
    def __init__(self, theme: Theme, is_cloud: bool) -> None:
        name = _("The rows, and what is rebuilt from them")
        self.theme, self.cloud = theme, Cloud(theme, name) if is_cloud else None
        self.plane = self.cloud or Plane(theme, name)
        self.rebuilt = self.cloud.add_points() if self.cloud else self.plane.add_layer(Points)
        self._rebuilt_color = theme.color(1)
        if cloud := self.cloud:
            cloud.over.obstacles = lambda: cloud.box_axes.taken

    def draw(self, frame: AutoencoderFrame, before: AutoencoderFrame, progress: float) -> None:
        story, look, plane, space = frame.story, frame.look, self.plane, frame.story.row_space
        if self.cloud:
            self.cloud.show_box(space.corners, space.titles, look.camera, look.zoom)
        else:
            axes = [*map(Axis, space.titles), None]
            plane.set_axes(axes[0], axes[1])
            plane.show_area(space.corners, space, look.zoom, padding=0.14)

        def blend(earlier: Floats, later: Floats) -> Floats:
            return space.place(earlier + (later - earlier) * progress if progress < 1 else later)

        was, now = story.snapshot(before.step), story.snapshot(frame.step)
        rebuilt = blend(was.rebuilt, now.rebuilt)
        plane.under.clear()
        plane.over.clear()
        self._draw_points(frame, rebuilt)
        self._draw_pca(frame)
        self._draw_mesh(self._flat(blend(was.mesh, now.mesh)))
        trace = story.trace(frame)
        here = self._flat(space.points[trace.index])
        there = self._flat(blend(story.trace(before).rebuilt, trace.rebuilt))
        if not trace.is_by_hand:
            plane.over.line([here, there], self.theme.ink, 2)
            plane.over.dots(here, None, 8, self.theme.ink, 2.2)
        plane.over.dots(there, self.theme.accent_fill, 7, self.theme.background, 2)

    def _flat(self, places: Floats) -> Floats:
        if self.cloud is None:
            return places
        return self.cloud.flatten(places.reshape(-1, 3)).reshape(*places.shape[:-1], 2)

    def _draw_points(self, frame: AutoencoderFrame, rebuilt: Floats) -> None:
        story, plane, theme, space = frame.story, self.plane, self.theme, frame.story.row_space
        show_map(plane, space.points, story.classes, legend=False)
        has_classes = len(plane.points.markers) > 1
        self._rebuilt_color = theme.ink if has_classes else theme.color(1)
        marker = Marker(self._rebuilt_color, "d")
        size = 1 if len(rebuilt) <= WORKED_ROWS else 0.6
        self.rebuilt.show_points(rebuilt, [marker], None, np.full(len(rebuilt), size))
        entries = [(marker, _("rebuilt"))]
        if not has_classes:
            entries.insert(0, (plane.points.markers[0], _("row")))
        some, starts = slice(None, None, -(-len(rebuilt) // _MOST_RESIDUALS)), space.points
        if story.variant == "denoising":
            starts = space.place(story.evaluator.seen)
            plane.under.dots(self._flat(starts), theme.faint, 2)
            entries.append((Marker(theme.faint), _("noisy input")))
        plane.legend.show_entries(entries)
        color = mix(theme.background, theme.faint, 0.5)
        plane.under.segments(self._flat(starts[some]), self._flat(rebuilt[some]), color)

    def _draw_pca(self, frame: AutoencoderFrame) -> None:
        story, sketch = frame.story, self.plane.over
        outline = story.row_space.pca_outline(story.code_size)
        if outline is None or not story.is_matched_with_pca:
            return
        outline, color = self._flat(outline), self.theme.color(2)
        if len(outline) > 2:
            self.plane.under.polygon(outline, faded(color, 0.12))
        sketch.line(outline, color, 2.4, "dashed")
        text, angle = _("PCA"), frame.step.measures.angle
        if angle is not None:
            text = _("PCA: {angle} away").format(angle=degrees(angle))
        place = outline[outline[:, 0].argmax()].clip(*self.plane.shown.corners)
        sketch.label(place, text, color, gap=6, size=16)

    def _draw_mesh(self, lines: Floats) -> None:
        """What the decoder makes of straight lines through the codes."""
        if len(lines) == 1:
            self.plane.over.line(lines[0], self._rebuilt_color, 2.2)
        else:
            self.plane.over.segments(lines[:, :-1], lines[:, 1:], faded(self._rebuilt_color, 0.7))
