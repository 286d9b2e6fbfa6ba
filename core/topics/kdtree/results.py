"""What a step has found: for JSON, the command line and exports."""

from itertools import islice
from typing import Any

import numpy as np

from ...engine.strict_json import PlainList
from ...numerics import Integers, Mask
from ...text import N_, Cell, ResultTable, _
from .listing import Listing, listing
from .steps import Step
from .story import KDTree

_TABLE_ROWS = 1000


def values(story: KDTree, step: Step) -> dict[str, Any]:
    nodes, is_in = _nodes_at(step)
    # A child that is missing, or not in the tree yet, has the position None.
    positions = np.append(np.where(is_in, is_in.cumsum() - 1, None), None)  # type: ignore[call-overload]
    fields = (_rows(story, nodes, step), nodes.axes, *positions[nodes.children])
    entries = zip(*(each[is_in].tolist() for each in fields), strict=True)
    flat = PlainList({"row": r, "axis": a, "left": x, "right": y} for r, a, x, y in entries)
    return {
        "nodes": flat or None,
        "levels": int(nodes.depths[is_in].max()) + 1 if flat else None,
        "inserted": step.tree.added,
        "neighbors": [story.row_of(each.number) for each in step.best] or None,
        "distances": [each.distance for each in step.best] or None,
        "visited": step.visited if step.task.name == "search" else None,
    }


def table(story: KDTree, step: Step, most: int = _TABLE_ROWS) -> ResultTable:
    if step.best:
        return story.neighbor_table(step)
    rows: list[list[Cell]] = []
    for location in islice(step.tree.breadth_first(), most):
        if step.shows(location):
            axis = story.columns[location.node.axis] if location.node.size > 1 else None
            label = story.label(step.tree, location.node.index)
            rows.append([label, location.depth + 1, axis, *location.node.point.tolist()])
    return ResultTable(_("Nodes"), [_("point"), _("level"), _("axis"), *story.columns], rows)


def columns(story: KDTree, step: Step) -> dict[str, Any]:
    nodes, is_in = _nodes_at(step)
    levels, ranks = np.full((2, story.data.rows + len(step.tree.added)), None)
    levels[_rows(story, nodes, step)[is_in]] = (nodes.depths[is_in] + 1).tolist()
    ranks[[story.row_of(each.number) for each in step.best]] = range(1, len(step.best) + 1)
    found = {N_("level"): levels} | ({N_("neighbor"): ranks} if step.best else {})
    return {name: values[: story.data.rows].tolist() for name, values in found.items()}


def _rows(story: KDTree, nodes: Listing, step: Step) -> Integers:
    return np.asarray(story.rows_of(np.arange(step.tree.next_index))[nodes.indices])


def _nodes_at(step: Step) -> tuple[Listing, Mask]:
    """The nodes of the whole tree, and which of them are in it at this step."""
    nodes = listing(step.tree)
    if step.built is None:
        return nodes, np.ones(len(nodes.indices), dtype=bool)
    shown = []
    for location in step.tree.breadth_first():
        if location.slot // 2 > step.built:
            break
        shown += [location.node.index] * step.shows(location)
    return nodes, np.isin(nodes.indices, shown)
