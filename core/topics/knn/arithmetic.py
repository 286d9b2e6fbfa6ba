"""The formulas of classifying by neighbors, with the numbers put in."""

from html import escape

import numpy as np

from ...engine.tables import unit_blocks
from ...numerics.distances import EUCLIDEAN, distance, rounded
from ...text import _, distance_formula, factor, number, point, written_sum
from ...text.blocks import WORKED_ROWS, Block, Cell, Formula, Prose, ResultTable
from .algorithm import weights_of
from .story import KNN, KNNFrame, Step


def arithmetic(frame: KNNFrame) -> list[Block]:
    story, look, has_neighbors = frame.story, frame.look, frame.step >= Step.NEAREST
    blocks = unit_blocks(story.features)
    blocks.append(Formula(f"q = {point(story.position, look.decimals)}"))
    chosen = story.features.point_of(look.row)
    if chosen is None and not has_neighbors:
        gap = "q<sub>j</sub> − x<sub>j</sub>"
        is_straight = story.settings.power == EUCLIDEAN
        rule = f"√[Σ<sub>j</sub> ({gap})<sup>2</sup>]" if is_straight else f"Σ<sub>j</sub> |{gap}|"
        blocks += [Formula(f"d(q, x) = {rule}"), Prose(_("Click a point for its distance."))]
    else:
        blocks += _distance(story, story.indices[0] if chosen is None else chosen, look.decimals)
    if frame.step is Step.VOTE:
        blocks += _votes(story, look.decimals)
    if len(story.features.rows) <= WORKED_ROWS:
        blocks.append(_table(story, has_neighbors))
    return blocks


def _distance(story: KNN, index: int, decimals: int) -> list[Formula]:
    x, row, power = (
        story.features.points[index].tolist(),
        escape(story.features.name_of(index)),
        story.settings.power,
    )
    gap = distance(story.position, x, power)
    formula = distance_formula(story.position, x, decimals, power)
    blocks = [Formula(f"d(q, x<sub>{row}</sub>) = {formula} = <b>{number(gap, decimals)}</b>")]
    if story.settings.weighted:
        weight = number(weights_of(np.array(gap), True).item(), decimals)
        similarity = f"1 / (1 + {factor(gap, decimals)}<sup>2</sup>)"
        blocks.append(Formula(f"w<sub>{row}</sub> = {similarity} = <b>{weight}</b>"))
    return blocks


def _votes(story: KNN, decimals: int) -> list[Block]:
    vote, blocks = story.vote, list[Block]()
    for code in dict.fromkeys(vote.classes.tolist()):
        terms = [number(each, decimals) for each in vote.weights[vote.classes == code]]
        total = number(vote.totals[code], decimals)
        total = f"<b>{total}</b>" if code == vote.winner else total
        formula = written_sum(terms, len(terms)) + " = " if len(terms) > 1 else ""
        blocks.append(Formula(f"V({escape(story.classes.names[code])}) = {formula}{total}"))
    return blocks


def _table(story: KNN, is_sorted: bool) -> ResultTable:
    gaps = story.distances
    weights = weights_of(gaps, story.settings.weighted) * story.is_neighbor
    order = np.argsort(rounded(gaps), stable=True).tolist() if is_sorted else range(len(gaps))
    rows: list[list[Cell]] = [
        [story.features.name_of(i), story.class_of(i), gaps.item(i)] for i in order
    ]
    header = [_("point"), _("class"), _("distance")]
    if not is_sorted:
        return ResultTable(_("Distances"), header, rows)
    votes = weights.tolist() if story.settings.weighted else weights.astype(int).tolist()
    rows = [[*row, votes[i] or None] for row, i in zip(rows, order, strict=True)]
    return ResultTable(_("Distances, sorted"), [*header, _("vote")], rows)
