"""A sentence for each step of the kd-tree, with its reason in numbers."""

from typing import TYPE_CHECKING

from ..language import _, ngettext
from ..narration import Caption
from ..notation import count, number, percent
from .distance import Neighbor, rounded
from .kdtree import LEFT, RIGHT, Spot
from .kdtree_steps import ONE_BY_ONE, Step, subject_of
from .query import length, lengths

if TYPE_CHECKING:
    from .kdtree_story import KDTree

_NEXT = {
    "split": _("Step: split a cell"),
    "level": _("Step: split a level"),
    "grow": _("Step: insert"),
    "query": _("Step: start the search"),
    "descend": _("Step: descend"),
    "compare": _("Step: compare"),
    "shrink": _("Step: shrink the circle"),
    "back": _("Step: back up"),
    "cross": _("Step: cross or prune"),
    "prune": _("Step: cross or prune"),
    "batch": _("Step: search on"),
    "found": _("Step: finish"),
    "walk": _("Step: descend"),
    "target": _("Step: descend"),
    "attach": _("Step: add the leaf"),
    "seek": _("Step: seek a replacement"),
    "scan": _("Step: seek a replacement"),
    "replace": _("Step: replace"),
    "detach": _("Step: remove the leaf"),
}
STRIDES = {
    "shrink": _("Step: on to a nearer point"),
    "cross": _("Step: on to a decision"),
    "prune": _("Step: on to a decision"),
    "found": _("Step: finish the search"),
    "target": _("Step: down to the point"),
    "replace": _("Step: on to a replacement"),
}


def next_action(step: Step) -> str:
    return _NEXT[step.coming or "found"]


def caption(story: "KDTree", step: Step) -> Caption:
    said: Caption = getattr(_Words(story, step), step.kind)()
    return said


def points(amount: int) -> str:
    return ngettext("{count} point", "{count} points", amount).format(count=count(amount))


def _levels(amount: int) -> str:
    return ngettext("{count} level", "{count} levels", amount).format(count=count(amount))


