"""Counting a point's neighbors, with the numbers put in."""

import numpy as np

from ...engine.tables import unit_blocks
from ...text import _, count, distance_formula, number, point
from ...text.blocks import WORKED_ROWS, Block, Formula, Prose, ResultTable
from .neighbors import reach_of
from .results import kinds_and_clusters
from .steps import Start, Step
from .story import Density, DensityFrame

_LISTED = 8
_WORKED_OUT = 2


def arithmetic(frame: DensityFrame) -> list[Block]:
    """For the point that has the circle around it."""
    story = frame.story
    step, position, decimals = frame.step, story.circled(frame.look), frame.look.decimals
    radius = number(story.radius, decimals)
    blocks: list[Block] = [
        *unit_blocks(story.features),
        Formula(f"N(x) = {{y : ‖x − y‖ ≤ ε}}, &nbsp;ε = {radius}"),
        *_counting(story, position, decimals),
        Prose(_verdict(story, step, position)),
    ]
    if len(story.features.rows) <= WORKED_ROWS:
        blocks += _tables(story, step)
    return blocks


def _counting(story: Density, position: int, decimals: int) -> list[Block]:
    points, rows, least = story.features.points, story.features.rows + 1, story.settings.min_points
    distances, inside = story.distances_from(position), len(story.neighbors(position))
    wanted = min(inside + 1, _LISTED, len(points))
    nearest = np.argpartition(distances, wanted - 1)[:wanted].tolist()
    others = sorted(set(nearest) - {position}, key=lambda other: (distances[other], other))
    here, lines = f"x<sub>{rows[position]}</sub>", []
    for rank, other in enumerate(others):
        sign = "≤" if distances[other] <= reach_of(story.radius) else "&gt;"
        terms = distance_formula(points[position], points[other], decimals)
        value = f"{terms} = " * (rank < _WORKED_OUT) + number(distances[other], decimals)
        lines.append(f"d({here}, x<sub>{rows[other]}</sub>) = {value} {sign} ε")
    lines += ["…"] * (inside > _LISTED)
    sign = "≥" if inside >= least else "&lt;"
    lines.append(f"|N({here})| = 1 + {count(inside - 1)} = <b>{count(inside)}</b> {sign} {least}")
    return [Formula(f"{here} = {point(points[position], decimals)}"), Formula("<br>".join(lines))]


def _verdict(story: Density, step: Step, position: int) -> str:
    rows, row = story.features.rows + 1, story.features.rows[position] + 1
    if len(neighbors := story.neighbors(position)) >= story.settings.min_points:
        return _("Counting itself, row {row} has enough neighbors: it is core.").format(row=row)
    if isinstance(step, Start):
        return _("Even counting itself, row {row} has too few to be core.").format(row=row)
    outcome = story.outcome
    cores = neighbors[outcome.is_core[neighbors]]
    if not len(cores):
        return _("Row {row} is not core, nor is any neighbor: it is noise.").format(row=row)
    core = cores[outcome.labels[cores].argmin()]
    text = _("Row {row} is not core, but its neighbor, row {core}, is: it is a border point.")
    if len(np.unique(outcome.labels[cores])) > 1:
        text = _(
            "Row {row} is a border point of several clusters. It goes to that of row {core}, "
            "which reaches it first."
        )
    return text.format(row=row, core=rows[core])


def _tables(story: Density, step: Step) -> list[Block]:
    numbers = (story.features.rows + 1).tolist()
    known = zip(numbers, *kinds_and_clusters(story, step), strict=True)
    kinds = [[row, len(story.neighbors(at)), *rest] for at, (row, *rest) in enumerate(known)]
    distances = [[row, *story.distances_from(at).tolist()] for at, row in enumerate(numbers)]
    return [
        ResultTable(_("Neighbors"), [_("row"), _("within ε"), _("kind"), _("cluster")], kinds),
        ResultTable(_("Distances"), [_("row"), *map(str, numbers)], distances),
    ]
