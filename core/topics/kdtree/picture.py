"""The plane of a step: points, splitting lines, cells, and the query with its circle."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ...engine import marks
from ...engine.marks.gestures import ViewArea
from ...engine.tables.names import LONGEST_POINT_NAME
from ...numerics import Floats
from ...text import WORKED_ROWS, _, hint_of, number, shortened
from .actions import Delete
from .cells import SKIPPED, Box, Lines
from .diagram import BEST_COLOR, axis_color
from .edits import apply_action, click, drag_query
from .query import length
from .query_marks import ball, line_label, query_handle
from .steps import Step
from .story import KDTreeFrame
from .tree import Location, Node

_WIDTHS = (4, 3, 2, 2, 1)  # Of the lines, by depth.
_MOST_LINES = 12
_MOST_NAMED = 31


def picture(frame: KDTreeFrame) -> marks.Picture:
    story, task, drawing = frame.story, frame.step.task, frame.story.drawing(frame)
    shown, is_few = drawing.shown, len(drawing.xy) <= 1000
    plain = marks.Marker("muted") if is_few else marks.NO_GROUP.paler(0.2)
    markers = [
        plain,
        marks.NO_GROUP.paler(0.45 if is_few else 0.55),
        marks.Marker("ink", "d"),
        marks.Marker(BEST_COLOR, "d", True),
    ]
    points = marks.Points(drawing.xy, markers, drawing.states, rows=story.rows_of(drawing.indices))
    also_shown = [shown.project(each) for each in (task.after.box, task.query) if each is not None]
    plot = marks.Plot(
        _("Points and splitting lines"),
        [points, marks.InView(lambda view: _InView(frame, view).listed())],
        np.vstack([shown.corners, *also_shown]),
        shown.axes,
        subject=shown,
        padding=0.22 if len(shown.xy) <= WORKED_ROWS else 0.06,  # For the circle and the labels.
        grid=False,
        click=partial(click, frame),
        tooltip=partial(_tooltip, frame),
    )
    both = marks.Split([plot, marks.OwnWidget("diagram")], (6, 5), gap=10)
    layout = marks.Split([marks.OwnWidget("tools"), both], (0, 1), across=False)
    chosen = drawing.selected and Delete(story.row_of(drawing.selected.node.index))
    delete = partial(apply_action, frame, chosen) if chosen else None
    return marks.Picture(layout, _hint(frame), delete)


def _tooltip(frame: KDTreeFrame, pointer: marks.Pointer) -> str:
    story, tree = frame.story, frame.step.tree
    index = story.index_of(pointer.row, tree)
    return "" if index is None else story.name_and_place(tree, index)


def _hint(frame: KDTreeFrame) -> str:
    if frame.look.mode == "insert":
        return _("Click the plane to insert a point")
    if frame.look.mode == "delete":
        return _("Click a point or a node to delete it")
    if frame.step.task.query is None:
        return hint_of(_("Click to place a query"), _("point at a node to see its cell"))
    return hint_of(_("Drag the query"), _("click it to step through its search"))


def linked_marks(
    frame: KDTreeFrame, names: Mapping[int, str], hovered: Location | None, view: ViewArea
) -> marks.Marks:
    """What links the plane with the diagram: its `names` for the points, and the `hovered` node."""
    step, drawing = frame.step, frame.story.drawing(frame)
    if hovered is not None:
        corners = _clipped(view, drawing.cells.box(hovered.slot), 1)[0]
        yield marks.Boxes(corners, marks.Faded("accent", 0.12))
        yield marks.Boxes(_sides(corners), "accent", 2)
        if step.shows(hovered):
            yield marks.Dots(drawing.place(hovered.node.index), None, 10, "accent", 2.5)
    if len(drawing.xy) <= _MOST_NAMED:
        lines = np.vstack([drawing.lines.ends, drawing.new_lines.ends])
        yield marks.Obstacle(_clipped(view, lines))
        if frame.story.has_names:  # They may be too long for the diagram.
            labels = {at: frame.story.label(step.tree, at) for at in drawing.indices.tolist()}
            names = {at: shortened(label, LONGEST_POINT_NAME) for at, label in labels.items()}
        for index in filter(step.tree.has, names):
            is_clear = not step.best or drawing.states[drawing.indices == index] == SKIPPED
            gap = 12 if step.location and index == step.location.node.index else 8
            at = drawing.place(index)
            yield marks.Label(at, names[index], "muted", gap=gap, size=13, backed=not is_clear)


def _clipped(view: ViewArea, boxes: ArrayLike, inset: float = -8) -> Floats:
    """(m, 2, 2) Boxes, cut to the visible area less `inset` pixels."""
    low, high = view.corners + np.outer([inset, -inset], view.pixel)
    return np.asarray(np.reshape(boxes, (-1, 2, 2)).clip(low, high))


def _sides(corners: Floats) -> list[Box]:
    (left, bottom), (right, top) = corners.tolist()
    horizontal = [(left, y, right, y) for y in (bottom, top)]
    return horizontal + [(x, bottom, x, top) for x in (left, right)]


class _InView:
    """The marks that are cut to the visible area, or that move between two steps."""

    def __init__(self, frame: KDTreeFrame, view: ViewArea) -> None:
        self.frame, self.step, self.view = frame, frame.step, view
        self.before, self.progress = frame.before and frame.before.step, frame.progress
        self.drawing = frame.story.drawing(frame)
        self.depth = marks.visible_among(self.drawing.xy)

    def listed(self) -> marks.Marks:
        step, drawing, cells = self.step, self.drawing, self.drawing.cells
        look = self.frame.look
        is_about_cell = step.kind not in ("found", "detach", "prune")
        if location := drawing.selected or (step.entered if is_about_cell else None):
            yield self._boxes(cells.box(location.slot), marks.Faded("accent", 0.08 * self.progress))
        if step.location and step.kind in ("split", "descend", "walk", "cross", "prune"):
            yield from self._line_name(step.location)
        yield from self._lines(drawing.lines, 1)
        is_growing = self.before and self.before.built is not None
        yield from self._lines(drawing.new_lines, self.progress if is_growing else 1)
        if drawing.shown.shows_everything:
            newest = [cells.box(step.other.slot)] if step.kind == "prune" and step.other else []
            older = [box for box in drawing.pruned if box not in newest]
            gray = marks.Mix("background", "faint", 0.3)
            strength = 0.45 if marks.is_dense(drawing.xy) else 0.62
            yield self._boxes(older, marks.Faded(gray, strength))
            yield self._boxes(newest, marks.Faded(gray, strength * self.progress))
        if drawing.next_cell and drawing.next_cell.slot > 1:
            low, high = _clipped(self.view, cells.box(drawing.next_cell.slot), 0)[0]
            margin = np.minimum(7 * self.view.pixel, (high - low) / 4)
            corners = np.where([(0, 0), (1, 0), (1, 1), (0, 1)], high - margin, low + margin)
            yield marks.Polygon(corners, None, "muted", 1, "dashed", depth=self.depth)
        border = _sides(_clipped(self.view, cells.box(1), 0.5)[0])
        yield marks.Boxes(border, "border", 1, depth=self.depth)
        if step.task.query is not None:
            yield from self._query(drawing.shown.project(step.task.query))
        if step.task.name in ("insert", "delete"):
            yield from self._change()
        if (here := self._ringed(step)) is not None:
            start = self._ringed(self.before) if self.before else None
            yield marks.ring(here if start is None else self.frame.between(start, here), 12)
        elif step.worked and step.location is None and look.is_explained:
            yield marks.ring(drawing.place(step.worked.node.index), 12)
        if drawing.selected is not None:
            yield marks.Dots(drawing.place(drawing.selected.node.index), None, 12, "accent", 2.5)

    def _boxes(self, boxes: ArrayLike, color: marks.Color) -> marks.Mark:
        return marks.Boxes(_clipped(self.view, boxes), color, depth=self.depth)

    def _lines(self, lines: Lines, grown: float) -> marks.Marks:
        ends, location = _clipped(self.view, lines.ends), self.step.location
        if grown < 1:
            middles = ends.mean(axis=1)[:, None]
            starts = self.drawing.place(location.node.index) if location else middles
            ends = starts + (ends - starts) * grown
        deepest = 2 if len(self.drawing.xy) <= WORKED_ROWS else len(_WIDTHS) - 1
        depths = np.minimum(lines.depths, deepest)
        styles = set(zip(depths.tolist(), lines.axes.tolist(), strict=True))
        for depth, axis in sorted(styles, reverse=True):
            alike = ends[(depths == depth) & (lines.axes == axis)]
            yield marks.Boxes(alike, axis_color(axis), _WIDTHS[depth], depth=self.depth)

    def _line_name(self, location: Location) -> marks.Marks:
        story, node = self.frame.story, location.node
        line = self.drawing.cells.line(location.slot) or (0, 0, 0, 0)
        first, last = _clipped(self.view, line, 0)[0]
        if np.abs((last - first) / self.view.pixel).max() > 90:
            text = f"{story.columns[node.axis]} = {number(node.cut, story.decimals)}"
            sides = ((1, 0), (-1, 0)) if first[0] == last[0] else ((0, 1), (0, -1))
            yield marks.Label(first + (last - first) * 0.8, text, axis_color(node.axis), sides, 4)

    def _query(self, here: Floats) -> marks.Marks:
        step, drawing, before = self.step, self.drawing, self.before
        fill = "muted" if step.task.name in ("insert", "delete") else "accent_fill"
        yield query_handle(here, fill, "q", len(drawing.xy), partial(drag_query, self.frame))
        if len(step.best) == step.task.k:
            radius = step.best[-1].distance
            if before and before.task is step.task:
                start = before.best[-1].distance if len(before.best) == step.task.k else 2 * radius
                radius = start + (radius - start) * self.progress
            yield from ball(drawing.shown, here, radius, BEST_COLOR, self.depth)
        best = [drawing.place(each.number) for each in step.best]
        if 0 < len(best) <= _MOST_LINES:
            yield marks.Segments(best, here, BEST_COLOR, 2, depth=self.depth)
        if marks.is_dense(drawing.xy):
            yield marks.Dots(best, BEST_COLOR, 4, "ink", 1.2)
        if step.location and step.kind in ("compare", "shrink", "found", "cross", "prune"):
            yield from self._distance(here, step.location.node)

    def _distance(self, here: Floats, node: Node) -> marks.Marks:
        """The distance in the caption: to a point, or to the far side."""
        step, drawing, there = self.step, self.drawing, self.drawing.place(node.index)
        if step.other is not None and self.frame.story.settings.by_cell:
            inside = np.clip(here, *drawing.shown.project(step.tree.box))
            there = np.clip(inside, *np.reshape(drawing.cells.box(step.other.slot), (2, 2)))
        elif step.other is not None:
            if node.axis not in drawing.shown.columns:
                return
            there = np.where(np.arange(2) == drawing.shown.columns.index(node.axis), there, here)
        is_best = step.kind in ("shrink", "found")
        if not is_best:
            yield marks.Line([here, self.frame.between(here, there)], "ink", 2.2, "dotted")
        gap = step.best[0].distance if step.kind == "found" else step.gap
        yield line_label(here, there, length(gap), BEST_COLOR if is_best else "ink")

    def _change(self) -> marks.Marks:
        step, here = self.step, self.drawing.shown.project(self.step.edited_point)
        if step.task.name == "insert":
            yield marks.Dots(here, "accent", 7, "background")
        else:
            yield marks.Dots(here, "background", 9, "warning")
            yield marks.Label(here, "×", "warning", marks.CENTERED, size=16, backed=False)
        if step.other is not None and step.kind != "walk":
            yield marks.Dots(self.drawing.place(step.other.node.index), BEST_COLOR, 7, "ink")

    def _ringed(self, step: Step) -> Floats | None:
        at = step.other if step.kind == "replace" else step.location
        is_there = at and step.kind != "detach" and self.step.tree.has(at.node.index)
        return self.drawing.place(at.node.index) if at and is_there else None
