"""Which merges each step shows."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...engine.pacing import SHORT_RUN

ONE_BY_ONE = 12  # Large data is halved at each step, until this many clusters are left.


@dataclass(frozen=True)
class Step:
    merged: int  #: How many merges are done.
    before: int  #: How many were done at the step before.


def steps(rows: int) -> Iterator[Step]:
    """One merge a step, except that large data takes many in its early steps."""
    yield Step(0, 0)
    left = rows
    while left > 1:
        before = rows - left
        is_many = rows > SHORT_RUN + 1 and left > ONE_BY_ONE
        left = max(left // 2, ONE_BY_ONE) if is_many else left - 1
        yield Step(rows - left, before)
