"""The kd-tree of a table: its tasks, and the rows and names of its points."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...data import Features, Table, features_of
from ...engine import Frame, Status
from ...engine.tables import ShownPlane, TableStory, shown_plane
from ...engine.tables.names import point_name
from ...numerics import Integers, remember
from ...text import Cell, InputError, ResultTable, _, count, counted, decimals_among, point
from ...text.language import pgettext
from . import algorithm, editing
from .actions import Action, Delete, Find, Insert, Rebuild
from .cells import TreeDrawing, drawing
from .query import check_point, in_numbers
from .settings import KDTreeLook, Settings
from .splitting import Rule
from .steps import Step, Task, building, changing, growing, paced, searching
from .tree import Tree

MOST_INSERTED = 10_000
_MOST_BY_PLACE = 10
_TEXTBOOK_ROWS = 2000  # In a larger table, pruning by the line skips too few cells.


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
            self.settings = replace(settings, query=(query := in_numbers(query, self.features)))
            check_point(query, self.features)
        if settings.build == "inserts" and len(self.features.rows) > MOST_INSERTED:
            text = _("Building by inserting takes at most {most} points; build by medians.")
            raise InputError(text.format(most=count(MOST_INSERTED)))
        self.tree = _tree_of(self.features, settings.build, settings.rule)

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        return {"prune": "cell"} if data.rows > _TEXTBOOK_ROWS else {}

    def steps(self) -> Iterator[Step]:
        query, k, tree = self.settings.query, self.settings.k, self.tree
        if self.settings.build == "inserts":
            build = growing(Task("build", replace(tree, root=None), tree, query, k))
        else:
            build = building(Task("build", tree, tree, query, k))
        return paced(build, searching(tree, query, k, self.settings.by_cell) if query else ())

    def steps_after(self, step: Step, action: Action) -> Iterator[Step]:
        """A task that is under way counts as finished."""
        last, tree = step.task, step.task.after
        match action:
            case Insert(at):
                check_point(at, self.features)
                return paced(changing(last, "insert", tree.next_index, editing.insert(tree, at)))
            case Delete(row):
                if (index := self.index_of(row, tree)) is None:
                    raise InputError(_("Row {row} is not in the tree.").format(row=row + 1))
                if tree.size == 1:
                    raise InputError(_("The last point cannot be deleted."))
                return paced(changing(last, "delete", index, editing.delete(tree, index)))
            case Find(query, k):
                check_point(query, self.features)
                return paced(searching(tree, query, k, self.settings.by_cell))
        tree = editing.rebuild(tree, self.settings.rule)
        return paced(building(Task("build", tree, tree, last.query, last.k)))

    def status(self, step: Step) -> Status:
        return "running" if step.coming else "done"

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        return step.is_key

    # Points and their names

    def row_of(self, index: int) -> int:
        """A point's row in the table. Inserted points go on after the last."""
        extra = index - len(self.features.rows)
        return int(self.features.rows[index]) if extra < 0 else self.features.table.rows + extra

    def rows_of(self, indices: Integers) -> Integers:
        """The same for rising `indices`."""
        rows = self.features.rows
        if len(indices) == len(rows) == indices[-1] + 1:
            return rows
        inserted = np.arange(indices[-1] + 1 - len(rows)) + self.data.rows
        return np.asarray(np.append(rows, inserted)[indices])

    def index_of(self, row: int | None, tree: Tree) -> int | None:
        if row is not None and row >= self.data.rows:
            index: int | None = row - self.features.left_out
        else:
            index = self.features.point_of(row)
        return index if index is not None and tree.has(index) else None

    @cached_property
    def decimals(self) -> int:
        extra = len(str(len(self.features.rows))) // 4  # Neighbors need more digits to differ.
        return decimals_among(np.ptp(self.tree.box, axis=0)) + extra

    def place(self, values: Any) -> str:
        return point(values, self.decimals, most=4)

    @cached_property
    def has_names(self) -> bool:
        return bool(self.data.names("id"))

    @cached_property
    def goes_by_places(self) -> bool:
        """Whether the points are so few that their coordinates serve as their names."""
        size, dimension = self.features.points.shape
        return not self.has_names and size <= _MOST_BY_PLACE and dimension <= 3

    def label(self, tree: Tree, index: int) -> str:
        """What a table calls a point. Among named points, an inserted one has only its place."""
        if index < len(self.features.rows):
            return self.features.name_of(index)
        return self.place(tree.point(index)) if self.has_names else str(self.row_of(index) + 1)

    def name(self, tree: Tree, index: int) -> str:
        """What a sentence calls a point: its name, its coordinates, or else its number."""
        if self.has_names and index < len(self.features.rows):
            return point_name(self.features, index)
        if self.has_names or self.goes_by_places:
            return self.place(tree.point(index))
        return pgettext("a name that fits any grammatical case", "point {number}").format(
            number=self.label(tree, index)
        )

    def name_and_place(self, tree: Tree, index: int) -> str:
        place = self.place(tree.point(index))
        if index >= len(self.features.rows):
            return place
        return _("{name} at {place}").format(name=point_name(self.features, index), place=place)

    def shown(self, look: KDTreeLook) -> ShownPlane:
        """Always two columns, since a cell is a box only along the axes."""
        x, y = (name if name in self.columns else None for name in (look.x_axis, look.y_axis))
        return shown_plane(self.features, x if x or y else self.columns[0], y)

    def drawing(self, frame: "KDTreeFrame") -> TreeDrawing:
        return self._drawing(frame.step, self.shown(frame.look), frame.look.zoom, frame.look.row)

    @remember(last=4)
    def _drawing(self, step: Step, shown: ShownPlane, zoom: Any, row: int | None) -> TreeDrawing:
        return drawing(step, shown, zoom, self.index_of(row, step.tree))

    def levels_at(self, step: Step) -> int:
        """Those that have been built."""
        levels = step.tree.levels if step.built is None else step.built.bit_length()
        if step.built and step.location and any(map(step.shows, step.location.children())):
            levels += 1
        return levels

    def depth_text(self, step: Step) -> str:
        levels = self.levels_at(step)
        return counted("{count} level deep", "{count} levels deep", levels) if levels else ""

    def settings_at(self, step: Step) -> Settings:
        return replace(
            self.settings, query=step.task.query, k=step.task.k, columns=self.features.names
        )

    def neighbor_table(self, step: Step) -> ResultTable:
        rows: list[list[Cell]] = [
            [self.label(step.tree, index), gap, *step.tree.point(index).tolist()]
            for _rank, index, gap in step.best
        ]
        return ResultTable(_("Nearest points"), [_("point"), _("distance"), *self.columns], rows)


@remember(last=2)
def _tree_of(features: Features, build: str, rule: Rule) -> Tree:
    if build == "inserts":
        return algorithm.build_by_inserting(features.points, len(features.points))
    return algorithm.build(features.points, rule)


KDTreeFrame = Frame[KDTree, Step, KDTreeLook]
