"""What the plane shows of a kd-tree at one step: points, splitting lines and cells."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...engine.tables import ShownPlane
from ...numerics import Floats, Integers, remember
from .diagram import Diagram, diagram
from .editing import all_points
from .steps import Step
from .tree import Location, Tree

PLAIN, SKIPPED, VISITED, BEST = range(4)  #: The states of a point.
ALL_DRAWN = 1023  #: Every line of a tree of up to this many points is drawn.
_WIDEST_LEVEL = 32  # In a larger tree, the levels are drawn that have at most this many in view.
_MOST_CELLS = 250  # Of those that a search has visited or pruned.
Box = tuple[float, float, float, float]  #: Left, bottom, right, top. They may be infinite.
_EVERYWHERE: Box = (-math.inf, -math.inf, math.inf, math.inf)


class Cells:
    """The cells of a tree as they lie on two of its axes."""

    def __init__(self, tree: Tree, columns: tuple[int, ...]) -> None:
        self.columns = columns
        self._known = {1: (tree.top, _EVERYWHERE)} if tree.top else {}

    def location(self, slot: int) -> Location:
        return self._find(slot)[0]

    def box(self, slot: int) -> Box:
        """Also of a free place under a node."""
        if slot == 1:
            return _EVERYWHERE
        (node, _slot), box = self._find(slot // 2)
        if node.axis not in self.columns:
            return box
        return _with_edge(box, self.columns.index(node.axis) + 2 * (1 - slot % 2), node.cut)

    def touches(self, slot: int, other: Box) -> bool:
        left, bottom, right, top = self.box(slot)
        return left <= other[2] and other[0] <= right and bottom <= other[3] and other[1] <= top

    def line(self, slot: int) -> Box | None:
        """The two ends of a node's line. A leaf has none, nor has a split on an unseen axis."""
        (node, _slot), box = self._find(slot)
        if node.size == 1 or node.axis not in self.columns:
            return None
        along = self.columns.index(node.axis)
        return _with_edge(_with_edge(box, along, node.cut), along + 2, node.cut)

    def _find(self, slot: int) -> tuple[Location, Box]:
        if slot not in self._known:
            above = next(up for up in range(slot.bit_length()) if slot >> up in self._known)
            for up in reversed(range(above)):
                child = self.location(slot >> up + 1).child(slot >> up & 1)
                assert child is not None
                self._known[child.slot] = (child, self.box(child.slot))
        return self._known[slot]


def _with_edge(box: Box, edge: int, value: float) -> Box:
    edges = list(box)
    edges[edge] = value
    return edges[0], edges[1], edges[2], edges[3]


class Lines(NamedTuple):
    ends: Floats  #: (m, 4) As boxes.
    axes: Integers
    depths: Integers


@dataclass(frozen=True, eq=False)
class TreeDrawing:
    shown: ShownPlane
    indices: Integers  #: (n,) Of the points that are drawn, in rising order.
    xy: Floats  #: (n, 2)
    states: Integers  #: (n,)
    cells: Cells
    lines: Lines
    new_lines: Lines  #: Those that this step has drawn.
    pruned: list[Box]
    diagram: Diagram
    selected: Location | None
    next_cell: Location | None  #: One that the next step will split.

    def place(self, index: int) -> Floats:
        """Where a point of the tree is drawn."""
        return np.asarray(self.xy[_positions(self.indices, index)])

    def location_at(self, place: Sequence[float]) -> Location | None:
        """The deepest node of the diagram whose cell holds a place."""
        x, y = place
        locations = (entry.location for entry in self.diagram.entries.values())
        holding = [each for each in locations if self.cells.touches(each.slot, (x, y, x, y))]
        return max(holding, key=lambda location: location.slot, default=None)


