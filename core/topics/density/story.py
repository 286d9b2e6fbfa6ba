"""DBSCAN on given data, with given settings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...data import Features, Table
from ...data.sampling import within_limit
from ...engine import Frame, Status, marks
from ...engine.clusters import MOST_CLUSTERS, PointsLook
from ...engine.clusters.distances import DistanceStory, distances_between
from ...engine.tables import ShownPlane
from ...numerics import Floats, Integers, remember
from ...text import counted
from .algorithm import NOISE
from .neighbors import index_of, reach_of
from .outcome import outcome_of
from .radius import k_distance_curve, suggested_radius
from .settings import Settings, most_rows
from .steps import End, Grow, Start, Step, steps

COLORS = 40  #: Clusters beyond this many share their colors.
#: A point's code is one of these, or for a cluster's point `FIRST_COLOR` + 2 × color + is_core.
FREE, FREE_CORE, MARKED_NOISE, FIRST_COLOR = range(4)
_MOST_NUMBERED = 12
_NUMBERED_SHARE = 0.01  # Of the largest cluster's size.
_FEW_ROWS = 12


class Counts(NamedTuple):
    core: int
    border: int
    noise: int


class Density(DistanceStory[Settings, Step]):
    settings_type = Settings
    look_type = PointsLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        width = len(self.features.names)
        method = counted("DBSCAN on {count} column", "DBSCAN on {count} columns", width)
        limit = most_rows(width)
        self.features = within_limit(self.features, settings.sample, settings.seed, limit, method)
        self._index = index_of(self.features)
        self.radius = settings.radius or suggested_radius(self.features, settings.min_points)
        self.outcome = outcome_of(self._index, self.radius, settings.min_points)

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        return {"min_points": 3} if data.rows <= _FEW_ROWS else {}

    def steps(self) -> Iterator[Step]:
        return steps(self.outcome.last_waves)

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

    def curve(self) -> Floats:
        return k_distance_curve(self._index, self.settings.min_points)

    def k_distances(self) -> Floats:
        return self._index.k_distances(self.settings.min_points)[self._index.places]

    def circled(self, frame: "DensityFrame") -> int:
        """The point whose neighbors are shown: the clicked one, or else the first.

        Beside the arithmetic, it is a point that has just joined the growing cluster.
        """
        if (clicked := self.features.point_of(frame.look.row)) is not None:
            return clicked
        if isinstance(frame.step, Grow) and frame.look.is_explained:
            return int(self.outcome.newest(frame.step)[0])
        return 0

    def distances_from(self, position: int) -> Floats:
        return _distances_from(self.features, position)

    @remember(last=2)
    def neighbors(self, position: int) -> Integers:
        """The point itself is one of them."""
        return np.flatnonzero(self.distances_from(position) <= reach_of(self.radius))

    @remember(last=3)
    def codes(self, step: Step) -> Integers:
        """(n,) The position of each point's marker in the picture."""
        is_core = self.outcome.is_core.view(np.uint8)
        if isinstance(step, Start):
            return np.zeros_like(is_core)
        others = np.uint8(MARKED_NOISE) if isinstance(step, End) else is_core
        joined = self.outcome.joined(step)
        codes: Integers = self._cluster_codes() * joined + others * ~joined
        return codes

    @remember(last=1)
    def _cluster_codes(self) -> Integers:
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

    def clusters(self, step: Step) -> tuple[Integers, int] | None:
        begun = self.outcome.begun(step)
        if not 0 < begun <= MOST_CLUSTERS:
            return None
        return np.where(self.outcome.joined(step), self.outcome.labels, NOISE), begun

    def cluster_count(self, step: Step) -> int:
        return self.outcome.begun(step)

    def cluster_marker(self, cluster: int) -> marks.Marker:
        """The shapes tell core points from border points."""
        return marks.Marker(cluster)

    def settings_at(self, step: Step) -> Settings:
        return replace(self.settings, radius=self.radius)


@remember(last=2)
def _distances_from(features: Features, position: int) -> Floats:
    return np.asarray(distances_between(features, [position], np.arange(len(features.rows)))[0])


DensityFrame = Frame[Density, Step, PointsLook]
