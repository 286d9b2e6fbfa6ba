"""The plane of a kd-tree step: points, splitting lines, cells, and the query with its circle."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.numerics.arrays import Floats
from mlsteps.core.text.blocks import WORKED_ROWS
from mlsteps.core.text.language import _
from mlsteps.core.text.numbers import number
from mlsteps.core.topics.kdtree.algorithm import Location
from mlsteps.core.topics.kdtree.cells import SKIPPED, Box, Lines, Picture
from mlsteps.core.topics.kdtree.lengths import length
from mlsteps.core.topics.kdtree.steps import Step, subject_of
from mlsteps.core.topics.kdtree.story import KDTreeFrame

from ...plots.axes import axes_of
from ...plots.boxes import fill_boxes, outline_box
from ...plots.markers import Marker
from ...plots.plane import Plane
from ...plots.sketch import Sketch
from ...theme import Theme, faded, mix
from .nodes import axis_marker, best_color
from .query_marks import Clutter, draw_ball, label_spoke, query_handle

_WIDTHS = (4, 3, 2, 2, 1)  # Of the lines, by depth.
_MOST_SPOKES = 12
_MOST_NAMED = 31


class KDTreePlot:
    frame: KDTreeFrame
    picture: Picture

    def __init__(self, theme: Theme, names: Callable[[], Mapping[int, str]]) -> None:
        """`names` gives the text that the diagram has for each point, by index."""
        self._names = names
        self.plane = Plane(theme, _("Points and splitting lines"), grid=False)
        self._above_points = self.plane.add_layer(Sketch)
        self.lit = self.plane.add_layer(Sketch)  #: The cell under the pointer.
        self._theme = theme
        self._is_ready = False
        self._clutter = Clutter(self.plane)
        self.plane.moved.connect(self.draw_marks)

    def draw(self, frame: KDTreeFrame, picture: Picture) -> None:
        self.frame, self.picture, self._is_ready = frame, picture, False
        shown, task = picture.shown, frame.step.task
        self.plane.set_axes(*axes_of(shown))
        in_view = [shown.corners, shown.project(task.after.box)]
        in_view += [] if task.query is None else [shown.project(task.query)]
        padding = 0.22 if len(shown.xy) <= WORKED_ROWS else 0.06  # For the circle and the labels.
        self.plane.show_area(np.vstack(in_view), shown, frame.look.zoom, padding)
        self._draw_points()
        self._is_ready = True
        self.draw_marks()

    def animate(self, before: KDTreeFrame, progress: float) -> None:
        self.draw_marks(before.step if progress < 1 else None, progress)

    def light(self, location: Location | None) -> None:
        self.lit.clear()
        if location is not None:
            accent, corners = (
                self._theme.accent,
                self._clipped(self.picture.cells.box(location.slot), 1)[0],
            )
            fill_boxes(self.lit, corners, faded(accent, 0.12))
            outline_box(self.lit, corners, accent, 2)
            if self.frame.step.shows(location):
                self.lit.dots(self.picture.place(location.node.index), None, 10, accent, 2.5)

    def _draw_points(self) -> None:
        theme, picture = self._theme, self.picture
        is_few = len(picture.xy) <= 1000
        plain = Marker(theme.muted if is_few else mix(theme.faint, theme.background, 0.2))
        skipped = Marker(mix(theme.faint, theme.background, 0.45 if is_few else 0.55))
        visited, best = Marker(theme.ink, "d"), Marker(best_color(theme), "d", emphasized=True)
        self.plane.points.show_points(picture.xy, [plain, skipped, visited, best], picture.states)

    def draw_marks(self, before: Step | None = None, progress: float = 1.0) -> None:
        """All that depends on the visible area, or moves between two steps."""
        if not self._is_ready:
            return
        for sketch in (self.plane.under, self._above_points, self.plane.over, self.lit):
            sketch.clear()
        self._clutter.clear()
        sketch = self._above_points if self.plane.points.is_dense else self.plane.under
        step, picture = self.frame.step, self.picture
        self._draw_cell(sketch, progress)
        self._draw_lines(sketch, picture.lines)
        is_forward = before is not None and before.built is not None
        self._draw_lines(sketch, picture.fresh, progress if is_forward else 1.0)
        if picture.shown.shows_everything:
            self._draw_pruned(sketch, progress)
        if picture.next_cell and picture.next_cell.slot > 1:
            self._draw_next_cell(sketch, picture.cells.box(picture.next_cell.slot))
        outline_box(sketch, self._clipped(picture.cells.box(1), 0.5)[0], self._theme.border, 1)
        self._draw_query(sketch, before, progress)
        if step.task.name in ("insert", "delete"):
            self._draw_change()
        self._draw_rings(before, progress)
        if len(picture.xy) <= _MOST_NAMED:
            self._name_points()

    def _name_points(self) -> None:
        step, picture = self.frame.step, self.picture
        self._clutter.add(self._clipped(np.vstack([picture.lines.ends, picture.fresh.ends])))
        ringed = step.location and step.location.node.index
        for index, text in self._names().items():
            if step.tree.has(index):
                place, color = picture.place(index), self._theme.muted
                is_clear = not step.best or picture.states[picture.indices == index] == SKIPPED
                gap = 12 if index == ringed else 8
                self.plane.over.label(place, text, color, gap=gap, size=13, backed=not is_clear)

    def _clipped(self, boxes: ArrayLike, inset: float = -8) -> Floats:
        """(m, 2, 2) Boxes, cut to the visible area less `inset` pixels."""
        low, high = self.plane.shown.corners
        margin = inset / np.abs(self.plane.shown.scale)
        return np.asarray(np.reshape(boxes, (-1, 2, 2)).clip(low + margin, high - margin))

    def _draw_next_cell(self, sketch: Sketch, box: Box) -> None:
        low, high = self._clipped(box, 0)[0]
        margin = np.minimum(7 / np.abs(self.plane.shown.scale), (high - low) / 4)
        (left, bottom), (right, top) = low + margin, high - margin
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        sketch.polygon(corners, None, self._theme.muted, 1, "dashed")

    def _draw_lines(self, sketch: Sketch, lines: Lines, grown: float = 1.0) -> None:
        ends, location = self._clipped(lines.ends), self.frame.step.location
        if grown < 1:
            seeds = (
                self.picture.place(location.node.index) if location else ends.mean(axis=1)[:, None]
            )
            ends = seeds + (ends - seeds) * grown
        depths = np.minimum(lines.depths, len(_WIDTHS) - 1)
        depths = np.minimum(depths, 2) if len(self.picture.xy) <= WORKED_ROWS else depths
        kinds = set(zip(depths.tolist(), lines.axes.tolist(), strict=True))
        for depth, axis in sorted(kinds, reverse=True):
            alike = ends[(depths == depth) & (lines.axes == axis)]
            color = axis_marker(self._theme, axis).color
            fill_boxes(sketch, alike, color, _WIDTHS[depth])

    def _draw_cell(self, sketch: Sketch, progress: float) -> None:
        """The cell that the step is about, and the name of the line that it draws or tests."""
        step, cells = self.frame.step, self.picture.cells
        is_about_cell = step.kind not in ("found", "detach", "prune")
        if location := self.picture.selected or (step.entered if is_about_cell else None):
            wash = faded(self._theme.accent, 0.08 * progress)
            fill_boxes(sketch, self._clipped(cells.box(location.slot)), wash)
        if step.location and step.kind in ("split", "descend", "walk", "cross", "prune"):
            self._name_line(step.location)

    def _name_line(self, location: Location) -> None:
        story, node, line = self.frame.story, location.node, self.picture.cells.line(location.slot)
        first, last = self._clipped(line or (0, 0, 0, 0), 0)[0]
        if np.abs((last - first) * self.plane.shown.scale).max() > self._theme.px(90):
            text = f"{story.columns[node.axis]} = {number(node.cut, story.decimals)}"
            color = axis_marker(self._theme, node.axis).color
            sides = ((1, 0), (-1, 0)) if first[0] == last[0] else ((0, 1), (0, -1))
            self.plane.over.label(first + (last - first) * 0.8, text, color, sides=sides, gap=4)

    def _draw_pruned(self, sketch: Sketch, progress: float) -> None:
        step, theme, picture = self.frame.step, self._theme, self.picture
        newest = [picture.cells.box(step.other.slot)] if step.kind == "prune" and step.other else []
        earlier = [box for box in picture.pruned if box not in newest]
        gray = mix(theme.background, theme.faint, 0.3)
        strength = 0.45 if self.plane.points.is_dense else 0.62
        fill_boxes(sketch, self._clipped(earlier), faded(gray, strength))
        fill_boxes(sketch, self._clipped(newest), faded(gray, strength * progress))

    def _draw_query(self, sketch: Sketch, before: Step | None, progress: float) -> None:
        step, theme, picture = self.frame.step, self._theme, self.picture
        if step.task.query is None:
            self.plane.handles.show_handles([])
            return
        here, color = picture.shown.project(step.task.query), best_color(theme)
        fill = theme.muted if step.task.name in ("insert", "delete") else theme.accent_fill
        self.plane.handles.show_handles([query_handle(here, fill, "q", len(picture.xy))])
        if len(step.best) == step.task.k:
            radius = step.best[-1].distance
            if before is not None and before.task is step.task:
                start = before.best[-1].distance if len(before.best) == step.task.k else 2 * radius
                radius = start + (radius - start) * progress
            self._clutter.add(draw_ball(sketch, picture.shown, here, radius, color))
        if self.plane.points.is_dense:
            places = [picture.place(each.number) for each in step.best]
            self.plane.over.dots(places, color, 4, theme.ink, 1.2)
        if 0 < len(step.best) <= _MOST_SPOKES:
            sketch.segments([picture.place(each.number) for each in step.best], here, color, 2)
        if step.location and step.kind in ("compare", "shrink", "found", "cross", "prune"):
            self._draw_measure(here, step.location, progress)

    def _draw_measure(self, here: Floats, location: Location, progress: float) -> None:
        """The distance that the caption speaks of: to a point, or to the far side."""
        step, picture, color = self.frame.step, self.picture, self._theme.ink
        there = picture.place(location.node.index)
        if step.other is not None and self.frame.story.settings.prune == "cell":
            inside = np.clip(here, *picture.shown.project(step.tree.box))
            there = np.clip(inside, *np.reshape(picture.cells.box(step.other.slot), (2, 2)))
        elif step.other is not None:
            if location.node.axis not in picture.shown.columns:
                return
            there = np.where(
                np.arange(2) == picture.shown.columns.index(location.node.axis), there, here
            )
        if step.kind in ("shrink", "found"):
            color = best_color(self._theme)
        else:
            self.plane.over.line([here, here + (there - here) * progress], color, 2.2, "dotted")
        gap = step.best[0].distance if step.kind == "found" else step.gap
        label_spoke(self.plane, here, there, length(gap), color)

    def _draw_change(self) -> None:
        step, theme, sketch = self.frame.step, self._theme, self.plane.over
        here = self.picture.shown.project(subject_of(step))
        if step.task.name == "insert":
            sketch.dots(here, theme.accent, 7, theme.background)
        else:
            sketch.dots(here, theme.background, 9, theme.warning)
            sketch.label(here, "×", theme.warning, sides=[(0, 0)], size=16, backed=False)
        if step.other is not None and step.kind != "walk":
            sketch.dots(self.picture.place(step.other.node.index), best_color(theme), 7, theme.ink)

    def _ringed(self, step: Step) -> Floats | None:
        location = step.other if step.kind == "replace" else step.location
        is_there = (
            location and step.kind != "detach" and self.frame.step.tree.has(location.node.index)
        )
        return self.picture.place(location.node.index) if location and is_there else None

    def _draw_rings(self, before: Step | None, progress: float) -> None:
        here, sketch = self._ringed(self.frame.step), self.plane.over
        if here is not None:
            start = None if before is None else self._ringed(before)
            place = here if start is None else start + (here - start) * progress
            sketch.dots(place, None, 12, self._theme.ink, 2.2)
        if (selected := self.picture.selected) is not None:
            sketch.dots(self.picture.place(selected.node.index), None, 12, self._theme.accent, 2.5)
