"""The source of all randomness."""

import numpy as np

from .arrays import Integers

Random = np.random.RandomState


def seeded(seed: int) -> Random:
    """A generator that gives the same numbers on every computer.

    NumPy freezes the stream of `RandomState`, but may change that of `default_rng`.
    """
    return Random(seed)


def sample_rows(count: int, most: int, seed: int = 0) -> Integers:
    """All of `count` row positions if there are at most `most`, or else a sorted sample."""
    if count <= most:
        return np.arange(count)
    return np.sort(seeded(seed).choice(count, most, replace=False))
