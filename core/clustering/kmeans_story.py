"""k-means as the shell sees it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..data.features import features_of
from ..data.table import Table
from ..language import _
from ..memory import remember
from ..narration import Block, Caption, Note, Sheet
from ..notation import decimals_for, significant
from ..quiz import Question
from ..run import Frame
from ..shown_plane import ShownPlane, matrix_columns, shown_plane
from ..story import Status, Story
from . import kmeans, kmeans_captions, kmeans_edits, kmeans_questions
from .agreement import Agreement, agreement
from .kmeans import Assign, Move, Start, Step
from .kmeans_arithmetic import arithmetic
from .kmeans_edits import Action, AddCentroid, ByHand, MoveCentroid, RemoveCentroid
from .kmeans_settings import KMeansLook, Settings
from .space import space_of
from .starts import chances_after


class KMeans(Story[Settings, Step]):
    settings_type = Settings
    look_type = KMeansLook
    actions = (MoveCentroid, AddCentroid, RemoveCentroid)

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        features = features_of(data, settings.columns, settings.standardize)
        self.space = space_of(features, settings.metric)
        self.features = self.space.features
        kmeans_edits.check_k(self.space, settings.k)

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        if not data.names("feature") or data.rows > 1000:
            return {}
        rows = np.column_stack([data.column(name).values for name in data.names("feature")])
        distinct = len(np.unique(rows[~np.isnan(rows).any(axis=1)], axis=0))
        return {"k": distinct} if 0 < distinct < Settings.k else {}

    def steps(self) -> Iterator[Step]:
        return kmeans.steps(self.space, self.settings)

    def steps_after(self, step: Step, action: Action) -> Iterator[Step]:
        return kmeans_edits.steps_after(self.space, self.settings, step, action)

    def status(self, step: Step) -> Status:
        if isinstance(step, Assign) and step.converged:
            return "done"
        return "limit" if isinstance(step, Move) and step.is_last_allowed else "running"

    def is_key(self, step: Step, position: int, is_long: bool) -> bool:
        if isinstance(step, Start):
            return True
        picks = self.settings.k - 1 if self.settings.picks_are_steps else 0
        return super().is_key(step, max(position - picks, 0), is_long)

    def prepare(self, frame: "KMeansFrame") -> None:
        for plane in self.planes(frame.look):
            plane.corners  # noqa: B018
        self.labels(frame)
        self.just_changed(frame)
        self.chances(frame.step)
        self.decimals  # noqa: B018
        if "classes" in frame.look.folds:
            self.agreement(frame)

    # What the picture shows

    def planes(self, look: KMeansLook) -> list[ShownPlane]:
        """One plane, or those below the diagonal of a scatter matrix, row by row."""
        if not look.matrix or len(self.columns) < 3:
            return [shown_plane(self.features, look.x_axis, look.y_axis)]
        names = matrix_columns(self.columns, look.x_axis, look.y_axis)
        return [shown_plane(self.features, x, y) for at, y in enumerate(names) for x in names[:at]]

    def labels(self, frame: "KMeansFrame") -> Integers | None:
        """Each point's cluster. A start has none, but shows what is coming while it is dragged."""
        if isinstance(frame.step, Start) and not frame.live:
            return None
        return self._labels(frame.step)

    @remember(last=3)
    def _labels(self, step: Step) -> Integers:
        return kmeans.labels_at(self.space, step)

    def just_changed(self, frame: "KMeansFrame") -> Mask | None:
        step = frame.step
        if not isinstance(step, Assign) or not step.changed:
            return None
        before = frame.run.steps[frame.index - 1]
        return None if isinstance(before, Start) else self._changed(before, step)

    @remember(last=2)
    def _changed(self, before: Step, step: Assign) -> Mask:
        action = step.action if isinstance(step, ByHand) else None
        return kmeans_edits.changed_points(self._labels(before), self._labels(step), action)

    @remember(last=2)
    def chances(self, step: Step) -> Floats | None:
        """While k-means++ is picking, each point's chance of being next."""
        if not isinstance(step, Start) or step.is_complete:
            return None
        return chances_after(self.space, step.centroids)

    def distances_from(self, position: int, step: Step) -> Floats:
        """(k,) From one point to each centroid."""
        return self.space.distances(self.space.points[position, None], step.centroids)[:, 0]

    @cached_property
    def decimals(self) -> int:
        """How many suit a centroid's coordinates in the file's units."""
        spreads = np.sqrt(self.features.variances) * self.features.scale
        return decimals_for(float(spreads[spreads > 0].min(initial=spreads.max())) or 1)

    def agreement(self, frame: "KMeansFrame") -> Agreement | None:
        return None if isinstance(frame.step, Start) else self._agreement(frame.step)

    @remember(last=2)
    def _agreement(self, step: Step) -> Agreement | None:
        if self.features.classes is None:
            return None
        return agreement(self._labels(step), len(step.centroids), self.features.classes)

    # The words

    def caption(self, step: Step) -> Caption:
        return kmeans_captions.caption(step, self.space, self.settings)

    def next_action(self, step: Step) -> str:
        if isinstance(step, Start) and not step.is_complete:
            return _("Step: pick a centroid")
        return _("Step: move centroids") if isinstance(step, Assign) else _("Step: assign points")

    def question(self, frame: "KMeansFrame") -> Question | None:
        shown = self.planes(frame.look)[0]
        return kmeans_questions.question(self.space, shown, frame.step, frame.following)

    def headline(self, step: Step) -> str:
        if isinstance(step, Start):
            return ""
        text = _("converged, cost {cost}") if self.status(step) == "done" else _("cost {cost}")
        return text.format(cost=significant(step.inertia))

    def arithmetic(self, frame: "KMeansFrame") -> Sequence[Block]:
        return arithmetic(self.space, frame.step, frame.look)

    @property
    def cost_name(self) -> str:
        if self.settings.metric == "pearson":
            return _("Sum of distances, 1 − r")
        return _("Sum of squared distances")

    def notes(self, look: KMeansLook) -> Sequence[Note]:
        planes, columns = self.planes(look), len(self.columns)
        if self.settings.metric == "pearson":
            text = _("Each row is standardized, and distances use all {count} columns.")
            return [Note(text.format(count=columns))]
        notes = []
        if not planes[0].shows_everything:
            text = _("Distances use all {count} columns.").format(count=columns)
            shown = [self.columns[position] for position in planes[0].columns]
            if len(planes) == 1 and len(shown) == 2:
                notes.append(Note(text, _("Use only these two"), {"columns": shown}))
            else:
                notes.append(Note(text))
        return notes + self.features.scale_notes()

    def summary(self) -> str:
        return self.features.summary()

    # The results

    @property
    def columns(self) -> Sequence[str]:
        return self.features.names

    def settings_at(self, step: Step) -> Settings:
        k = len(step.centroids)
        if isinstance(step, Start) or k == self.settings.k:
            return self.settings
        return self.settings.changed(k=k)

    def result(self, step: Step) -> dict[str, Any]:
        centroids = self.features.to_file_units(step.centroids)
        if isinstance(step, Start):
            return {"centroids": centroids, "labels": None, "sizes": None, "inertia": None}
        return {
            "centroids": centroids,
            "labels": self.features.per_row(self._labels(step)),
            "sizes": step.sizes,
            "inertia": step.inertia,
        }

    def result_sheet(self, step: Step) -> Sheet:
        centroids = self.features.to_file_units(step.centroids).tolist()
        sizes = [None] * len(centroids) if isinstance(step, Start) else step.sizes.tolist()
        at = self.size_column - 1
        header = [*self.columns[:at], _("points"), *self.columns[at:]]
        rows = [[j + 1, *c[:at], sizes[j], *c[at:]] for j, c in enumerate(centroids)]
        return Sheet(_("Centroids"), [_("centroid"), *header], rows)

    @property
    def size_column(self) -> int:
        """Where `result_sheet` has the sizes: last, unless many columns would hide them there."""
        return len(self.columns) + 1 if len(self.columns) <= 2 else 1

    def row_results(self, step: Step) -> dict[str, Any]:
        if isinstance(step, Start):
            return {}
        return {_("cluster"): self.features.per_row(self._labels(step) + 1)}


KMeansFrame = Frame[KMeans, Step, KMeansLook]
