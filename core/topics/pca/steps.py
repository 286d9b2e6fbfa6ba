"""The steps of PCA. Each shows a part of the same fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from .algorithm import Fit


class Phase(IntEnum):
    DATA = auto()
    CENTER = auto()
    COVARIANCE = auto()
    COMPONENT = auto()
    ROTATE = auto()
    DROP = auto()
    RECONSTRUCT = auto()

    @property
    def shows_scores(self) -> bool:
        return self in (Phase.ROTATE, Phase.DROP)

    @property
    def in_file_units(self) -> bool:
        return self in (Phase.DATA, Phase.RECONSTRUCT)


@dataclass(frozen=True)
class Step:
    phase: Phase
    found: int = 0  #: How many components are known.


def steps(fit: Fit) -> Iterator[Step]:
    yield Step(Phase.DATA)
    yield Step(Phase.CENTER)
    yield Step(Phase.COVARIANCE)
    count = len(fit.components)
    for found in range(1, count + 1):
        yield Step(Phase.COMPONENT, found)
    yield Step(Phase.ROTATE, count)
    yield Step(Phase.DROP, count)
    yield Step(Phase.RECONSTRUCT, count)
