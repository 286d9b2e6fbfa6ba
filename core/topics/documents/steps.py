"""The steps of latent semantic analysis."""

from enum import IntEnum


class Phase(IntEnum):
    """The steps. They hold no numbers, since each shows a part of the same computation."""

    TEXTS = 0
    COUNTS = 1
    TF_IDF = 2
    FACTORS = 3
    PRODUCT = 4
    TOPICS = 5
    MIXES = 6
    MAP = 7
    QUERY = 8
    CLUSTERS = 9
