"""Hierarchical clustering as the shell sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...data.features import features_of
from ...data.sampling import within_limit
from ...data.table import Table
from ...engine.clusters.centers import MOST_CLUSTERS
from ...engine.clusters.story import PointsStory
from ...engine.run import Frame
from ...engine.scene import END, Scene
from ...engine.story import Status
from ...numerics.arrays import LARGEST, Integers
from ...numerics.memory import remember
from ...text.blocks import WORKED_ROWS, Block, Cell, ResultTable
from ...text.captions import Caption
from ...text.errors import InputError
from ...text.language import _
from ...text.numbers import count, significant
from ...text.questions import Question
from . import algorithm, captions
from .algorithm import Step
from .arithmetic import arithmetic, rule
from .clusters_shown import MOST_OUTLINED, NAMED_ROWS, TreePicture, picture_of
from .settings import LIMITS, MATRIX_ROWS, HierarchyLook, Settings
from .tree import Tree

_LISTED_MERGES = 20
_QUICK_TREE = 5e7  # In operations. A larger tree would hold up the first picture.


class Hierarchy(PointsStory[Settings, Step]):
    settings_type = Settings
    look_type = HierarchyLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        method, limit = LIMITS[settings.linkage]
        whole = features_of(data, settings.columns, settings.standardize)
        self.features = within_limit(whole, settings.sample, settings.seed, limit, method)
        self.rows = len(self.features.rows)
        if (settings.k or 1) > self.rows:
            text = _("k is {k}, but the number of rows is only {rows}; choose a smaller k.")
            raise InputError(text.format(k=settings.k, rows=self.rows))
        self._is_slow = (
            self.rows > NAMED_ROWS and self.rows**2 * (len(self.columns) + 4) > _QUICK_TREE
        )
        if not self._is_slow or (settings.k is None and settings.cut is not None):
            self._cut()  # It may be refused.

    def is_bare(self, step: Step) -> bool:
        """The start of large data is shown without its tree and cut, which take a while to find."""
        return self._is_slow and not step.merged

    @property
    def picture(self) -> TreePicture:
        return self._picture()

    @property
    def tree(self) -> Tree:
        return self._picture().tree

    @property
    def k(self) -> int:
        return self._cut()[0]

    @property
    def cut(self) -> float:
        return self._cut()[1]

    @remember(last=1)
    def _picture(self) -> TreePicture:
        return picture_of(self.features, self.settings.linkage)

    @remember(last=1)
    def _cut(self) -> tuple[int, float]:
        """How many clusters the cut leaves, and its height."""
        k, cut = self.settings.k, self.settings.cut
        if k is None and cut is not None:
            if (k := self.tree.clusters_at(cut)) > MOST_CLUSTERS:
                text = _("A cut at {cut} leaves {k} clusters, and the limit is {most}.")
                raise InputError(text.format(cut=significant(cut), k=count(k), most=MOST_CLUSTERS))
            return k, cut
        k = k or self.tree.widest_gap(MOST_CLUSTERS)
        if cut is not None and self.tree.clusters_at(cut) == k:
            return k, cut
        low, high = self.tree.gap(k)
        short = float(f"{(low + high) / 2:.3g}")
        return k, short if low < short < high else (low + high) / 2

    def cut_at(self, height: float, scene: Scene, step: Step) -> Scene:
        """`scene` with its cut dragged to `height`. The tree grows whole if it is not that high."""
        lowest = self.tree.gap(min(MOST_CLUSTERS, self.rows))[0]
        height = max(height, lowest)
        k = self.tree.clusters_at(height)
        scene = scene.with_settings(k=k, cut=height)
        return scene if step.merged >= self.rows - k else scene.at(END)

    def steps(self) -> Iterator[Step]:
        return algorithm.steps(self.rows)

    def status(self, step: Step) -> Status:
        return "done" if step.merged == self.rows - 1 else "running"

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        return True

    def prepare(self, frame: "HierarchyFrame") -> None:
        super().prepare(frame)
        if self.is_bare(frame.step):
            return
        picture, merged, pair = self.picture, frame.step.merged, self.pair(frame)
        picture.colors(merged, self.k)
        for shown in self.planes(frame.look):
            for node in [*self.outlined(frame.step), *self.numbered(frame.step), *(pair or ())]:
                picture.outline(shown, node)
        if pair is not None and self.settings.linkage in ("single", "complete"):
            picture.deciding_pair(*pair)
        if self.rows <= MATRIX_ROWS:
            picture.matrix(self.tabled(frame.step))

    # What the picture shows

    def _counted(self, step: Step) -> int:
        """How many merges make the clusters at `step`: those done, as far as the cut."""
        return min(step.merged, self.rows - self.k)

    def clusters(self, step: Step) -> tuple[Integers, int] | None:
        if not step.merged or (left := self.rows - self._counted(step)) > MOST_CLUSTERS:
            return None
        return self.labels(step), left

    def labels(self, step: Step) -> Integers:
        return np.asarray(self.tree.numbers[self.tree.owners(self._counted(step))])

    def outlined(self, step: Step) -> list[int]:
        """The clusters that the points are colored by, if they are few."""
        nodes = self.tree.clusters(self._counted(step))
        if self._counted(step) < self.rows - self.k:
            nodes = nodes[nodes >= self.rows]
        return nodes.tolist() if len(nodes) <= MOST_OUTLINED else []

    def numbered(self, step: Step) -> list[int]:
        """The clusters that show their numbers, once they are few, where points have no names."""
        nodes = self.tree.clusters(self._counted(step))
        is_few = len(nodes) <= min(max(self.k, algorithm.ONE_BY_ONE + 1), MOST_OUTLINED)
        return nodes.tolist() if is_few and not self.picture.point_names else []

    def has_matrix(self, look: HierarchyLook) -> bool:
        return look.distances and self.rows <= MATRIX_ROWS

    def tabled(self, step: Step) -> int:
        """How many merges make the distance matrix: those done, but at the end those of the cut."""
        return step.merged if self.status(step) == "running" else self._counted(step)

    def pair(self, frame: "HierarchyFrame") -> tuple[int, int] | None:
        """The two nodes whose distance is shown: a clicked pair, or the clicked point's next merge,
        or else the merge that has just happened."""
        tree, merged = self.tree, frame.step.merged
        if frame.look.pair is not None:
            a, b = map(int, frame.look.pair)
            exist = min(a, b) >= 0 and max(a, b) < tree.rows + merged and tree.are_apart(a, b)
            if exist and (tree.ends[a] == tree.ends[b] or tree.rows <= WORKED_ROWS):
                return a, b
        position = self.features.point_of(frame.look.row)
        if position is not None and tree.rows > 1:
            merge = min(tree.ends[tree.owners(self._counted(frame.step))[position]], tree.rows - 2)
        elif merged - frame.step.before == 1:
            merge = merged - 1
        else:
            return None
        left, right = tree.children[merge].tolist()
        return left, right

    # The words

    def caption(self, step: Step) -> Caption:
        if not step.merged:
            return captions.start_caption(self.rows)
        return captions.caption(self.picture, step, self.k, self.cut)

    def next_action(self, step: Step) -> str:
        following = next(each for each in self.steps() if each.merged > step.merged)
        if (merges := following.merged - step.merged) > 1:
            return _("Step: {count} merges").format(count=count(merges))
        return _("Step: merge the nearest")

    def question(self, frame: "HierarchyFrame") -> Question | None:
        if self.has_matrix(frame.look):
            return captions.question_beside_matrix(self.picture, frame.step)
        shown = self.planes(frame.look)[0]
        return captions.question(self.picture, shown, frame.step, frame.following)

    def headline(self, step: Step) -> str:
        if not step.merged:
            return ""
        return _("height {height}").format(height=significant(self.tree.heights[step.merged - 1]))

    def arithmetic(self, frame: "HierarchyFrame") -> Sequence[Block]:
        if self.is_bare(frame.step):
            return rule(self.features, self.settings.linkage)
        merged, tabled = frame.step.merged, self.tabled(frame.step)
        return arithmetic(self.picture, merged, tabled, self.pair(frame), frame.look.decimals)

    # The results

    def settings_at(self, step: Step) -> Settings:
        if self.is_bare(step):
            return self.settings
        return replace(self.settings, k=self.k, cut=self.cut if self.cut <= LARGEST else None)

    def result(self, step: Step) -> dict[str, Any]:
        tree, nodes = self.tree, self.tree.children[: step.merged]
        rows, total = self.features.rows, self.features.table.rows
        numbered = np.where(
            nodes < tree.rows, rows[nodes.clip(max=tree.rows - 1)], nodes - tree.rows + total
        )
        return {
            "heights": tree.heights[: step.merged],
            "merges": numbered,
            "labels": self.features.per_row(self.labels(step)),
            "sizes": np.bincount(self.labels(step)),
        }

    def result_table(self, step: Step) -> ResultTable:
        tree, name = self.tree, self.picture.name
        rows: list[list[Cell]] = []
        for m in range(max(step.merged - _LISTED_MERGES, 0), step.merged):
            height, size = float(tree.heights[m]), int(tree.sizes[tree.rows + m])
            rows.append([m + 1, *map(name, tree.children[m]), height, size])
        title = _("Merges") if len(rows) == step.merged else _("The latest merges")
        return ResultTable(title, [_("merge"), _("of"), _("and"), _("height"), _("points")], rows)

    def row_results(self, step: Step) -> dict[str, Any]:
        return {_("cluster"): self.features.per_row(self.labels(step) + 1)}


HierarchyFrame = Frame[Hierarchy, Step, HierarchyLook]
