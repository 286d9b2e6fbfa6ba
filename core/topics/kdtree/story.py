"""The kd-tree as the shell sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...data.features import Features, features_of
from ...data.table import Table, listed
from ...engine.run import Frame
from ...engine.story import Status
from ...engine.tables.plane import ShownPlane, shown_plane
from ...engine.tables.story import TableStory
from ...numerics.arrays import Integers, Mask
from ...numerics.memory import remember
from ...text.blocks import Block, Cell, ResultTable
from ...text.captions import Caption, Note
from ...text.errors import InputError
from ...text.language import _, ngettext
from ...text.numbers import count, decimals_among, point
from ...text.questions import Question
from . import algorithm, captions, editing, questions
from . import arithmetic as kdtree_arithmetic
from . import steps as kdtree_steps
from .actions import Action, Delete, Find, Insert, Rebuild
from .algorithm import Node, Tree
from .cells import ALL_DRAWN, Picture, picture
from .listing import Listing, listing
from .query import check_point
from .settings import KDTreeLook, Settings
from .splitting import Rule
from .steps import Step, Task, paced

MOST_INSERTED = 10_000
_TEXTBOOK_ROWS = 2000  # In a larger table, the line alone lets too many cells through.
_TABLE_ROWS = 1000


class KDTree(TableStory[Settings, Step]):
    settings_type = Settings
    look_type = KDTreeLook
    actions = (Insert, Delete, Rebuild, Find)

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        names, query = data.names("feature"), settings.query
        usual = names if query is not None and len(query) == len(names) else names[:2]
        self.features = features_of(data, usual if settings.columns is None else settings.columns)
        if query is not None:
            check_point(query, self.features)
        if settings.build == "inserts" and len(self.features.rows) > MOST_INSERTED:
            text = _("Building row by row takes at most {most} rows; build by medians instead.")
            raise InputError(text.format(most=count(MOST_INSERTED)))
        self.tree = _tree_of(self.features, settings.build, settings.rule)

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        return {"prune": "cell"} if data.rows > _TEXTBOOK_ROWS else {}

    def steps(self) -> Iterator[Step]:
        query, k, tree = self.settings.query, self.settings.k, self.tree
        if self.settings.build == "inserts":
            build = kdtree_steps.growing(Task("build", replace(tree, root=None), tree, query, k))
        else:
            build = kdtree_steps.building(Task("build", tree, tree, query, k))
        return paced(build, self._searching(tree, query, k) if query else ())

    def steps_after(self, step: Step, action: Action) -> Iterator[Step]:
        """A task that is under way counts as finished."""
        last = step.task
        match action:
            case Insert(at):
                check_point(at, self.features)
                return paced(kdtree_steps.inserting(last, at))
            case Delete(row):
                if (index := self.index_of(row, last.after)) is None:
                    raise InputError(_("Row {row} is not in the tree.").format(row=row + 1))
                if last.after.size == 1:
                    raise InputError(_("The last point cannot be deleted."))
                return paced(kdtree_steps.deleting(last, index))
            case Find(query, k):
                check_point(query, self.features)
                return paced(self._searching(last.after, query, k))
        tree = editing.rebuild(last.after, self.settings.rule)
        return paced(kdtree_steps.building(Task("build", tree, tree, last.query, last.k)))

    def _searching(self, tree: Tree, query: tuple[float, ...], k: int) -> Iterator[Step]:
        return kdtree_steps.searching(tree, query, k, self.settings.prune == "cell")

    def status(self, step: Step) -> Status:
        return "running" if step.coming else "done"

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        return step.is_key

    def prepare(self, frame: "KDTreeFrame") -> None:
        self.picture(frame)

    # Points and their names

    def row_of(self, index: int) -> int:
        """A point's row in the table. Inserted points go on after the last."""
        extra = index - len(self.features.rows)
        return int(self.features.rows[index]) if extra < 0 else self.features.table.rows + extra

    def index_of(self, row: int | None, tree: Tree) -> int | None:
        if row is not None and row >= self.data.rows:
            index: int | None = row - self.features.left_out
        else:
            index = self.features.point_of(row)
        return index if index is not None and tree.has(index) else None

    @cached_property
    def decimals(self) -> int:
        crowding = len(str(len(self.features.rows))) // 4  # Neighbors need more digits to differ.
        return decimals_among(np.ptp(self.tree.box, axis=0)) + crowding

    def place(self, values: Any) -> str:
        return point(values, self.decimals, most=4)

    def name(self, node: Node) -> str:
        """Its coordinates, or its row where those are too many."""
        if len(node.point) <= 3:
            return self.place(node.point)
        return _("row {row}").format(row=count(self.row_of(node.index) + 1))

    # What the picture shows

    def shown(self, look: KDTreeLook) -> ShownPlane:
        """Always two columns, since a cell is a box only along the axes."""
        x, y = (name if name in self.columns else None for name in (look.x_axis, look.y_axis))
        return shown_plane(self.features, x if x or y else self.columns[0], y)

    def picture(self, frame: "KDTreeFrame") -> Picture:
        look = frame.look
        selected = self.index_of(look.row, frame.step.tree)
        return self._picture(frame.step, self.shown(look), look.zoom, selected)

    @remember(last=4)
    def _picture(self, step: Step, shown: ShownPlane, zoom: Any, selected: int | None) -> Picture:
        return picture(step, shown, zoom, selected)

    # The words

    def caption(self, step: Step) -> Caption:
        return captions.caption(self, step)

    def next_action(self, step: Step) -> str:
        return captions.next_action(step)

    def stride_action(self, step: Step, key: Step) -> str:
        return captions.STRIDES.get(key.kind, "")

    def arithmetic(self, frame: "KDTreeFrame") -> Sequence[Block]:
        return kdtree_arithmetic.arithmetic(self, frame.step, frame.look)

    def question(self, frame: "KDTreeFrame") -> Question | None:
        return questions.question(frame)

    def headline(self, step: Step) -> str:
        if step.task.name == "search":
            text = _("visited {visited} of {size}")
            return text.format(visited=count(step.visited), size=count(step.tree.size))
        return self.depth_text(step)

    def depth_text(self, step: Step) -> str:
        levels = step.tree.levels if step.built is None else step.built.bit_length()
        if step.built and step.location and any(map(step.shows, step.location.children())):
            levels += 1
        text = ngettext("{count} level deep", "{count} levels deep", levels)
        return text.format(count=count(levels)) if levels else ""

    def notes(self, look: KDTreeLook) -> Sequence[Note]:
        notes, names = [], self.features.table.names("feature")
        axes = self.shown(look).columns
        shown = [self.columns[axis] for axis in axes]
        if hidden := [name for name in self.columns if name not in shown]:
            text = _(
                "The picture leaves out {hidden}. Splits there draw no line, so cells overlap, "
                "and points are farther than they look."
            )
            offer = _("Use only these two") if len(shown) == 2 else ""
            query = self.settings.query and [self.settings.query[axis] for axis in axes]
            changes = {"columns": shown, "query": query}
            notes.append(Note(text.format(hidden=listed(hidden, 3)), offer, changes))
        elif self.settings.columns is None and len(names) > len(shown):
            text = _("The tree uses the first two of {count} columns.").format(count=len(names))
            notes.append(Note(text, _("Use all"), {"columns": names}))
        if self.tree.size > ALL_DRAWN:
            notes.append(Note(_("Only the first levels of lines are drawn. Zoom in for more.")))
        return notes

    # The results

    def settings_at(self, step: Step) -> Settings:
        if (step.task.query, step.task.k) == (self.settings.query, self.settings.k):
            return self.settings
        return self.settings.changed(query=step.task.query, k=step.task.k)

    def result(self, step: Step) -> dict[str, Any]:
        nodes, is_in = _nodes_at(step)
        # A child that is missing, or not in the tree yet, has the position None.
        positions = np.append(np.where(is_in, is_in.cumsum() - 1, None), None)  # type: ignore[call-overload]
        fields = (self._rows(nodes, step), nodes.axes, *positions[nodes.children])
        entries = zip(*(each[is_in].tolist() for each in fields), strict=True)
        flat = [{"row": r, "axis": a, "left": x, "right": y} for r, a, x, y in entries]
        return {
            "nodes": flat or None,
            "levels": int(nodes.depths[is_in].max()) + 1 if flat else None,
            "inserted": step.tree.added,
            "neighbors": [self.row_of(each.number) for each in step.best] or None,
            "distances": [each.distance for each in step.best] or None,
            "visited": step.visited if step.task.name == "search" else None,
        }

    def _rows(self, nodes: Listing, step: Step) -> Integers:
        inserted = np.arange(len(step.tree.added)) + self.data.rows
        rows: Integers = np.append(self.features.rows, inserted)[nodes.indices]
        return rows

    def neighbor_table(self, step: Step) -> ResultTable:
        rows: list[list[Cell]] = [
            [self.row_of(index) + 1, gap, *step.tree.point(index).tolist()]
            for _rank, index, gap in step.best
        ]
        return ResultTable(_("Nearest"), [_("row"), _("distance"), *self.columns], rows)

    def result_table(self, step: Step) -> ResultTable:
        if step.best:
            return self.neighbor_table(step)
        rows: list[list[Cell]] = []
        for location, _at in zip(step.tree.breadth_first(), range(_TABLE_ROWS), strict=False):
            if step.shows(location):
                axis = self.columns[location.node.axis] if location.node.size > 1 else None
                row = self.row_of(location.node.index) + 1
                rows.append([row, location.depth + 1, axis, *location.node.point.tolist()])
        return ResultTable(_("Nodes"), [_("row"), _("level"), _("splits"), *self.columns], rows)

    def row_results(self, step: Step) -> dict[str, Any]:
        nodes, is_in = _nodes_at(step)
        levels, ranks = np.full((2, self.data.rows + len(step.tree.added)), None)
        levels[self._rows(nodes, step)[is_in]] = (nodes.depths[is_in] + 1).tolist()
        ranks[[self.row_of(each.number) for each in step.best]] = range(1, len(step.best) + 1)
        found = {_("level"): levels} | ({_("neighbor"): ranks} if step.best else {})
        return {name: values[: self.data.rows].tolist() for name, values in found.items()}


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


@remember(last=2)
def _tree_of(features: Features, build: str, rule: Rule) -> Tree:
    if build == "inserts":
        return algorithm.build_by_inserting(features.points, len(features.points))
    return algorithm.build(features.points, rule)


KDTreeFrame = Frame[KDTree, Step, KDTreeLook]
