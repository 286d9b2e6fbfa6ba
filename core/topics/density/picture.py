"""Core, border and noise points, the front of the growing cluster, and the radius to drag."""

import math
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ...engine import END, Scene, marks
from ...engine.clusters import ClusterPlot, arranged, change_times, clear_of_points, cluster_plots
from ...engine.marks.gestures import Drag, Pointer
from ...numerics import CIRCLE, Floats
from ...text import WORKED_ROWS, _, count, hint_of, ngettext, significant
from .steps import End, Grow, Start
from .story import COLORS, FREE, MARKED_NOISE, DensityFrame

RADIUS = "radius"
_CORE, _BORDER, _NOISE = "o", "t1", "x"  # Shapes.
_MOST_DISKS = 60
_MOST_LINES = 60
_HANDLE = 12  # Its radius, in pixels.
_Plot = ClusterPlot[DensityFrame]


def picture(frame: DensityFrame) -> marks.Picture:
    hint = hint_of(_("Drag the circle"), _("click a point"))
    if frame.story.has_given_distances:
        hint = _("Click a point to see its neighbors")
    return marks.Picture(arranged(list(map(_plot, cluster_plots(frame)))), hint)


def with_radius(scene: Scene, radius: float) -> Scene:
    """A dragged radius shows its final result at once."""
    return scene.with_settings(radius=float(f"{radius:.3g}")).at(END)


def _plot(on: _Plot) -> marks.Plot:
    corners, is_few = on.shown.corners, len(on.shown.xy) <= WORKED_ROWS
    story = on.frame.story
    listed = [] if on.frame.is_figure else list(_neighborhood(on))
    listed += on.point_names()
    if on.is_first and not (on.shows_classes or on.is_small):
        listed += _numbers(on)
    # Few points have large circles, and the clusters' numbers go on top.
    room = np.array([(-0.14, -0.14), (0.14, 0.14)] if is_few else [(0, 0), (0, 0.04)])
    area = corners + on.shown.span * room
    plot = on.plot(_("Points and the radius"), partial(_points, on), listed, area, click=_select)
    return story.finished(plot)


def _neighborhood(on: _Plot) -> marks.Marks:
    step = on.frame.step
    if on.frame.story.has_given_distances:  # A circle could hold points that are no neighbors.
        yield from _ringed(on)
        return
    if isinstance(step, Grow) and step.wave < step.last and on.shown.shows_everything:
        yield from _front(on, step)
    yield from _circle(on)


def _select(scene: Scene, pointer: Pointer) -> Scene:
    return scene if pointer.key or pointer.row is None else scene.with_look(row=pointer.row)


def _points(on: _Plot) -> marks.Marks:
    frame, story, step = on.frame, on.frame.story, on.frame.step
    codes, is_dense, sizes = story.codes(step), marks.is_dense(on.shown.xy), None
    if frame.before and frame.grown < 1 and not is_dense:
        # The points change in the order in which the cluster reaches them.
        old, moments = story.codes(frame.before.step), change_times(len(codes))
        if isinstance(step, Grow) and len(waves := story.outcome.waves[codes != old]):
            moments = (story.outcome.waves - waves.min() + moments) / (np.ptp(waves) + 1)
        codes = np.where(moments < frame.grown, codes, old)
    if not (is_dense or isinstance(step, Start)):
        sizes = np.where(codes == FREE, 0.75, np.where(codes == MARKED_NOISE, 1.15, 1.0))
    yield on.points(_markers(is_dense), codes, sizes)
    if on.is_first and not (on.is_small or isinstance(step, Start)):
        texts = (_("core: {count}"), _("border: {count}"), _("noise: {count}"))
        kinds = zip((_CORE, _BORDER, _NOISE), texts, story.counts(step), strict=True)
        entries = [
            (marks.Marker("muted", shape), text.format(count=count(n))) for shape, text, n in kinds
        ]
        yield marks.Legend(entries if isinstance(step, End) else entries[:2])


@cache
def _markers(is_dense: bool) -> list[marks.Marker]:
    """In the order of the story's codes. Dense points have no shapes, so borders are paler."""
    markers = [marks.NO_GROUP.paler(0.15), marks.Marker("muted"), marks.Marker("muted", _NOISE)]
    for color in range(COLORS):
        markers += [marks.Marker(color, _BORDER).paler(0.45 * is_dense), marks.Marker(color, _CORE)]
    return markers


