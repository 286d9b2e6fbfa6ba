"""Inserting into a kd-tree, deleting from it, and building it anew."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from ...numerics import Floats
from .algorithm import MedianNode
from .splitting import Rule
from .tree import LEFT, RIGHT, Location, Node, Tree

_LOOKED_THROUGH = 64  # The search for a replacement takes a larger subtree in one move.
ChangeKind = Literal["walk", "attach", "target", "seek", "scan", "replace", "detach"]


class Change(NamedTuple):
    kind: ChangeKind
    location: Location
    other: Location | None = None  #: The child that it enters, or the best replacement so far.
    hole: Location | None = None  #: The node that needs a replacement.


Edited = tuple[list[Change], Tree]  #: The changes in order, and the tree after them.


def insert(tree: Tree, point: Sequence[float]) -> Edited:
    """Descend to an empty place, and add a leaf there."""
    index, place = tree.next_index, np.array(point, dtype=float)
    path = tree.top.path_to(index, place) if tree.top else []
    slot, axis = 1, 0
    if path:
        parent = path[-1].node
        slot, axis = 2 * path[-1].slot + parent.side_of(index, place), parent.axis + 1
    path.append(Location(Node(index, place, axis % len(place), None, None), slot))
    changes = [Change("walk", *pair) for pair in pairwise(path)] + [Change("attach", path[-1])]
    box = np.array([np.minimum(tree.box[0], place), np.maximum(tree.box[1], place)])
    root = copied(path, path[-1].node, {})
    return changes, replace(tree, root=root, box=box, added=(*tree.added, tuple(point)))


def delete(tree: Tree, index: int) -> Edited:
    """Fill the hole with the next point along its axis, and so on until the hole is a leaf."""
    path = tree.path_to(index)
    changes = [Change("walk", *pair) for pair in pairwise(path)] + [Change("target", path[-1])]
    while children := (hole := path[-1]).children():
        changes += _seek_replacement(hole, children[-1])
        replacement = changes[-1].other
        assert replacement is not None
        changes.append(Change("replace", hole, replacement))
        path += hole.path_to(replacement.node.index, replacement.node.point)[1:]
    changes.append(Change("detach", path[-1]))
    root = copied(path, None, replacements(changes))
    return changes, replace(tree, root=root, removed=tree.removed | {index})


def _seek_replacement(hole: Location, subtree: Location) -> Iterator[Change]:
    """The smallest on the right, or with nothing on the right the largest on the left."""
    axis = hole.node.axis
    inward, extreme = (LEFT, min) if subtree.side == RIGHT else (RIGHT, max)
    best, waiting = subtree, [subtree]
    while waiting:
        location = found = waiting.pop()
        node = location.node
        kind: ChangeKind = "seek"
        if isinstance(node, MedianNode) and node.size > _LOOKED_THROUGH:
            kind = "scan"
            values = node.points[node.cell, axis]
            equals = node.cell[values == (values.min() if inward == LEFT else values.max())]
            index = equals.item(0 if inward == LEFT else -1)
            found = location.path_to(index, node.points[index])[-1]
        elif node.axis == axis:  # Its outer side cannot hold anything better.
            waiting += filter(None, [location.child(inward)])
        else:
            waiting += reversed(location.children())
        best = extreme(best, found, key=lambda each: (each.node.point[axis], each.node.index))
        yield Change(kind, location, best, hole)


def replacements(changes: Sequence[Change]) -> dict[int, Node]:
    """For each slot that has been refilled, the node whose point went there."""
    return {c.location.slot: c.other.node for c in changes if c.kind == "replace" and c.other}


def copied(path: Sequence[Location], end: Node | None, refills: Mapping[int, Node]) -> Node | None:
    """A new root, with `end` for the last node of `path`, and other points in some slots."""
    below = end
    for child, (node, slot) in pairwise(reversed(path)):
        goes_right, source = child.side, refills.get(slot, node)
        sides = (node.child(LEFT), below) if goes_right else (below, node.child(RIGHT))
        below = Node(source.index, source.point, node.axis, *sides)
    return below


def all_points(points: Floats, added: Sequence[Sequence[float]]) -> Floats:
    """A row for every index that was ever in use."""
    return np.asfortranarray(np.vstack([points, *added])) if added else points


def rebuild(tree: Tree, rule: Rule) -> Tree:
    """The balanced tree of the same points."""
    if tree.root is None:
        return tree
    cell = np.sort(tree.root.members()).astype(np.int32)
    return replace(tree, root=MedianNode(all_points(tree.points, tree.added), cell, 0, rule))
