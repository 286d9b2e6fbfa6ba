"""A Gaussian mixture as the shell sees it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...data.features import features_of
from ...data.table import Table
from ...engine.clusters.centers import k_to_suit
from ...engine.clusters.story import PointsLook, PointsStory
from ...engine.run import Frame
from ...engine.story import Status
from ...numerics.arrays import Floats, Integers
from ...numerics.memory import remember
from ...text.blocks import Block, ResultTable
from ...text.captions import Caption, Note
from ...text.errors import InputError
from ...text.language import _, ngettext
from ...text.numbers import count
from ...text.questions import Question
from ..kmeans.edits import check_k
from ..kmeans.space import space_of
from . import algorithm, captions, edits, questions
from .algorithm import Expect, Start, Step, responsibilities_from
from .arithmetic import arithmetic
from .blends import Blends, blends
from .edits import Action, AddGaussian, MoveMean, RemoveGaussian
from .gaussians import Gaussians, likeliest, responsibilities
from .settings import MixtureLook, Settings
from .starts import family_of, flat_directions, starting_gaussians

_MOST_ENTRIES = 1_000_000  # Of the covariance matrices, which every step keeps.


class Mixture(PointsStory[Settings, Step]):
    settings_type = Settings
    look_type = MixtureLook
    actions = (MoveMean, AddGaussian, RemoveGaussian)

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        self.features = features_of(data, settings.columns, settings.standardize)
        if (entries := settings.k * len(self.columns) ** 2) > _MOST_ENTRIES:
            text = _(
                "The covariances would have {entries} entries, and the limit is {most}; "
                "choose fewer columns or a smaller k."
            )
            raise InputError(text.format(entries=count(entries), most=count(_MOST_ENTRIES)))
        check_k(space_of(self.features, "euclidean"), settings.k)
        self.family = family_of(self.features, settings.covariance)
        self._flat = flat_directions(self.features, settings.covariance)
        self._start = starting_gaussians(self.features, settings)

    @classmethod
    def starting_settings(cls, data: Table) -> dict[str, Any]:
        return k_to_suit(data, Settings.k)

    def steps(self) -> Iterator[Step]:
        return algorithm.steps(self.features.points, self.family, self._start, self.settings)

    def steps_after(self, step: Step, action: Action) -> Iterator[Step]:
        return edits.steps_after(self.features, self.family, self.settings, step, action)

    def status(self, step: Step) -> Status:
        return algorithm.status(step)

    def prepare(self, frame: "MixtureFrame") -> None:
        super().prepare(frame)
        self.blends(frame)

    # What the picture shows

    def blends(self, frame: "MixtureFrame") -> Blends | None:
        """The points' colors. A start has none, but shows what is coming while it is dragged."""
        if isinstance(frame.step, Start) and not frame.live:
            return None
        threshold = frame.look.threshold if frame.look.overlap else None
        return self._blends(responsibilities_from(frame.step), threshold)

    @remember(last=6)
    def _blends(self, gaussians: Gaussians, threshold: float | None) -> Blends:
        return blends(self.features, gaussians, threshold)

    def collapsed(self, step: Step) -> Integers:
        return np.flatnonzero(step.gaussians.held > self._flat)

    def responsibilities_of(self, position: int, step: Step) -> Floats:
        """(k,) At the start, those that the point is about to get."""
        return np.ravel(
            responsibilities(self.features.points[position, None], responsibilities_from(step))
        )

    def _responsibilities(self, step: Step) -> Floats:
        return responsibilities(self.features.points, responsibilities_from(step))

    def clusters(self, step: Step) -> tuple[Integers, int] | None:
        if isinstance(step, Start):
            return None
        return likeliest(self.features.points, responsibilities_from(step)), len(step.gaussians)

    # The words

    def caption(self, step: Step) -> Caption:
        return captions.caption(
            step, self.settings, len(self.features.points), self.collapsed(step)
        )

    def next_action(self, step: Step) -> str:
        return _("Step: refit (M)") if isinstance(step, Expect) else _("Step: share out (E)")

    def stride_action(self, step: Step, key: Step) -> str:
        iterations = 0 if isinstance(key, Start) else key.iteration
        return _("Step: to iteration {number}").format(number=count(iterations))

    def question(self, frame: "MixtureFrame") -> Question | None:
        shown = self.planes(frame.look)[0]
        return questions.question(self.features, shown, frame.step, frame.following)

    def headline(self, step: Step) -> str:
        if isinstance(step, Start):
            return ""
        return f"ln L = {captions.likelihood(step.log_likelihood)}"

    def arithmetic(self, frame: "MixtureFrame") -> Sequence[Block]:
        return arithmetic(self.features, self.family, frame.step, frame.look)

    def notes(self, look: PointsLook) -> Sequence[Note]:
        notes = list(super().notes(look))
        if not self._flat:
            return notes
        varying = [
            name for name, each in zip(self.columns, self.features.variances, strict=True) if each
        ]
        if not 0 < (constant := len(self.columns) - len(varying)) < len(self.columns):
            text = _("The data has no spread in some direction, so a floor holds up each variance.")
            return [*notes, Note(text)]
        text = ngettext(
            "{count} column is constant, so a floor holds up its variance.",
            "{count} columns are constant, so a floor holds up their variance.",
            constant,
        )
        offer = ngettext("Leave it out", "Leave them out", constant)
        return [*notes, Note(text.format(count=count(constant)), offer, {"columns": varying})]

    def scale_notes(self) -> list[Note]:
        """Only a spherical Gaussian depends on the columns' units."""
        return super().scale_notes() if self.settings.covariance == "spherical" else []

    # The results

    def settings_at(self, step: Step) -> Settings:
        k = len(step.gaussians)
        return self.settings if k == self.settings.k else self.settings.changed(k=k)

    def result(self, step: Step) -> dict[str, Any]:
        gaussians, per_row = step.gaussians, self.features.per_row
        model = {
            "weights": gaussians.weights,
            "means": self.features.to_file_units(gaussians.means),
            "covariances": gaussians.covariances,
            "collapsed": np.flatnonzero(gaussians.held),
        }
        if isinstance(step, Start):
            return model | dict.fromkeys(("log_likelihood", "labels", "memberships"))
        shares = self._responsibilities(step)
        return model | {
            "log_likelihood": step.log_likelihood,
            "labels": per_row(shares.argmax(axis=1)),
            "memberships": per_row(shares.round(12)),
        }

    def result_table(self, step: Step) -> ResultTable:
        means = self.features.to_file_units(step.gaussians.means).tolist()
        weights = step.gaussians.weights.round(12).tolist()
        rows = [[j + 1, weights[j], *mean] for j, mean in enumerate(means)]
        return ResultTable(_("Gaussians"), [_("Gaussian"), _("weight"), *self.columns], rows)

    def row_results(self, step: Step) -> dict[str, Any]:
        if isinstance(step, Start):
            return {}
        shares = self._responsibilities(step)
        columns = {_("cluster"): shares.argmax(axis=1) + 1}
        for j, each in enumerate(shares.round(12).T):
            columns[_("membership {number}").format(number=j + 1)] = each
        return {name: self.features.per_row(values) for name, values in columns.items()}


MixtureFrame = Frame[Mixture, Step, MixtureLook]
