"""Covariance and correlation, as the shell sees them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ...data.features import Features, features_of
from ...data.table import Table, listed
from ...engine.run import Frame
from ...engine.story import Status
from ...engine.tables.spread import check_rows, constant_notes
from ...engine.tables.story import TableStory
from ...numerics.arrays import Floats, Integers
from ...numerics.memory import remember
from ...numerics.rounding import tidy
from ...text.blocks import Block, Cell, ResultTable
from ...text.captions import Caption, Note
from ...text.errors import InputError
from ...text.language import _
from ...text.numbers import coordinate, count, decimals_among, significant
from ...text.questions import Question
from . import arithmetic as correlation_arithmetic
from . import captions, questions
from .algorithm import Moments, Pair, Step, strength
from .captions import NEXT_ACTIONS, r_text
from .settings import CorrelationLook, Settings

MOST_COLUMNS = 2000
POSITIVE, NEGATIVE, ZERO = range(3)  #: The codes in `Correlation.signs`.


class Correlation(TableStory[Settings, Step]):
    settings_type = Settings
    look_type = CorrelationLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        self.features = features_of(data, settings.columns)
        _check(self.features)
        self.moments = _moments(self.features, settings.ddof)
        self.names = _chosen_pair(self.columns, settings)
        self.pair = _pair(self.features, self.moments, *map(self.columns.index, self.names))

    def steps(self) -> Iterator[Step]:
        return iter(Step)

    def status(self, step: Step) -> Status:
        return "done" if step == Step.NORMALIZE else "running"

    def prepare(self, frame: "CorrelationFrame") -> None:
        self.pair.corners, self.features.classes  # noqa: B018
        if frame.step >= Step.RECTANGLES:
            self.signs, self.pair.areas  # noqa: B018

    # The numbers

    @cached_property
    def signs(self) -> Integers:
        """(n,) Whether each point's product is `POSITIVE`, `NEGATIVE` or `ZERO`."""
        pairs = zip(self.pair.deviations, self.pair.spreads, strict=True)
        x, y = (np.sign(tidy(each, spread)).astype(np.int8) for each, spread in pairs)
        return np.array([NEGATIVE, ZERO, POSITIVE], dtype=np.uint8)[x * y + 1]

    @cached_property
    def sign_counts(self) -> tuple[int, int]:
        """How many products are positive, and how many negative."""
        counts = np.bincount(self.signs, minlength=3)
        return int(counts[POSITIVE]), int(counts[NEGATIVE])

    @cached_property
    def raw_sums(self) -> Floats:
        """(2, 2) Σx², Σxy and Σy²."""
        sums = self.pair.points.T @ self.pair.points
        return tidy(sums, np.outer(*[np.sqrt(np.diag(sums))] * 2))

    @property
    def decimals(self) -> int:
        """How many suit a coordinate."""
        return decimals_among(self.pair.spreads)

    @property
    def mean_texts(self) -> list[str]:
        means, spreads = self.pair.means, self.pair.spreads
        return list(map(coordinate, means, spreads))

    def shows_results(self, look: CorrelationLook) -> bool:
        """The results wait for their step, unless a point is tried out or a matrix has them."""
        return look.row is not None or len(self.columns) > 2

    # The words

    def caption(self, step: Step) -> Caption:
        return captions.caption(self, step)

    def next_action(self, step: Step) -> str:
        return NEXT_ACTIONS[step]

    def arithmetic(self, frame: "CorrelationFrame") -> Sequence[Block]:
        return correlation_arithmetic.arithmetic(self, frame)

    def question(self, frame: "CorrelationFrame") -> Question | None:
        return questions.question(self, frame)

    def headline(self, step: Step) -> str:
        if step == Step.NORMALIZE:
            return f"r = {r_text(self.pair.r)}"
        if step == Step.SUM:
            return _("covariance {value}").format(value=significant(self.pair.covariance, 3))
        return ""

    def notes(self, look: CorrelationLook) -> Sequence[Note]:
        text = _("Constant, so that r is undefined: {names}.")
        notes = constant_notes(self.features, self.moments.spreads, text)
        if self.pair.covariance == 0 and abs(self.pair.r) > 0:
            text = _(
                "The products are so small that they round to 0. r is found from scaled values."
            )
            notes.append(Note(text))
        return notes

    # The results

    def settings_at(self, step: Step) -> Settings:
        return self.settings.changed(x=self.names[0], y=self.names[1])

    def result(self, step: Step) -> dict[str, Any]:
        moments, is_done = self.moments, step == Step.NORMALIZE
        return {
            "means": moments.means if step >= Step.MEANS else None,
            "covariance": moments.covariance if step >= Step.SUM else None,
            "correlation": moments.correlation if is_done else None,
            "r": self.pair.r if is_done else None,
            "strength": strength(self.pair.r) if is_done else None,
        }

    def result_table(self, step: Step) -> ResultTable:
        names, moments = self.columns, self.moments
        if step < Step.SUM:
            title, header, values = _("Means"), [_("mean")], moments.means[:, None]
        elif step == Step.SUM:
            title, header, values = _("Covariance"), list(names), moments.covariance
        else:
            title, header, values = _("Correlation"), list(names), moments.correlation
        cells: list[list[Cell]] = np.where(np.isnan(values), None, values).tolist()  # type: ignore[call-overload]
        rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
        return ResultTable(title, [_("column"), *header], rows)


CorrelationFrame = Frame[Correlation, Step, CorrelationLook]


def _check(features: Features) -> None:
    if len(features.names) < 2:
        raise InputError(_("A correlation needs two columns of numbers, and only one is in use."))
    if len(features.names) > MOST_COLUMNS:
        text = _("The limit for a correlation matrix is {most} columns, and {count} are in use.")
        raise InputError(text.format(most=count(MOST_COLUMNS), count=count(len(features.names))))
    check_rows(features)


def _chosen_pair(names: Sequence[str], settings: Settings) -> tuple[str, str]:
    for name in {settings.x, settings.y} - {None, *names}:
        text = _("The column “{name}” is not in use; the columns in use are {names}.")
        raise InputError(text.format(name=name, names=listed(names)))
    spare = (name for name in names if name not in (settings.x, settings.y))
    return settings.x or next(spare), settings.y or next(spare)


@remember(last=2)
def _moments(features: Features, ddof: int) -> Moments:
    return Moments(features.points, ddof)


@remember(last=2)
def _pair(features: Features, moments: Moments, x: int, y: int) -> Pair:
    return Pair(moments, features.points, x, y)
