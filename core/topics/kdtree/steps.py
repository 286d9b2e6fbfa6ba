"""The steps of the kd-tree's tasks: build, search, insert and delete."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise
from typing import Literal

from ...engine.pacing import on_stride
from ...numerics import Floats, remember
from ...numerics.distances import Neighbor
from . import editing
from .algorithm import build_by_inserting
from .search import MoveKind, Search
from .tree import Location, Tree

ONE_BY_ONE = 40  #: A tree with more points is built a level at a time.
_SINGLE_LEVELS = 6  # The levels below these are one step.
_BRIEF = 40  # Step stops at every step of a task that has no more than this many.
_SINGLE_MOVES = 2000  # After this many, a step of a search is a batch of visits.
_BATCH = 1000
_TURNING_POINTS = {"shrink", "cross", "prune", "batch", "target", "replace", "grow"}
BuildKind = Literal["start", "split", "level", "grow"]
Kind = Literal[BuildKind, "query", MoveKind, "batch", "found", editing.ChangeKind]


@dataclass(frozen=True, eq=False)
class Task:
    name: Literal["build", "search", "insert", "delete"]
    before: Tree
    after: Tree
    query: tuple[float, ...] | None
    k: int
    edited_index: int = -1  #: Of the point that is inserted or deleted.
    changes: Sequence[editing.Change] = ()
    #: A search adds to these as it goes, and each step stores how long they were at its time.
    visited: list[Location] = field(default_factory=list)
    pruned: list[Location] = field(default_factory=list)

    @property
    def larger_tree(self) -> Tree:
        return max(self.before, self.after, key=lambda tree: tree.size)


@dataclass(eq=False, slots=True)
class Step:
    task: Task
    kind: Kind
    location: Location | None = None
    other: Location | None = None
    gap: float = 0.0
    hole: Location | None = None
    #: The rows inserted so far, the levels split, or the changes made.
    count: int = 0
    built: int | None = None  #: While the tree is unfinished, the last slot that has been split.
    best: tuple[Neighbor, ...] = ()
    visited: int = 0
    pruned: int = 0
    skipped: int = 0  #: The points in the pruned subtrees.
    coming: Kind | None = None  #: The kind of the next step, or None at the end.
    is_key: bool = True

    @property
    def tree(self) -> Tree:
        if self.kind == "grow":
            return _grown(self.task, self.count)
        if self.task.name == "delete" and self.kind != "detach":
            return _half_deleted(self.task, self.count)
        return self.task.before if self.kind in ("start", "walk") else self.task.after

    @property
    def visited_nodes(self) -> list[Location]:
        return self.task.visited[: self.visited]

    @property
    def pruned_subtrees(self) -> list[Location]:
        return self.task.pruned[: self.pruned]

    @property
    def edited_point(self) -> Floats:
        """The point that is being inserted or deleted."""
        return self.task.after.point(self.task.edited_index)

    @property
    def entered(self) -> Location | None:
        """Where the task stands after this step."""
        return self.other if self.kind in ("descend", "cross", "walk") else self.location

    @property
    def worked(self) -> Location | None:
        """The node that the arithmetic works, until another is clicked."""
        if self.kind not in ("level", "query"):
            return self.location
        location = self.tree.top
        for _level in range(1, self.count):
            assert location is not None
            location = max(location.children(), key=lambda child: child.node.size)
        return location

    def shows(self, location: Location) -> bool:
        """Whether a node is in the tree yet. A leaf comes with its parent's split."""
        if self.built is None or location.slot <= self.built:
            return True
        return location.node.size == 1 and 0 < location.slot // 2 <= self.built


@remember(last=4)
def _grown(task: Task, count: int) -> Tree:
    return task.after if count == task.after.size else build_by_inserting(task.after.points, count)


@remember(last=4)
def _half_deleted(task: Task, count: int) -> Tree:
    """The newest replacement is in two nodes: the one that it filled, and the new hole."""
    refills = editing.replacements(task.changes[:count])
    if not refills:
        return task.before
    path = task.before.path_to(refills[max(refills)].index)
    root = editing.copied(path, path[-1].node, refills)
    return replace(task.after, root=root)


def paced(*tasks: Iterable[Step]) -> Iterator[Step]:
    """The steps of tasks in turn, with `is_key` and `coming` set."""
    for step, following in pairwise(chain(*map(_with_keys, tasks), [None])):
        assert step is not None
        if following is not None:
            step.coming = following.kind
        yield step


def _with_keys(task: Iterable[Step]) -> Iterator[Step]:
    """A long task stops at its first steps, then at ever fewer turning points, and at its end."""
    steps = iter(task)
    first = list(islice(steps, _BRIEF + 2))
    turns = 0
    for position, step in enumerate(chain(first, steps)):
        turns += step.kind in _TURNING_POINTS
        step.is_key = (
            len(first) <= _BRIEF + 1
            or position < 3
            or step.kind in ("found", "attach", "detach")
            or (step.kind in _TURNING_POINTS and on_stride(turns))
        )
        yield step


def building(task: Task) -> Iterator[Step]:
    tree = task.after
    yield Step(task, "start", built=0)
    if tree.size <= ONE_BY_ONE:
        splits = [each for each in tree.breadth_first() if each.node.size > 1 or each.slot == 1]
        for location in splits:
            built = None if location is splits[-1] else location.slot
            yield Step(task, "split", location, built=built)
        return
    last = min(tree.levels - 1, _SINGLE_LEVELS + 1)
    for level in range(1, last):
        yield Step(task, "level", count=level, built=2**level - 1)
    yield Step(task, "level", count=last)


def growing(task: Task) -> Iterator[Step]:
    """Inserting row by row. In a large table, each step doubles the tree."""
    yield Step(task, "start")
    count, size = 0, task.after.size
    while count < size:
        count = count + 1 if size <= ONE_BY_ONE else min(2 * count or 1, size)
        yield Step(task, "grow", task.after.path_to(count - 1)[-1], count=count)


def searching(tree: Tree, query: tuple[float, ...], k: int, by_cell: bool) -> Iterator[Step]:
    task, search = Task("search", tree, tree, query, k), Search(tree, query, k, by_cell)
    skipped = 0

    def step(
        kind: Kind, location: Location | None, other: Location | None = None, gap: float = 0
    ) -> Step:
        return Step(
            *(task, kind, location, other, gap),
            best=search.best,
            visited=search.visited,
            pruned=len(task.pruned),
            skipped=skipped,
        )

    yield step("query", None)
    for position, move in enumerate(search.moves()):
        if move.kind == "compare":
            task.visited.append(move.location)
        elif move.kind == "prune" and move.other:
            task.pruned.append(move.other)
            skipped += move.other.node.size
        if position < _SINGLE_MOVES:
            yield step(*move)
        elif position % _BATCH == 0:
            yield step("batch", move.location)
    yield step("found", tree.path_to(search.best[0].number)[-1] if search.best else None)


def changing(
    last: Task, name: Literal["insert", "delete"], index: int, edit: editing.Edited
) -> Iterator[Step]:
    changes, after = edit
    task = Task(name, last.after, after, last.query, last.k, index, changes)
    for count, (kind, location, other, hole) in enumerate(changes, 1):
        yield Step(task, kind, location, other, hole=hole, count=count)
