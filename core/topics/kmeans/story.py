"""The numbers of this topic on given data, with given settings."""

from collections.abc import Iterator
from typing import Any

from ...data import Table, features_of
from ...engine import Frame, Status
from ...engine.clusters import PointsStory, k_to_suit
from ...numerics import Floats, Integers, Mask, remember
from ...text import _
from . import algorithm, edits
from .edits import Action, AddCentroid, ByHand, MoveCentroid, RemoveCentroid
from .settings import KMeansLook, Settings
from .space import space_of
from .starts import chances_after
from .steps import Assign, Start, Step, labels_at, status


class KMeans(PointsStory[Settings, Step]):
    settings_type = Settings
    look_type = KMeansLook
    actions = (MoveCentroid, AddCentroid, RemoveCentroid)

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        features = features_of(data, settings.columns, settings.standardize)
        self.space = space_of(features, settings.metric)
        self.features = self.space.features
        edits.check_k(self.space, settings.k)

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        return k_to_suit(data, Settings.k)

    def steps(self) -> Iterator[Step]:
        return algorithm.steps(self.space, self.settings)

    def steps_after(self, step: Step, action: Action) -> Iterator[Step]:
        return edits.steps_after(self.space, self.settings, step, action)

    def centers(self, step: Step) -> Floats:
        return step.centroids

    def status(self, step: Step) -> Status:
        return status(step)

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        if isinstance(step, Start):
            return True
        picks = self.settings.k - 1 if self.settings.picks_are_steps else 0
        return super().is_key(step, max(position - picks, 0), is_long)

    def labels(self, frame: "KMeansFrame") -> Integers | None:
        """Each point's cluster. A start has none, but shows what is coming while it is dragged."""
        if isinstance(frame.step, Start) and not frame.live:
            return None
        return self._labels(frame.step)

    @remember(last=3)
    def _labels(self, step: Step) -> Integers:
        return labels_at(self.space, step)

    def just_changed(self, frame: "KMeansFrame") -> Mask | None:
        step = frame.step
        if not isinstance(step, Assign) or not step.changed:
            return None
        before = frame.run.steps[frame.index - 1]
        return None if isinstance(before, Start) else self._changed(before, step)

    @remember(last=2)
    def _changed(self, before: Step, step: Assign) -> Mask:
        action = step.action if isinstance(step, ByHand) else None
        return edits.changed_points(self._labels(before), self._labels(step), action)

    @remember(last=2)
    def chances(self, step: Step) -> Floats | None:
        """While k-means++ is picking, each point's chance of being next."""
        if not isinstance(step, Start) or step.is_complete:
            return None
        return chances_after(self.space, step.centroids)

    def distances_from(self, position: int, step: Step) -> Floats:
        """(k,) From one point to each centroid."""
        return self.space.distances(self.space.points[position, None], step.centroids)[:, 0]

    def clusters(self, step: Step) -> tuple[Integers, int] | None:
        return None if isinstance(step, Start) else (self._labels(step), len(step.centroids))

    @property
    def cost_name(self) -> str:
        if self.settings.metric == "pearson":
            return _("Sum of distances, 1 − r")
        return _("Sum of squared distances")

    def settings_at(self, step: Step) -> Settings:
        k = len(step.centroids)
        if isinstance(step, Start) or k == self.settings.k:
            return self.settings
        return self.settings.changed(k=k)

    @property
    def size_column(self) -> int:
        """Where `result_sheet` has the sizes: last, unless wide columns would hide them there."""
        is_narrow = len(self.columns) <= 2 and len("".join(self.columns)) <= 18
        return len(self.columns) + 1 if is_narrow else 1


KMeansFrame = Frame[KMeans, Step, KMeansLook]
