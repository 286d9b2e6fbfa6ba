"""The steps of DBSCAN. Each only says how far the growth has come."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...numerics import Integers

_ALL_IN_WAVES = 8  # Of more clusters than this, only the first few grow step by step.
_FIRST_FEW = 3
_MOST_WAVE_STEPS = 200


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Cores:
    """Every point's neighbors have been counted."""


@dataclass(frozen=True)
class Grow:
    cluster: int
    wave: int
    before: int  #: The wave of the step before, or −1 where the cluster begins.
    last: int  #: The cluster's last wave.


@dataclass(frozen=True)
class Batch:
    """Whole clusters at once."""

    first: int
    cluster: int  #: The last of them.


@dataclass(frozen=True)
class End:
    """What no cluster has reached is noise."""


Step = Start | Cores | Grow | Batch | End


def steps(last_waves: Integers) -> Iterator[Step]:
    """`last_waves` has an entry for each cluster."""
    yield Start()
    yield Cores()
    clusters = len(last_waves)
    done = clusters if clusters <= _ALL_IN_WAVES else _FIRST_FEW
    for cluster, last in enumerate(last_waves[:done].tolist()):
        before = -1
        for wave in [*range(0, last, last // _MOST_WAVE_STEPS + 1), last]:
            yield Grow(cluster, wave, before, last)
            before = wave
    while done < clusters:
        first, done = done, min(4 * done, clusters)
        yield Batch(first, done - 1)
    yield End()
