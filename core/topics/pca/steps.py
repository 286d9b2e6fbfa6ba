"""The steps of PCA. Each shows a part of the same fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto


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


def steps(count: int, has_points: bool) -> Iterator[Step]:
    """For `count` components. Without points, there is nothing to center or to project."""
    if has_points:
        yield Step(Phase.DATA)
        yield Step(Phase.CENTER)
    yield Step(Phase.COVARIANCE)
    for found in range(1, count + 1):
        yield Step(Phase.COMPONENT, found)
    for phase in (Phase.ROTATE, Phase.DROP, Phase.RECONSTRUCT) if has_points else (Phase.DROP,):
        yield Step(phase, count)
