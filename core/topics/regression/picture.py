"""The data with the line and its residuals, or with several features, predicted against actual."""

import math
from functools import partial
from itertools import product

import numpy as np

from ...engine import Scene, marks
from ...engine.marks.gestures import Drag
from ...engine.tables import row_numbers
from ...numerics import Floats
from ...text import _, significant
from ..descent.picture import optimizer_marker, paths_so_far, prepare_race
from .story import Regression, RegressionFrame

_MOST_RINGED = 300
_REACH = 7  # How near a press must be to the line, in pixels.
_NAME = (50, 13)  # Half the width and the height of a line's name.


def picture(frame: RegressionFrame) -> marks.Picture:
    story, followed = frame.story, frame.story.followed(frame.look)
    prepare_race(frame)
    positions = [each[-1] for each in paths_so_far(frame)]
    is_line = len(story.columns) == 1
    # Very many points would be too slow to move.
    own = (
        frame.step.iterates[followed].position
        if marks.is_dense(story.features.rows)
        else positions[followed]
    )
    xy, color = story.points(own), optimizer_marker(story.names[followed]).color
    line = story.coefficients(positions[followed]) if is_line else np.array([0.0, 1.0])
    listed: list[marks.Mark] = [marks.by_class(xy, None, story.features.rows)]
    if not frame.before and (batch := story.batch_at(frame.step, followed)) is not None:
        listed.append(marks.Dots(xy[batch[:_MOST_RINGED]], None, 9, "ink"))
    (left, bottom), (right, top), start = *story.fit.corners, story.objective.start
    if is_line:
        titles, hint = (
            (story.columns[0], story.target),
            _("Drag the line, or its point on the cost  ·  click a row"),
        )
        lines = [story.coefficients(each) for each in positions]
        grips = (left + right) / 2 + np.array([-0.36, 0.36]) * ((right - left) or 1.0)
        listed += _lines(frame, lines, grips, xy)
        starts = _on_line(story.coefficients(start), grips)[:, 1]
    else:
        titles = (
            _("actual {target}").format(target=story.target),
            _("predicted {target}").format(target=story.target),
        )
        hint, name = _("Drag the point on the cost  ·  click a row"), _("perfect prediction")
        listed += [
            _line(line, "ink", 1.5, "dashed"),
            marks.InView(partial(_line_name, story, line, name, [], xy)),
        ]
        left, right, starts = bottom, top, story.weights(start)[:1]
    if not marks.is_dense(xy):
        opacity, width = (0.55, 1.5) if len(xy) <= 60 else (0.35, marks.HAIRLINE)
        listed.append(
            marks.Segments(
                xy, _on_line(line, xy[:, 0]), marks.Faded(color, opacity), width, depth="under"
            )
        )
    if (chosen := story.features.point_of(frame.look.row)) is not None:
        ends = np.vstack([xy[chosen], _on_line(line, xy[chosen, :1])])
        error = (ends[1, 1] - ends[0, 1]) * (
            1 if is_line else -1
        )  # Else the point is the prediction.
        label = marks.Label(
            ends.mean(axis=0), f"ŷ − y = {significant(error, 3)}", None, [(1, 0), (-1, 0)], 12
        )
        listed += [marks.Line(ends, "ink", 2.4), marks.ring(ends[0]), label]
    # The start is brought into view, unless the data would then be too small to see.
    near = starts[np.abs(starts - (bottom + top) / 2) < 4 * (top - bottom)]
    plot = marks.Plot(
        _("The data and the model's predictions"),
        [*listed, *row_numbers(story.features, xy, frame.look.row)],
        None if frame.live else [(left, bottom), (right, top), *((left, each) for each in near)],
        list(map(marks.Axis, titles)),
        subject=story.fit,
        equal=False,
        zoom="data_zoom",
        click=marks.select_row,
    )
    return marks.Picture(plot, hint)


def _on_line(line: Floats, x: Floats) -> Floats:
    """(m, 2) A line is its intercept and its slope."""
    return np.column_stack([x, line[0] + line[1] * x])


def _line(line: Floats, color: marks.Color, width: float, dash: marks.Dash = "solid") -> marks.Mark:
    @np.errstate(all="ignore")
    def across_view(view: marks.ViewArea) -> marks.Marks:
        x, y = view.corners.T
        x = x.clip(*np.sort((y - line[0]) / line[1])) if line[1] else x
        return [marks.Line(_on_line(line, x), color, width, dash)]

    return marks.InView(across_view)


def _lines(frame: RegressionFrame, lines: list[Floats], grips: Floats, xy: Floats) -> marks.Marks:
    """That of least squares, and one for each optimizer. The followed one can be dragged."""
    story, followed = frame.story, frame.story.followed(frame.look)
    own, colors = lines[followed], [optimizer_marker(name).color for name in story.names]

    def drag(scene: Scene, drag: Drag) -> Scene:
        heights = _on_line(own, grips)[:, 1]
        if isinstance(drag.key, int):
            heights[drag.key] = drag.at[1]
        else:
            heights += drag.at[1] - drag.start[1]
        slope = (heights[1] - heights[0]) / (grips[1] - grips[0])
        return scene.with_settings(start=(heights[0] - slope * grips[0], slope))

    def is_on_line(at: Floats, view: marks.ViewArea) -> bool:
        wide, high = view.pixel
        return bool(abs(own[0] + own[1] * at[0] - at[1]) <= _REACH * np.hypot(high, own[1] * wide))

    yield _line(story.exact_coefficients, "ink", 1.5, "dashed")
    for at, line in enumerate(lines):
        yield _line(line, colors[at], 3 if at == followed else 2)
    for key, place in enumerate(_on_line(own, grips)):
        yield marks.Handle(
            key, place, colors[followed], radius=10, drag=drag, follows_pointer=False
        )
    yield marks.Grip("line", is_on_line, drag)
    yield marks.InView(
        partial(_line_name, story, story.exact_coefficients, _("least squares"), lines, xy)
    )


def _line_name(
    story: Regression,
    line: Floats,
    name: str,
    others: list[Floats],
    xy: Floats,
    view: marks.ViewArea,
) -> marks.Marks:
    """Clear of the points and the `others`. Among points that move, it keeps to one place."""
    is_moving, across = len(story.columns) > 1, -1 if line[1] > 0 else 1
    low, high = story.fit.corners[:, int(is_moving)]
    places = _on_line(line, low + np.array([0.97, 0.75, 0.6, 0.45, 0.25, 0.03]) * (high - low))
    sides = [(across, 1), (-across, -1)]

    def covered(choice: tuple[Floats, marks.Side]) -> float:
        middle, half = choice[0] + view.pixel * np.add(_NAME, 4) * choice[1], view.pixel * _NAME
        ends = (
            _on_line(each, middle[0] + half[0] * np.array([-1, 1]))[:, 1] - middle[1]
            for each in others
        )
        crossing = sum(each.min() < half[1] and each.max() > -half[1] for each in ends)
        return (
            view.count_near(xy, middle, _NAME) + crossing if view.holds(middle, _NAME) else math.inf
        )

    choices = list(product(places, sides))
    place, side = choices[0] if is_moving else min(choices, key=covered)
    if view.size[0] > 140:
        yield marks.Label(place, name, None, [side, *sides], 14 if is_moving else 4, 13)