class _Words:
    """A method for each kind of step."""

    def __init__(self, story: "KDTree", step: Step) -> None:
        self.story, self.step, self.task = story, step, step.task

    @property
    def spot(self) -> Spot:
        assert self.step.spot is not None
        return self.step.spot

    @property
    def other(self) -> Spot:
        assert self.step.other is not None
        return self.step.other

    def say(self, title: str, text: str, **values: object) -> Caption:
        """`{node}`, `{axis}` and `{cut}` are those of the step's node, unless they are given."""
        if self.step.spot is not None:
            node = self.spot.node
            axis, cut = self.story.columns[node.axis], number(node.cut, self.story.decimals)
            values = {"node": self.story.name(node), "axis": axis, "cut": cut} | values
        said = text.format(**values)
        return Caption(title, said[0].upper() + said[1:] if text.startswith("{") else said)

    def then(self, said: Caption, text: str) -> Caption:
        return Caption(said.title, f"{said.text} {text}")

    # Building

    def start(self) -> Caption:
        size = points(self.task.after.size)
        if self.step.tree.root is None:
            text = _("The tree is empty. It will take {points} in the order of their rows.")
        elif self.task.after is not self.story.tree:
            text = _("The tree is taken apart, which leaves one cell with {points}.")
            return self.say(_("Rebuild"), text, points=size)
        else:
            text = _("One cell holds {points}. Each split will halve a cell at its median point.")
        return self.say(_("Start"), text, points=size)

    def split(self) -> Caption:
        node = self.spot.node
        left, right = (child.size if (child := node.child(side)) else 0 for side in (LEFT, RIGHT))
        if node.size == 1:
            text = _("The only point, {node}, is a leaf and draws no line.")
        elif self.story.settings.split == "widest":
            text = _(
                "These {size} points spread most in {axis}. Their median is {node}, "
                "with {left} before it and {right} after."
            )
        else:
            text = _(
                "By {axis}, the median of these {size} points is {node}, "
                "with {left} before it and {right} after."
            )
        title = _("Build · Split")
        return self._if_built(self.say(title, text, size=node.size, left=left, right=right))

    def level(self) -> Caption:
        level, tree = self.step.count, self.step.tree
        title = _("Build · Level {level}").format(level=level)
        if self.step.built is None and level < tree.levels - 1:
            title = _("Build · Levels {first} to {last}").format(first=level, last=tree.levels)
            return self._if_built(Caption(title, _("The cells split on, down to single points.")))
        if self.step.built is None:
            return self._if_built(Caption(title, _("The last cells split into single points.")))
        if self.story.settings.split == "widest":
            text = ngettext(
                "The cell splits at the median of its widest axis, into halves of at most {most}.",
                "Each of {cells} cells splits on its widest axis, into halves of at most {most}.",
                level,
            )
        else:
            text = ngettext(
                "The cell splits at its median in {axis}, into halves of at most {most}.",
                "Each of {cells} cells splits by {axis}, into halves of at most {most}.",
                level,
            )
        axis = self.story.columns[(level - 1) % len(self.story.columns)]
        return self.say(
            title, text, cells=2 ** (level - 1), axis=axis, most=points(tree.size >> level)
        )

    def grow(self) -> Caption:
        tree, level = self.step.tree, self.spot.depth + 1
        if level == 1:
            text = _("The first row, {node}, is the root.")
        elif self.task.after.size > ONE_BY_ONE:
            text = _("The first {rows} rows are in, and the tree has {levels}.")
        else:
            text = _("{node} walks down from the root and becomes a leaf on level {level}.")
        values = {"rows": count(tree.size), "levels": _levels(tree.levels), "level": level}
        said = self.say(_("Build · Insert"), text, **values)
        return self._with_depth(said) if tree is self.task.after else said

    def _if_built(self, said: Caption) -> Caption:
        if self.step.built is not None:
            return said
        text = _("The tree is complete, with {levels}.")
        return self.then(said, text.format(levels=_levels(self.step.tree.levels)))

    def _with_depth(self, said: Caption) -> Caption:
        tree = self.step.tree
        if tree.is_lopsided:
            text = _("The tree is lopsided: it has {levels} where {fewest} would do.")
        else:
            text = _("The tree has {levels}.")
        return self.then(said, text.format(levels=_levels(tree.levels), fewest=tree.fewest_levels))

    # Searching

    def query(self) -> Caption:
        text = ngettext(
            "Which point is nearest to {query}? Brute force would measure {points}.",
            "Which {k} points are nearest to {query}? Brute force would measure {points}.",
            self.task.k,
        )
        place, size = self.story.place(self.task.query), points(self.step.tree.size)
        return self.say(_("Search"), text, k=self.task.k, query=place, points=size)

    def descend(self) -> Caption:
        assert self.task.query is not None
        value, cut = self.task.query[self.spot.node.axis], self.spot.node.cut
        if self.other.slot % 2 == RIGHT:
            text = _(
                "At {node}, the query's {axis} is {value}, above {cut}: take the right branch."
            )
        elif value < cut:
            text = _("At {node}, the query's {axis} is {value}, below {cut}: take the left branch.")
        else:
            text = _("At {node}, both sides are equally near the query: take the left branch.")
        return self.say(_("Search · Descend"), text, **self._compared(value))

    def _compared(self, value: float) -> dict[str, str]:
        pair = (value, self.spot.node.cut)
        shown = [number(each, self.story.decimals) for each in pair]
        return dict(
            zip(("value", "cut"), lengths(*pair) if shown[0] == shown[1] else shown, strict=True)
        )

    def compare(self) -> Caption:
        step, title = self.step, _("Search · Compare")
        if len(step.best) < self.task.k:
            text = _("{node} is {gap} from the query.")
            return self.say(title, text, gap=length(step.gap))
        here, worst = Neighbor.at(step.gap, self.spot.node.index), step.best[-1]
        if here.rank == worst.rank:
            text = _("{node} is {gap} away, a tie with {best}. The lower row wins: row {row}.")
        elif here < worst:
            text = _("{node} is {gap} away, which beats {best}, {radius}.")
        else:
            text = _("{node} is {gap} away, which does not beat {best}, {radius}.")
        row = self.story.row_of(min(here.number, worst.number)) + 1
        return self.say(title, text, row=row, **self._against_radius())

    def _against_radius(self) -> dict[str, str]:
        gap, radius = lengths(self.step.gap, self.step.best[-1].distance)
        k = self.task.k
        best = _("the best") if k == 1 else _("the farthest of the best {k}").format(k=k)
        return {"gap": gap, "radius": radius, "best": best}

    def shrink(self) -> Caption:
        step, k = self.step, self.task.k
        if len(step.best) < k:
            text = _("{node} is kept, which makes {found} of {k}. Until then nothing is pruned.")
            return self.say(_("Search · Keep"), text, found=len(step.best), k=k)
        text = ngettext(
            "{node} is the best so far. Anything nearer lies within a circle of radius {radius}.",
            "{node} joins the best {k}. Anything nearer lies within a circle of radius {radius}.",
            k,
        )
        return self.say(_("Search · Shrink"), text, k=k, radius=length(step.best[-1].distance))

    def back(self) -> Caption:
        text = _("That branch is done, so go back up to {node}, on level {level}.")
        return self.say(_("Search · Back up"), text, level=count(self.spot.depth + 1))

    def cross(self) -> Caption:
        step, title, size = self.step, _("Search · Cross"), points(self.other.node.size)
        if len(step.best) < self.task.k:
            text = _("Only {found} of {k} are found, so cross the line to {points}.")
            return self.say(title, text, found=len(step.best), k=self.task.k, points=size)
        if rounded(step.gap) == step.best[-1].rank:
            text = _("{border} is {gap} away, just like {best}. A lower row could tie, so cross.")
        else:
            text = _("{border} is {gap} away and {best} is {radius}, so cross it to {points}.")
        return self.say(title, text, border=self._border, points=size, **self._against_radius())

    def prune(self) -> Caption:
        text = _("{border} is {gap} away and {best} is {radius}, so skip {points}.")
        values = {"border": self._border, "points": points(self.other.node.size)}
        return self.say(_("Search · Prune"), text, **values, **self._against_radius())

    @property
    def _border(self) -> str:
        if self.story.settings.prune == "cell":
            return _("The far cell")
        return _("The line") if len(self.story.columns) <= 2 else _("The splitting plane")

    def batch(self) -> Caption:
        text = _("The search goes on: it has visited {visited} and skipped {skipped}.")
        visited, skipped = points(self.step.visited), count(self.step.skipped)
        return self.say(_("Search"), text, visited=visited, skipped=skipped)

    def found(self) -> Caption:
        step, best, size = self.step, self.step.best, self.step.tree.size
        if len(best) < self.task.k:
            text = _("k is {k}, but the tree has only {points}. The nearest is {node}, at {gap}.")
        else:
            text = ngettext(
                "The nearest is {node}, at {gap}.",
                "The {k} nearest lie within {radius}, and the first is {node}.",
                len(best),
            )
        values = {"gap": length(best[0].distance), "radius": length(best[-1].distance)}
        said = self.say(_("Search · Found"), text, k=self.task.k, points=points(size), **values)
        if step.visited == size:
            return self.then(said, _("Every point was visited, just as by brute force."))
        text = _("The search visited {visited} of {size} points, {share} of brute force.")
        share = percent(step.visited / size)
        return self.then(
            said, text.format(visited=count(step.visited), size=count(size), share=share)
        )

    # Inserting and deleting

    def walk(self) -> Caption:
        subject = subject_of(self.step)
        value, is_right = subject.item(self.spot.node.axis), self.other.slot % 2 == RIGHT
        if value == self.spot.node.cut:
            text = (
                _("{point} ties with {node} in {axis}, and its row is lower: go left."),
                _("{point} ties with {node} in {axis}, and its row is higher: go right."),
            )[is_right]
        else:
            text = (
                _("At {node}, the {axis} of {point} is {value}, below {cut}: go left."),
                _("At {node}, the {axis} of {point} is {value}, above {cut}: go right."),
            )[is_right]
        title = _("Insert · Descend") if self.task.name == "insert" else _("Delete · Descend")
        return self.say(title, text, point=self.story.place(subject), **self._compared(value))

    def attach(self) -> Caption:
        text = _("That place is free, so {node} becomes a leaf on level {level}.")
        return self._with_depth(self.say(_("Insert · Done"), text, level=self.spot.depth + 1))

    def target(self) -> Caption:
        if self.spot.node.size == 1:
            text = _("Here is {node}. It is a leaf, so nothing has to take its place.")
        elif self.spot.child(RIGHT):
            text = _("Here is {node}. The smallest {axis} in its right branch must take its place.")
        else:
            text = _(
                "{node} has no right branch, so the largest {axis} on its left must replace it."
            )
        return self.say(_("Delete · Found"), text)

    def seek(self) -> Caption:
        hole, node = self.step.hole, self.spot.node
        assert hole is not None
        if self.step.kind == "scan":
            look = _("Look through the {size} points from {node} down.")
        elif node.size == 1:
            look = _("Look at the leaf {node}.")
        elif node.axis == hole.node.axis:
            look = _("{node} splits by {axis} too, so only one of its sides can do better.")
        else:
            look = _("{node} splits by {axis}, so both of its sides must be searched.")
        text = (
            _("The largest {axis} so far is {value}."),
            _("The smallest {axis} so far is {value}."),
        )[hole.child(RIGHT) is not None].format(
            axis=self.story.columns[hole.node.axis],
            value=number(self.other.node.point[hole.node.axis], self.story.decimals),
        )
        return self.then(self.say(_("Delete · Seek"), look, size=count(node.size)), text)

    scan = seek

    def replace(self) -> Caption:
        if self.other.node.size == 1:
            text = _("{new} moves up to level {level}. Its old node is a leaf, and can simply go.")
        else:
            text = _("{new} moves up to level {level}. Now its old node needs a replacement.")
        new = self.story.name(self.other.node)
        return self.say(_("Delete · Replace"), text, new=new, level=self.spot.depth + 1)

    def detach(self) -> Caption:
        text = _("The leaf is removed, and {point} is gone.")
        gone = self.story.place(subject_of(self.step))
        return self._with_depth(self.say(_("Delete · Done"), text, point=gone))