def _front(on: _Plot, step: Grow) -> marks.Marks:
    """The neighborhoods of the newest core points, where the next wave will come from."""
    outcome, color = on.frame.story.outcome, on.color(step.cluster % COLORS)
    newest = outcome.newest(step)
    front = newest[outcome.is_core[newest] & (outcome.waves[newest] == step.wave)]
    disk = CIRCLE[::2] * on.frame.story.radius * on.frame.grown
    faint = min(4 / max(len(front), 1), 1) ** 0.6  # Many overlap, and must not hide the points.
    fill = marks.Faded(color, round(0.08 * faint, 3))
    rim = marks.Faded(color, round(0.6 * faint, 2))
    for center in on.shown.xy[front] if len(front) <= _MOST_DISKS else ():
        yield marks.Polygon(center + disk, fill, rim, 1, depth="under")


def _counted(radius: float, neighbors: int) -> str:
    text = ngettext(
        "{count} point within ε = {radius}", "{count} points within ε = {radius}", neighbors
    )
    return text.format(radius=significant(radius), count=count(neighbors))


def _ringed(on: _Plot) -> marks.Marks:
    """A point, with a line to each of its neighbors."""
    story, xy = on.frame.story, on.shown.xy
    center, neighbors = xy[at := story.circled(on.frame)], story.neighbors(at)
    yield marks.Segments(xy[neighbors], center, marks.Faded("accent", 0.7), 2, depth="under")
    yield marks.Dots(center, "ink", 2.5)
    yield marks.Label(center, _counted(story.radius, len(neighbors)), "ink", gap=22, size=15)


def _circle(on: _Plot) -> marks.Marks:
    story, xy, radius = on.frame.story, on.shown.xy, on.frame.story.radius
    center, neighbors = xy[at := story.circled(on.frame)], story.neighbors(at)
    counted = _counted(radius, len(neighbors))

    def drag(scene: Scene, drag: Drag) -> Scene:
        """The radius scales with the pointer's distance, which also suits a handle off the rim."""
        before, after = (
            max(math.dist(each, center), drag.view.pixel[0]) for each in (drag.start, drag.at)
        )
        return with_radius(scene, radius * after / before).with_look(row=story.features.row_of(at))

    def is_on_rim(place: Floats, view: marks.ViewArea) -> bool:
        is_near = abs(math.dist(place, center) - radius) <= 4 * view.pixel[0]
        return bool(is_near and not view.count_near(xy, place, 4))

    def handle(view: marks.ViewArea) -> marks.Marks:
        """On the rim, or outside a small circle, in view and over the fewest points."""
        reach, half = max(radius, (_HANDLE + 12) * view.pixel[0]), _HANDLE + 4
        ways = np.array(sorted(marks.AROUND, reverse=True), dtype=float)
        places = center + reach * ways / np.hypot(*ways.T)[:, None]
        at = min(places, key=lambda at: (not view.holds(at, half), view.count_near(xy, at, half)))
        if reach > radius:
            yield marks.Line([center, at], "ink", 1.4)
        yield marks.Handle(RADIUS, at, "accent_fill", "ε", _HANDLE, drag=drag)
        if not on.is_small:
            label = marks.Label(at, counted, "ink", marks.facing(at - center), _HANDLE + 3, 15)
            in_corner = replace(label, at=(1, 1), sides=((-1, -1),), gap=8, in_view=True)
            yield from clear_of_points(label, xy, view) or [in_corner]

    rim = center + CIRCLE * radius
    yield marks.Polygon(rim, marks.Faded("accent", 0.09), depth="under")
    if len(neighbors) <= _MOST_LINES:
        yield marks.Segments(xy[neighbors], center, marks.Faded("accent", 0.7), depth="under")
    yield marks.outline(rim, "ink", 2)  # The accent would not show on the first cluster, also blue.
    yield marks.Dots(center, "ink", 2.5)
    yield marks.InView(handle)
    yield marks.Grip(RADIUS, is_on_rim, drag)


def _numbers(on: _Plot) -> marks.Marks:
    story, step = on.frame.story, on.frame.step
    is_growing = isinstance(step, Grow) and step.wave < step.last
    complete = story.outcome.begun(step) - is_growing
    sides, gap = ((0, 1), *marks.AROUND), 16 if len(on.shown.xy) <= WORKED_ROWS else 7
    for cluster, top in story.number_places(on.shown).items() if complete else ():
        if cluster < complete:
            yield marks.Label(
                top, on.frame.cluster_names.label(cluster), cluster % COLORS, sides, gap, 18
            )
