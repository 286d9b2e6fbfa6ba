"""The diagram of a kd-tree: its nodes, their places and markers, and which parts are folded."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from ...engine import marks
from ...numerics import remember
from .steps import Step
from .tree import LEFT, RIGHT, Location, Tree

_WHOLE_SIZE, _WHOLE_LEVELS = 63, 16  # A tree within both is drawn whole.
_OPEN_LEVELS = 4  # In a larger one, these levels are open, and so is the path to the current node.
_MOST_ROWS = 12
_CHILD_OFFSET = 1 / 22  # How far a child stands to the side, below the open levels.
_SHAPES = ("s", "d", "p", "star", "t")  # Leaves are round, and folds are triangles.
BEST_COLOR = 2  #: It stands for the best so far, and so for no axis.
State = Literal["waiting", "plain", "visited", "best", "pruned"]


def axis_color(axis: int) -> int:
    return axis + (axis >= BEST_COLOR)


def axis_marker(axis: int) -> marks.Marker:
    return marks.Marker(axis_color(axis), _SHAPES[axis % len(_SHAPES)])


class Entry(NamedTuple):
    location: Location
    x: float  #: From 0 to 1.
    row: int  #: From the top.
    parent: int | None  #: The slot that it is joined to: its parent's, unless levels are left out.
    state: State  #: A cell that is waiting has not been split yet.
    folded: int  #: How many points are folded away below it.

    @property
    def place(self) -> tuple[float, float]:
        return self.x, -self.row

    @property
    def marker(self) -> marks.Marker:
        """A leaf has no axis, and a cell that is not split yet does not show its axis."""
        if self.state == "waiting":
            return marks.NO_GROUP
        node = self.location.node
        plain = axis_marker(node.axis) if node.size > 1 else marks.Marker("muted")
        colors: dict[State, marks.Color] = {"pruned": "border", "best": BEST_COLOR}
        color = colors.get(self.state, plain.color)
        return marks.Marker(color, plain.shape, emphasized=self.state in ("visited", "best"))


@dataclass(frozen=True, eq=False)
class Diagram:
    entries: dict[int, Entry]  #: By slot, parents first.
    rows: int
    spacings: list[float]  #: For each row, the least share of the width between two of its entries.
    path: frozenset[int]  #: The slots from the root to the current node.
    is_folded: bool

    @property
    def spacing(self) -> float:
        return min(self.spacings, default=0.5)

    def edges(self) -> marks.Marks:
        groups: dict[tuple[str, float, marks.Dash], list[tuple[float, ...]]] = {}
        for slot, entry in self.entries.items():
            if entry.parent is not None:
                color = "border" if entry.state == "pruned" else "muted"
                color, width = ("ink", 2.5) if slot in self.path else (color, 1)
                is_dashed = entry.state == "waiting" or entry.parent != slot // 2
                alike = groups.setdefault((color, width, "dashed" if is_dashed else "solid"), [])
                alike.append(self.entries[entry.parent].place + entry.place)
        for style, ends in groups.items():
            yield marks.Segments([each[:2] for each in ends], [each[2:] for each in ends], *style)


def diagram(step: Step, selected: Location | None) -> Diagram:
    # The larger of the task's two trees decides the places, so that nodes do not move during it.
    tree = step.task.larger_tree
    is_whole = tree.size <= _WHOLE_SIZE and tree.levels <= _WHOLE_LEVELS
    slot = step.entered.slot if step.entered else 0
    path, opened = _ancestors(slot), _ancestors(selected.slot if selected else slot // 2)
    deepest = max(opened, default=1).bit_length()
    left_out = 0 if is_whole else max(deepest + 1 - _MOST_ROWS, 0)
    states = _states(step)

    entries: dict[int, Entry] = {}
    top = step.tree.top
    waiting: list[tuple[Location, Entry | None]] = [(top, None)] if top else []
    for location, above in waiting:
        is_open = is_whole or location.depth < _OPEN_LEVELS or location.slot in opened
        if _OPEN_LEVELS < location.depth <= _OPEN_LEVELS + left_out:
            waiting += [(child, above) for child in location.children() if is_open]
            continue
        is_under_pruned = above and above.state == "pruned"
        state = "pruned" if is_under_pruned else states.get(location.slot, "plain")
        state = state if step.shows(location) else "waiting"
        x = _in_order(tree)[location.slot] if is_whole else _beside(above, location)
        folded = 0 if is_open or state == "waiting" else location.node.size - 1
        row, parent = (above.row + 1, above.location.slot) if above else (0, None)
        entry = entries[location.slot] = Entry(location, x, row, parent, state, folded)
        if is_open and state != "waiting":
            waiting += [(child, entry) for child in location.children()]
    if is_whole:
        return Diagram(entries, tree.levels, _least_gaps(tree), path, False)
    spacings = [0.5 ** min(row, _OPEN_LEVELS) for row in range(_MOST_ROWS + 1)]
    return Diagram(entries, min(tree.levels, _MOST_ROWS), spacings, path, True)


def _ancestors(slot: int) -> frozenset[int]:
    return frozenset(slot >> up for up in range(slot.bit_length()))


def _states(step: Step) -> dict[int, State]:
    best = {each.number for each in step.best}
    states: dict[int, State] = {location.slot: "pruned" for location in step.pruned_subtrees}
    for node, slot in step.visited_nodes:
        states[slot] = "best" if node.index in best else "visited"
    return states


def _beside(above: Entry | None, location: Location) -> float:
    if above is None:
        return 0.5
    side = 1 if location.side else -1
    if above.row < _OPEN_LEVELS:
        return above.x + side * 0.5 ** (above.row + 2)
    offset = _CHILD_OFFSET if above.row > _OPEN_LEVELS else 0.5 ** (_OPEN_LEVELS + 1)
    margin = offset + 0.5 ** (_OPEN_LEVELS + 1)
    return min(max(above.x, margin), 1 - margin) + side * offset


@remember(last=1)
def _in_order(tree: Tree) -> dict[int, float]:
    """Each slot's x: all of its left subtree is to its left, as on the plane."""
    places = {}
    waiting = [(tree.top, 0)]
    for location, before in waiting:
        if location is not None:
            left = location.child(LEFT)
            rank = before + (left.node.size if left else 0)
            places[location.slot] = (rank + 0.5) / tree.size
            waiting += [(left, before), (location.child(RIGHT), rank + 1)]
    return places


@remember(last=1)
def _least_gaps(tree: Tree) -> list[float]:
    gaps = [0.5] * tree.levels
    for (slot, x), (after, next_x) in pairwise(sorted(_in_order(tree).items())):
        if (row := slot.bit_length() - 1) == after.bit_length() - 1:
            gaps[row] = min(gaps[row], next_x - x)
    return gaps
