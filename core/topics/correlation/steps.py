"""The steps from the data to r."""

from enum import IntEnum, auto


class Step(IntEnum):
    DATA = auto()
    MEANS = auto()
    DEVIATIONS = auto()
    RECTANGLES = auto()
    SUM = auto()
    NORMALIZE = auto()
