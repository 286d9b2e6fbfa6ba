"""What is drawn among the points: the ellipse, the components, their span and the biplot."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ...engine import marks
from ...engine.marks.gestures import ViewArea
from ...numerics import Floats, Integers, unit_circle
from .algorithm import Spectrum
from .geometry import arrow_numbers, component_name, direction_at
from .layouts import ELLIPSE, PointLayout
from .steps import Phase
from .story import PCAFrame

_CIRCLE = unit_circle(96)
_PATCH = 1.15 * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
# How a name may move from its arrow's tip, in pixels and degrees, the smallest move first.
_NAME_MOVES = np.array([(0, 0), *product(range(12, 80, 13), (0, 35, -35, 70, -70))])
_SIDES = np.array(marks.AROUND)
_NAME_GAP = 2
_BOX = np.array(list(product((-1, -0.5, 0, 0.5, 1), (-1, 1))))  # Places on the rim of a name.
_LETTER = 5  # Half the width of a letter, in pixels.
MOST_BIPLOT = 8  # The names of more arrows would cover the points.


def component_marks(frame: PCAFrame, layout: PointLayout, view: ViewArea) -> marks.Marks:
    """The ellipse, the components and their span, or else the biplot."""
    story, step, fit, middle = frame.story, frame.step, frame.story.fit, view.flatten(layout.origin)

    def at(centered: ArrayLike) -> Floats:
        return view.flatten(layout.place(centered))

    is_whole = story.shows_everything(frame.look)
    if story.shows_biplot(frame):
        columns, tips = biplot(story.layouts(frame.look).at(Phase.ROTATE))
        ends, names = middle + tips * layout.scale, [story.columns[at] for at in columns]
        yield from (marks.Arrow(middle, end, "muted", 1.6) for end in ends)
        yield from _arrow_names(names, middle, ends, layout.points, view)
        return
    if frame.is_figure and step.phase == Phase.ROTATE:
        return
    if Phase.COVARIANCE <= step.phase <= Phase.ROTATE:
        grown = frame.grown if step.phase == Phase.COVARIANCE else 1
        ellipse = middle + grown * outline(at(semi_axes(fit)) - middle)
        yield marks.Polygon(ellipse, marks.Faded("accent", 0.08), depth="under")
        yield marks.Line(ellipse, "ink" if marks.is_dense(layout.points) else "accent")
    spanning = story.keep if step.phase >= Phase.DROP else min(step.found, 2)
    if is_whole and view.camera and spanning == 2:
        plane = at(_PATCH @ semi_axes(fit)[:2])
        yield marks.Polygon(plane, marks.Faded(2, 0.12), marks.Faded(2, 0.6), 1, depth="under")
    elif is_whole and step.phase >= Phase.DROP and spanning == 1:
        ends = marks.endless_line(view, middle, at(semi_axes(fit)[0]) - middle)
        yield marks.Line(ends, "muted", 1, depth="under")
    if step.phase == Phase.COMPONENT or (step.phase == Phase.ROTATE and is_whole):
        for index, direction in zip(arrow_numbers(step), story.arrows(frame), strict=True):
            is_new = step.phase == Phase.COMPONENT and index == step.found - 1
            arrow = at(direction * semi_lengths(fit)[index]) - middle
            tip = middle + arrow * (frame.grown if is_new else 1)
            yield marks.Arrow(middle, tip, "ink", 3.5 if is_new else 2.5)
            if is_new or np.hypot(*(arrow / view.pixel)) > 12:
                yield marks.Label(tip, component_name(index), None, marks.facing(arrow), 5, 16)


def _arrow_names(
    names: Sequence[str], start: Floats, ends: Floats, xy: Floats, view: ViewArea
) -> marks.Marks:
    """Each moves from its tip until it covers nothing, with a dotted line back to the tip."""
    taken = np.linspace(start, start + 0.8 * (ends - start), 8).reshape(-1, 2)  # The arrows.
    shifts, turns = _NAME_MOVES.T
    for name, end in zip(names, ends, strict=True):
        reach, (x, y) = np.array([_LETTER * len(name), 2 * _LETTER]), (end - start) / view.pixel
        directions = direction_at(np.degrees(np.arctan2(y, x)) + turns)
        places = end + view.pixel * shifts[:, None] * directions
        sides = _SIDES[(directions @ _SIDES.T / np.hypot(*_SIDES.T)).argmax(axis=1)]
        middles = places + view.pixel * (reach + _NAME_GAP) * sides
        covered = (view.count_near(each, middles, reach) for each in (xy, taken))
        best = np.lexsort([*covered, ~view.holds(middles, reach)])[0]
        taken = np.vstack([taken, middles[best] + view.pixel * reach * _BOX])
        yield marks.Line([end, places[best]], "muted", 1, "dotted")
        yield marks.Label(places[best], name, None, marks.facing(directions[best]), _NAME_GAP)


def semi_lengths(fit: Spectrum) -> Floats:
    """(r,) How far the ellipse reaches along each component."""
    return np.asarray(ELLIPSE * np.sqrt(fit.variances))


def semi_axes(fit: Spectrum) -> Floats:
    """(r, d) Each component, as long as the ellipse reaches along it."""
    return np.asarray(semi_lengths(fit)[:, None] * fit.components)


def outline(projections: Floats) -> Floats:
    """The outline of an ellipsoid around 0, given its (r, 2) semi-axes as they are drawn."""
    _, lengths, axes = np.linalg.svd(projections, full_matrices=False)
    return np.asarray(_CIRCLE[:, : len(lengths)] * lengths @ axes)


def biplot(layout: PointLayout) -> tuple[Integers, Floats]:
    """The columns with the longest arrows among the scores, and the tips of those arrows.

    An arrow is a column's pair of loadings. All are magnified alike, to fill the view.
    """
    loadings = layout.basis @ layout.rotation.T
    lengths = np.linalg.norm(loadings, axis=1)
    columns = np.argsort(-lengths, stable=True)[:MOST_BIPLOT]
    columns = columns[lengths[columns] > 0.03 * lengths.max()]
    tips = loadings[columns]
    low, high = layout.corners
    room = np.maximum(np.where(tips < 0, -low, high), 0.2 * (high - low).max())
    return columns, tips * 0.85 / (np.abs(tips) / np.maximum(room, 1e-300)).max()
