"""What is drawn among the points: the ellipse, the components, their span and the biplot."""

import numpy as np
from numpy.typing import ArrayLike

from ...engine import marks
from ...engine.marks.gestures import ViewArea
from ...numerics import Floats, Integers, unit_circle
from .algorithm import Spectrum
from .geometry import arrow_numbers, component_name
from .layouts import ELLIPSE, PointLayout
from .steps import Phase
from .story import PCAFrame

_CIRCLE = unit_circle(96)
_PATCH = 1.15 * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
_NAME_SHIFTS = range(0, 130, 10)  # In pixels.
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
        for column, tip in zip(columns.tolist(), tips, strict=True):
            end = middle + tip * layout.scale
            yield marks.Arrow(middle, end, "muted", 1.6)
            yield from _arrow_name(story.columns[column], end, tip, layout.points, view)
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


def _arrow_name(name: str, end: Floats, arrow: Floats, xy: Floats, view: ViewArea) -> marks.Marks:
    """It moves on in the arrow's direction until it covers no point, with a dotted line to it."""
    sides, reach = marks.facing(arrow), np.array([_LETTER * len(name), 2 * _LETTER])
    places = end + np.outer(_NAME_SHIFTS, view.pixel * arrow / (np.hypot(*arrow) or 1))

    def trouble(place: Floats) -> tuple[bool, int]:
        middle = place + view.pixel * reach * sides[0]
        return not view.holds(middle, reach), view.count_near(xy, middle, reach)

    place = min(places, key=trouble)
    yield marks.Line([end, place], "muted", 1, "dotted")
    yield marks.Label(place, name, None, sides, 2)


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
    lengths = np.linalg.norm(layout.basis, axis=1)
    columns = np.argsort(-lengths, stable=True)[:MOST_BIPLOT]
    columns = columns[lengths[columns] > 0.03 * lengths.max()]
    tips = layout.basis[columns]
    low, high = layout.corners
    room = np.maximum(np.where(tips < 0, -low, high), 0.2 * (high - low).max())
    return columns, tips * 0.85 / (np.abs(tips) / np.maximum(room, 1e-300)).max()
