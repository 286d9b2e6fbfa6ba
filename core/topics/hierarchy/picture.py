"""The clusters so far and the distance between two of them, beside the tree and the matrix."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ...engine import Scene, marks
from ...engine.clusters import ClusterPlot, arranged, cluster_plots
from ...numerics import CIRCLE, Floats, Integers
from ...text import _, decimals_for, hint_of, shortened, significant
from .dendrogram import dendrogram, needs_width
from .settings import MATRIX_ROWS
from .story import HierarchyFrame, Step

_MOST_LINKS = 1000
_THICK_LINKS = 120
_MOST_PAIRS = 40  # Average linkage draws every pair, up to this many.
_LINKING = 0.7  # Of an animation, the link grows for this long, and then the clusters become one.
_Plot = ClusterPlot[HierarchyFrame]


def picture(frame: HierarchyFrame) -> marks.Picture:
    story, plots = frame.story, cluster_plots(frame)
    points = arranged(list(map(_plot, plots)))
    beside: list[marks.Part] = [dendrogram(frame)]
    if story.has_matrix(frame.look):
        beside.append(_matrix(frame))
    has_names = not story.lacks_tree(frame.step) and needs_width(story.tree)
    wide, high = np.ptp(plots[0].shown.corners, axis=0).tolist()

    def layout(width: float, height: float) -> marks.Part:
        """The tree goes under the points where that shows them clearly larger."""
        width, height = max(width, 1), max(height, 1)
        if len(plots) < 3 and len(beside) == 1 and has_names:
            return marks.Split([points, *beside], (3, 4), across=False, gap=10)
        # The data's units per pixel, in each of the two layouts.
        stacked = max(wide / width, 2 * high / height)
        side_by_side = max(2 * wide / width, high / height)
        is_above = len(plots) < 3 and 1.1 * stacked < side_by_side
        weights = ((4 if is_above and len(beside) == 1 else 3) * min(len(plots), 2), 3)
        return marks.Split(
            [points, marks.Split(beside, (), is_above, 4)], weights, not is_above, 14
        )

    hint = (
        "" if story.lacks_tree(frame.step) else hint_of(_("Drag the cut line"), _("click a merge"))
    )
    return marks.Picture(layout, hint)


def _plot(on: _Plot) -> marks.Plot:
    frame, story, xy, corners = on.frame, on.frame.story, on.shown.xy, on.shown.corners
    step = frame.before.step if frame.before and frame.grown < _LINKING else frame.step
    room = on.shown.span * 0.03
    above = max(room, np.ptp(corners[:, 1]) * 0.14)  # For the clusters' numbers.
    colors, kinds = (None, 0) if story.lacks_tree(step) else story.tree.colors(step.merged, story.k)
    groups = None if colors is None else colors[: len(xy)]
    plot = on.plot(
        _("Points and their clusters"),
        lambda: [marks.grouped(xy, groups, kinds, story.features.rows)],
        _before_the_tree(on) if colors is None else _clusters(on, step, colors),
        corners + np.array([(-room, -room), (room, above)]),
        click=lambda scene, pointer: scene.with_look(row=pointer.row, pair=None),
    )
    return story.finished(plot)


def _before_the_tree(on: _Plot) -> marks.Marks:
    """On the way to a later step, the pair is that step's, and may be of clusters."""
    frame, story = on.frame, on.frame.story
    if story.lacks_tree(frame.step) and (pair := story.explained_pair(frame)) is not None:
        yield from _link(*on.shown.xy[list(pair)])


def _link(start: Floats, end: Floats, grown: float = 1) -> marks.Marks:
    yield marks.Line([start, start + (end - start) * grown], "ink", 2.6)
    yield marks.Dots([start, end], "background", 3.5, "ink", 1.8)


def _clusters(on: _Plot, step: Step, colors: Integers) -> marks.Marks:
    frame, story, xy = on.frame, on.frame.story, on.shown.xy
    if story.settings.linkage == "single" and len(xy) <= _MOST_LINKS:
        width = 1.8 if len(xy) <= _THICK_LINKS else marks.HAIRLINE
        for color in np.unique(colors[len(xy) :].compress(colors[len(xy) :] >= 0)).tolist():
            ends = xy[story.tree.links[colors[len(xy) :] == color]]
            yield marks.Segments(ends[:, 0], ends[:, 1], on.color(color), width, depth="under")
    else:
        for node in story.outlined(step):
            fill, rim = (marks.Faded(on.color(colors[node]), each) for each in (0.1, 0.6))
            polygon = partial(marks.Polygon, fill=fill, outline=rim, width=1, depth="under")
            yield _around(on, node, polygon)
    if not story.lacks_tree(frame.step) and (pair := story.explained_pair(frame)) is not None:
        yield from _distance(on, *pair)
    if on.clicked is not None:
        yield marks.ring(xy[on.clicked])
    if not on.is_small:
        yield marks.InView(partial(_names, xy, story.tree.point_names))
        for node in () if on.shows_classes else story.numbered(step):
            color = int(colors[node]) if colors[node] >= 0 else "muted"
            yield _number(on, node, color)


