"""The steps from the data to r, and the numbers of the chosen pair of columns."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import cached_property

import numpy as np

from ...data import Features, Table, features_of
from ...data.one_hot import one_hot
from ...engine import Frame, Status
from ...engine.tables import TableStory, check_rows
from ...numerics import Floats, Integers, remember, tidy
from ...text import InputError, _, coordinate, count, decimals_among, listed
from .algorithm import Pair
from .gaps import matrices_of
from .settings import CorrelationLook, Settings

MOST_COLUMNS = 2000
POSITIVE, NEGATIVE, ZERO = range(3)  #: The codes in `Correlation.signs`.


class Step(IntEnum):
    DATA = auto()
    MEANS = auto()
    DEVIATIONS = auto()
    RECTANGLES = auto()
    SUM = auto()
    NORMALIZE = auto()


class Correlation(TableStory[Settings, Step]):
    settings_type = Settings
    look_type = CorrelationLook

    def __init__(self, data: Table, settings: Settings) -> None:
        super().__init__(data, settings)
        chosen = settings.columns
        self._columns = data.names("feature") if chosen is None else one_hot(data, chosen)
        _check(data, self._columns)
        self.names = _chosen_pair(self._columns, settings)
        self.features = features_of(data, self.names)  # Every row that has both.
        check_rows(self.features)
        self.pair = _pair(self.features, settings.ddof)
        self.matrices = matrices_of(data, self._columns, settings.ddof)

    @property
    def columns(self) -> Sequence[str]:
        """Those of the matrices. `features` has only the pair."""
        return self._columns

    def steps(self) -> Iterator[Step]:
        return iter(Step)

    def status(self, step: Step) -> Status:
        return "done" if step == Step.NORMALIZE else "running"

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
        return list(map(coordinate, self.pair.means, self.pair.spreads))

    def shows_results(self, look: CorrelationLook) -> bool:
        """Whether to show them before their step: when a point is clicked or a matrix has them."""
        return look.row is not None or len(self.columns) > 2

    def settings_at(self, step: Step) -> Settings:
        return self.settings.changed(x=self.names[0], y=self.names[1])


CorrelationFrame = Frame[Correlation, Step, CorrelationLook]


def _check(table: Table, names: Sequence[str]) -> None:
    if len(names) < 2:
        features_of(table, names)  # Its reason comes first, if it has one.
        raise InputError(_("A correlation needs two columns of numbers, and only one is in use."))
    if len(names) > MOST_COLUMNS:
        text = _("The limit for a correlation matrix is {most} columns, and {count} are in use.")
        raise InputError(text.format(most=count(MOST_COLUMNS), count=count(len(names))))


def _chosen_pair(names: Sequence[str], settings: Settings) -> tuple[str, str]:
    for name in {settings.x, settings.y} - {None, *names}:
        text = _("The column “{name}” is not in use; the columns in use are {names}.")
        raise InputError(text.format(name=name, names=listed(names)))
    spare = (name for name in names if name not in (settings.x, settings.y))
    x, y = (names[names.index(each)] if each else next(spare) for each in (settings.x, settings.y))
    return x, y


@remember(last=2)
def _pair(features: Features, ddof: int) -> Pair:
    return Pair(features.points, ddof)
