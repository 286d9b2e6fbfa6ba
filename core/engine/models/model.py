"""A model at one step, and how well it predicts."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ...data import Features, spread_over
from ...numerics import Floats, Integers
from ...text import N_, ResultTable, _
from ..story import SettingsT, StepT
from ..strict_json import plain
from ..tables import DataSplit, TableStory
from .predicting import points_of


@dataclass(frozen=True)
class Model:
    """Equal models share their slow results, so keep `predict` the same for the same model."""

    split: DataSplit
    predict: Callable[[Floats], NDArray[Any]]  #: For (m, d) points, numbers or the classes' codes.
    #: For a model that only stores its training rows, and so must not be scored on them: the
    #: positions of those rows, or of a sample, and what it predicts for each without that row.
    left_out: Callable[[], tuple[Integers, Integers]] | None = None

    def named(self, predicted: NDArray[Any]) -> NDArray[Any]:
        classes = self.split.classes
        return np.array(classes, dtype=object)[predicted.astype(int)] if classes else predicted

    def predictions(self, data: Any) -> list[Any]:
        """One for each row of other data, and None where a value is missing."""
        points, rows, total = points_of(data, self.split.training)
        found = self.named(self.predict(points)) if len(rows) else np.empty(0)
        return cast(list[Any], plain(spread_over(found, rows, total)))

    def values(self) -> dict[str, Any]:
        split, scores = self.split, scores_of(self)
        found = {"test_rows": split.test_rows, "scored": len(scores.positions)}
        if not split.classes:
            return found | {"r2": scores.r2, "rmse": scores.rmse}
        return found | {
            "classes": split.classes,
            "accuracy": scores.accuracy,
            "confusion": scores.confusion,
        }

    def columns(self) -> dict[str, Any]:
        """The predictions, and which rows are test rows."""
        split, everyone = self.split, self.split.everyone
        if self.left_out is None:
            rows, predicted = everyone.rows, self.predict(everyone.points)
        else:
            positions, predicted = self.left_out()
            if split.has_tests:
                positions = np.append(positions, split.tested)
                predicted = np.append(predicted, self.predict(everyone.points[split.tested]))
            order = positions.argsort(stable=True)
            rows, predicted = everyone.rows[positions[order]], predicted[order]
        found = {N_("predicted"): spread_over(self.named(predicted), rows, everyone.table.rows)}
        if not split.classes:
            found[N_("residual")] = everyone.per_row(split.truth - predicted)
        if split.has_tests:
            found[N_("test row")] = everyone.per_row(split.is_test.astype(int))
        return found


@dataclass(frozen=True, eq=False)
class Scores:
    split: DataSplit
    positions: Integers  #: Of the rows that are scored.
    predicted: NDArray[Any]

    @cached_property
    def truth(self) -> NDArray[Any]:
        return self.split.truth[self.positions]

    @cached_property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == self.truth)) if len(self.truth) else math.nan

    @cached_property
    def confusion(self) -> Integers:
        """True classes down, and predicted ones across."""
        size = len(self.split.classes)
        cells = self.truth.astype(int) * size + self.predicted
        return np.bincount(cells, minlength=size * size).reshape(size, size)

    @cached_property
    def rmse(self) -> float:
        return root_mean_square(self.truth - self.predicted)

    @cached_property
    def r2(self) -> float:
        """NaN if all the targets are equal, since it divides by their variance."""
        offsets = self.truth - self.truth[0]
        spread = root_mean_square(offsets - offsets.mean())
        ratio = self.rmse / spread if spread else math.nan
        return 1 - ratio * ratio

    @property
    def error(self) -> float:
        return 1 - self.accuracy if self.split.classes else self.rmse


def scores_of(model: Model) -> Scores:
    """On the test rows or, if there are none, on all rows."""
    split = model.split
    if split.has_tests:
        return Scores(split, split.tested, model.predict(split.everyone.points[split.tested]))
    if model.left_out is not None:
        return Scores(split, *model.left_out())
    return Scores(split, split.trained, model.predict(split.everyone.points))


@np.errstate(all="ignore")
def root_mean_square(values: Floats) -> float:
    """In a form that does not overflow."""
    size = float(np.abs(values).max()) or 1.0
    return size * float(np.sqrt(np.mean((values / size) ** 2)))


class ModelStory(TableStory[SettingsT, StepT]):
    """Its `features` are those of the training rows."""

    split: DataSplit  #: The constructor sets it.

    @abstractmethod
    def model(self, step: StepT, look: Any = None) -> Model:
        """Where a step has several models, the one that `look` follows, or else the first."""

    @property
    def drawn(self) -> Features:
        return self.split.everyone

    def predictor(self, step: StepT) -> Callable[[Any], list[Any]] | None:
        return self.model(step).predictions

    def summary(self) -> str:
        return self.split.summary()


def confusion_table(scores: Scores) -> ResultTable:
    names = scores.split.classes
    rows = [[name, *line] for name, line in zip(names, scores.confusion.tolist(), strict=True)]
    return ResultTable(_("Confusion matrix"), [_("true class"), *names], rows)


def score_tables(scores: Scores) -> list[ResultTable]:
    title, header = _("Scores on the test rows"), ["", _("value")]
    if not scores.split.classes:
        return [ResultTable(title, header, [["R²", scores.r2], [_("RMSE"), scores.rmse]])]
    return [ResultTable(title, header, [[_("Accuracy"), scores.accuracy]]), confusion_table(scores)]