def _around(
    on: _Plot, node: int, make: Callable[[Floats], marks.Mark], further: float = 0
) -> marks.Mark:
    """A mark from a cluster's outline, which keeps some pixels away from its points."""
    tree = on.frame.story.tree
    outline, room = tree.outline(on.shown, node), further + (14 if tree.point_names else 8)
    return marks.InView(lambda view: [make(outline + room * view.pixel[0] * CIRCLE)])


def _number(on: _Plot, node: int, color: marks.Color) -> marks.Mark:
    tree = on.frame.story.tree
    outline = tree.outline(on.shown, node)
    text = on.frame.cluster_names.label(int(tree.numbers[node]))

    def label(view: marks.ViewArea) -> marks.Marks:
        top = outline[len(CIRCLE) // 4] + (0, 8 * view.pixel[0])
        size = 16 if min(view.size) > 200 else 13
        yield marks.Label(top, text, color, ((0, 1), *marks.AROUND), 1, size)

    return marks.InView(label)


def _names(xy: Floats, names: Sequence[str], view: marks.ViewArea) -> marks.Marks:
    """Each name goes on the side of its point that is farthest from the other points."""
    ways = marks.AROUND / np.hypot(*np.transpose(marks.AROUND))[:, None]
    size = 16 if len(names) <= MATRIX_ROWS else 13
    for at, name in enumerate(names):
        others = (np.delete(xy, at, axis=0) - xy[at]) / view.pixel
        gaps = np.linalg.norm(
            (ways * (12 + size / 4 * len(name[:16]), 15))[:, None] - others, axis=2
        )
        order = np.argsort(-gaps.min(axis=1, initial=np.inf).round(), kind="stable")
        sides = [marks.AROUND[each] for each in order]
        yield marks.Label(xy[at], shortened(name, 16), "muted", sides, 7, size, backed=False)


def _distance(on: _Plot, a: int, b: int) -> marks.Marks:
    story, linkage = on.frame.story, on.frame.story.settings.linkage
    grown = min(on.frame.progress / _LINKING, 1)
    first, second = (on.shown.xy[story.tree.members(node)] for node in (a, b))
    dashed = partial(
        marks.Polygon, fill=None, outline="faint", width=1, dash="dashed", depth="under"
    )
    yield from (_around(on, node, dashed, -3) for node in (a, b) if story.tree.sizes[node] > 1)
    if linkage in ("single", "complete"):
        start, end = on.shown.xy[list(story.tree.deciding_pair(a, b))]
    else:
        start, end = first.mean(axis=0), second.mean(axis=0)
    if linkage == "average" and 1 < len(first) * len(second) <= _MOST_PAIRS:
        starts, ends = np.repeat(first, len(second), axis=0), np.tile(second, (len(first), 1))
        yield marks.Segments(starts, starts + (ends - starts) * grown, marks.Faded("ink", 0.6), 1.4)
    else:
        yield from _link(start, end, grown)
    if grown == 1 and not on.is_small:
        text = significant(story.tree.distance(a, b))
        if linkage == "ward" and len(first) + len(second) > 2:  # It is not the line's length.
            text = _("Ward: {distance}").format(distance=text)
        yield marks.Label((start + end) / 2, text, gap=9, size=16)


def _matrix(frame: HierarchyFrame) -> marks.HeatMap:
    """The nearer two clusters are, the stronger their cell."""
    tree, merged = frame.story.tree, frame.story.matrix_merges(frame.step)
    nodes, values = tree.by_row(merged), tree.matrix(merged)

    def click(scene: Scene, row: int, column: int) -> Scene:
        pair = [nodes[each] for each in sorted((row, column))]
        return scene.with_look(row=None, pair=None if row == column else pair)

    farthest, names = values.max(), [tree.short_name(node) for node in nodes]
    nearest = values[~np.eye(len(nodes), dtype=bool)].min(initial=farthest)
    nearness = 1 - (values - nearest) / ((farthest - nearest) or np.inf)
    strengths = (0.05 + 0.6 * nearness.clip(0, 1) ** 4) * (1 - np.eye(len(nodes)))
    cell = [nodes.index(node) for node in frame.story.explained_pair(frame) or () if node in nodes]
    marked = [(cell[0], cell[1]), (cell[1], cell[0])] if len(cell) == 2 else []
    decimals = decimals_for(float(tree.matrix(0).max()), 3) if farthest > 1e-2 else None
    heat = marks.Heat(
        _("Distances between clusters"), names, names, values, strengths, decimals, marked
    )
    return marks.HeatMap(_("Distance matrix"), heat, click)