def drawing(
    step: Step, shown: ShownPlane, zoom: tuple[float, ...] | None, selected: int | None
) -> TreeDrawing:
    tree = step.tree
    cells = _cells(tree, shown.columns)
    indices, xy = _drawn_points(shown, tree.added, tree.removed)
    path = tree.path_to(selected) if selected is not None else []
    chosen = path[-1] if path and path[-1].node.index == selected else None

    slots = set(_slots_in_view(tree, shown.columns, zoom, step.built))
    if step.task.name != "build":
        reached = [*step.visited_nodes[-_MOST_CELLS:], *filter(None, [step.location])]
        most = len(slots) + _MOST_CELLS
        for slot in (location.slot for location in reversed(reached)):
            slot >>= step.kind == "detach"  # That leaf is gone.
            while slot and slot not in slots and len(slots) < most:
                slots.add(slot)
                slot >>= 1
    new_slots = {slot for slot in slots if _is_new(step, slot)}
    largest = sorted(step.pruned_subtrees, key=lambda location: location.slot)[:_MOST_CELLS]
    return TreeDrawing(
        *(shown, indices, xy, _states(step, indices), cells),
        lines=_lines(cells, slots - new_slots),
        new_lines=_lines(cells, new_slots),
        pruned=[cells.box(location.slot) for location in largest],
        diagram=diagram(step, chosen),
        selected=chosen,
        next_cell=_next_cell(step, cells),
    )


def _is_new(step: Step, slot: int) -> bool:
    if step.kind == "level":
        return slot.bit_length() >= step.count
    return step.kind == "split" and step.location is not None and slot == step.location.slot


def _next_cell(step: Step, cells: Cells) -> Location | None:
    if step.built is None:
        return None
    if step.kind == "level":
        return cells.location(step.built + 1)
    waiting = (location for location in step.tree.breadth_first() if location.slot > step.built)
    return next((location for location in waiting if location.node.size > 1), None)


@remember(last=2)
def _cells(tree: Tree, columns: tuple[int, ...]) -> Cells:
    return Cells(tree, columns)


@remember(last=2)
def _drawn_points(
    shown: ShownPlane, added: tuple[tuple[float, ...], ...], removed: frozenset[int]
) -> tuple[Integers, Floats]:
    xy = all_points(shown.xy, [shown.project(each).tolist() for each in added])
    indices = np.arange(len(xy))
    if not removed:
        return indices, xy
    kept = np.delete(indices, list(removed))
    return kept, np.asfortranarray(xy[kept])


def _positions(indices: Integers, wanted: Integers | Sequence[int] | int) -> Integers:
    is_whole = indices[-1] == len(indices) - 1
    return np.asarray(wanted if is_whole else np.searchsorted(indices, wanted))


def _states(step: Step, indices: Integers) -> Integers:
    states = np.full(int(indices[-1]) + 1, PLAIN, dtype=np.uint8)
    if step.kind == "found":
        states[:] = SKIPPED
    elif step.task.name == "build":
        if step.tree.size < len(indices):  # The later rows are not inserted yet.
            states[step.tree.size :] = SKIPPED
    else:
        for location in step.pruned_subtrees:
            states[location.node.members()] = SKIPPED
    states[[location.node.index for location in step.visited_nodes]] = VISITED
    states[[each.number for each in step.best]] = BEST
    return states if len(states) == len(indices) else states[indices]


@remember(last=8)
def _slots_in_view(
    tree: Tree, columns: tuple[int, ...], zoom: tuple[float, ...] | None, built: int | None
) -> list[int]:
    cells, slots = _cells(tree, columns), list[int]()
    left, right, bottom, top = zoom or (-math.inf, math.inf) * 2
    widest = _WIDEST_LEVEL if tree.size > ALL_DRAWN else ALL_DRAWN
    level = [tree.top] if tree.top else []
    while level and (len(slots) < _MOST_CELLS or tree.size <= ALL_DRAWN):
        slots += [location.slot for location in level if built is None or location.slot <= built]
        if 2 * len(level) > widest or (built is not None and 2 * level[0].slot > built):
            break
        level = [child for each in level for child in each.children() if child.node.size > 1]
        if tree.size > ALL_DRAWN:
            level = [each for each in level if cells.touches(each.slot, (left, bottom, right, top))]
    return slots


def _lines(cells: Cells, slots: Iterable[int]) -> Lines:
    drawn = [(cells.location(slot), line) for slot in sorted(slots) if (line := cells.line(slot))]
    return Lines(
        np.reshape([line for _location, line in drawn], (-1, 4)),
        np.array([location.node.axis for location, _line in drawn], dtype=int),
        np.array([location.depth for location, _line in drawn], dtype=int),
    )
