"""DBSCAN as the shell sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...data.features import Features, features_of
from ...data.sampling import within_limit
from ...data.table import Table
from ...engine.clusters.centers import MOST_CLUSTERS
from ...engine.clusters.story import PointsLook, PointsStory
from ...engine.run import Frame
from ...engine.story import Status
from ...engine.tables.plane import ShownPlane
from ...numerics.arrays import Floats, Integers
from ...numerics.distances import squared_distances
from ...numerics.memory import remember
from ...text.blocks import Block, Cell, ResultTable
from ...text.captions import Caption
from ...text.language import _, ngettext
from ...text.numbers import count
from ...text.questions import Question
from . import algorithm, captions
from .algorithm import NOISE, Batch, Cores, End, Grow, Start, Step
from .arithmetic import arithmetic
from .clusters import outcome_of
from .neighbors import index_of, reach_of
from .radius import k_distance_curve, suggested_radius
from .settings import Settings, most_rows

COLORS = 40  #: Clusters beyond this many share their colors.
#: A point's mark is one of these, or for a cluster's point `FIRST_COLOR` + 2 × color + is_core.
FREE, FREE_CORE, MARKED_NOISE, FIRST_COLOR = range(4)
_MOST_NUMBERED = 12
_NUMBERED_SHARE = 0.01  # Of the largest cluster's size.
_FEW_ROWS = 12


class Counts(NamedTuple):
    core: int
    border: int
    noise: int


class Density(PointsStory[Settings, Step]):
    settings_type = Settings
    look_type = PointsLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        whole = features_of(data, settings.columns, settings.standardize)
        width = len(whole.names)
        method = ngettext("DBSCAN on {count} column", "DBSCAN on {count} columns", width)
        method = method.format(count=count(width))
        self.features = within_limit(
            whole, settings.sample, settings.seed, most_rows(width), method
        )
        self._index = index_of(self.features)
        self.radius = settings.radius or suggested_radius(self._index, settings.min_points)
        self.outcome = outcome_of(self._index, self.radius, settings.min_points)

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        return {"min_points": 3} if data.rows <= _FEW_ROWS else {}

    def steps(self) -> Iterator[Step]:
        return algorithm.steps(self.outcome.last_waves)

    def status(self, step: Step) -> Status:
        return "done" if isinstance(step, End) else "running"

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        """In a long run the first cluster grows slowly, the next two faster, the rest at once."""
        if not (is_long and isinstance(step, Grow)) or step.wave == step.last:
            return True
        if step.cluster >= 3:
            return False
        parts = 2 if step.cluster else 4
        is_new_part = step.wave * parts // step.last > step.before * parts // step.last
        return is_new_part or (step.cluster == 0 and position <= 5)

    def prepare(self, frame: "DensityFrame") -> None:
        super().prepare(frame)
        self.curve()
        self.marks(frame.step)
        self.neighbors(self.circled(frame.look))
        self.result_table(frame.step)
        if not isinstance(frame.step, Start | Cores):
            self.number_places(self.planes(frame.look)[0])

    # What the picture shows

    def curve(self) -> Floats:
        return k_distance_curve(self._index, self.settings.min_points)

    def k_distances(self) -> Floats:
        return self._index.k_distances(self.settings.min_points)[self._index.places]

    def circled(self, look: PointsLook) -> int:
        """The point that the radius is drawn around: the clicked one, or else the first."""
        return self.features.point_of(look.row) or 0

    def distances_from(self, position: int) -> Floats:
        return _distances_from(self.features, position)

    @remember(last=2)
    def neighbors(self, position: int) -> Integers:
        """The point itself is one of them."""
        return np.flatnonzero(self.distances_from(position) <= reach_of(self.radius))

    @remember(last=3)
    def marks(self, step: Step) -> Integers:
        is_core = self.outcome.is_core.view(np.uint8)
        if isinstance(step, Start):
            return np.zeros_like(is_core)
        others = np.uint8(MARKED_NOISE) if isinstance(step, End) else is_core
        joined = self.outcome.joined(step)
        marks: Integers = self._cluster_marks() * joined + others * ~joined
        return marks

    @remember(last=1)
    def _cluster_marks(self) -> Integers:
        colors = (self.outcome.labels % COLORS).astype(np.uint8)
        return np.asarray(FIRST_COLOR + 2 * colors + self.outcome.is_core, dtype=np.uint8)

    @remember(last=8)
    def number_places(self, shown: ShownPlane) -> dict[int, Floats]:
        """For the largest clusters, where the number goes: over the topmost core point."""
        labels, heights = self.outcome.labels, shown.xy[:, 1]
        largest = np.argsort(-self.outcome.sizes, kind="stable")[:_MOST_NUMBERED].tolist()
        least = _NUMBERED_SHARE * self.outcome.sizes.max(initial=0)
        members = {
            cluster: np.flatnonzero((labels == cluster) & self.outcome.is_core)
            for cluster in largest
            if self.outcome.sizes[cluster] >= least
        }
        return {j: shown.xy[each[heights[each].argmax()]] for j, each in members.items()}

    @remember(last=3)
    def counts(self, step: Step) -> Counts:
        """Of the points that are known at `step` to be of each kind."""
        sizes, cores = self.outcome.sizes_at(step)
        core = 0 if isinstance(step, Start) else int(self.outcome.cores.sum())
        noise = len(self.features.rows) - int(sizes.sum()) if isinstance(step, End) else 0
        return Counts(core, int(sizes.sum() - cores.sum()), noise)

    def labels(self, step: Step) -> Integers:
        return np.where(self.outcome.joined(step), self.outcome.labels, NOISE)

    def clusters(self, step: Step) -> tuple[Integers, int] | None:
        begun = len(self.outcome.sizes_at(step)[0])
        return (self.labels(step), begun) if 0 < begun <= MOST_CLUSTERS else None

    # The words

    def caption(self, step: Step) -> Caption:
        return captions.caption(self, step)

    def next_action(self, step: Step) -> str:
        if isinstance(step, Start):
            return _("Step: find core points")
        if isinstance(step, Grow) and step.wave < step.last:
            return _("Step: grow cluster {number}").format(number=step.cluster + 1)
        begun = step.cluster + 1 if isinstance(step, Grow | Batch) else 0
        if begun == len(self.outcome.sizes):
            return _("Step: mark the noise")
        return _("Step: next cluster") if begun else _("Step: start a cluster")

    def stride_action(self, step: Step, key: Step) -> str:
        return self.next_action(step)

    def question(self, frame: "DensityFrame") -> Question | None:
        shown = self.planes(frame.look)[0]
        return captions.question(self, shown, frame.step, frame.following, self.circled(frame.look))

    def headline(self, step: Step) -> str:
        if isinstance(step, Start | Cores):
            return ""
        begun = len(self.outcome.sizes_at(step)[0])
        if not isinstance(step, End):
            return ngettext("{count} cluster", "{count} clusters", begun).format(count=count(begun))
        text = ngettext("{count} cluster, {noise} noise", "{count} clusters, {noise} noise", begun)
        return text.format(count=count(begun), noise=count(self.counts(step).noise))

    def arithmetic(self, frame: "DensityFrame") -> Sequence[Block]:
        return arithmetic(self, frame.step, self.circled(frame.look), frame.look.decimals)

    # The results

    def settings_at(self, step: Step) -> Settings:
        return replace(self.settings, radius=self.radius)

    def result(self, step: Step) -> dict[str, Any]:
        per_row, outcome = self.features.per_row, self.outcome
        if isinstance(step, Start):
            return dict.fromkeys(("labels", "core", "sizes"))
        labels = outcome.labels
        if not isinstance(step, End):
            labels = np.where(outcome.joined(step), labels.astype(object), np.array(None))
        sizes = outcome.sizes_at(step)[0]
        return {"labels": per_row(labels), "core": per_row(outcome.is_core), "sizes": sizes}

    @remember(last=3)
    def result_table(self, step: Step) -> ResultTable:
        sizes, cores = (each.tolist() for each in self.outcome.sizes_at(step))
        rows: list[list[Cell]] = [
            [j + 1, size, core, size - core]
            for j, (size, core) in enumerate(zip(sizes, cores, strict=True))
        ]
        return ResultTable(_("Clusters"), [_("cluster"), _("points"), _("core"), _("border")], rows)

    def row_results(self, step: Step) -> dict[str, Any]:
        if isinstance(step, Start):
            return {}
        joined, outcome = self.outcome.joined(step), self.outcome
        free = _("noise") if isinstance(step, End) else None
        names = np.array([free, _("border"), _("core"), _("core")], dtype=object)
        clusters = np.where(joined, (outcome.labels + 1).astype(object), np.array(None))
        columns = {_("cluster"): clusters, _("kind"): names[joined + 2 * outcome.is_core]}
        return {name: self.features.per_row(values) for name, values in columns.items()}


@remember(last=2)
def _distances_from(features: Features, position: int) -> Floats:
    return np.asarray(
        np.sqrt(squared_distances(features.points, features.points[position, None])[0])
    )


DensityFrame = Frame[Density, Step, PointsLook]
