"""What each step of a descent holds, and why a descent ends."""

from typing import Literal, NamedTuple

from ...numerics import Floats
from ...numerics.optimizers import State

Ending = Literal[
    "minimum",
    "maximum",
    "saddle",
    "flat",  # The gradient is nearly zero, but this is none of those three.
    "short",  # The step-length rule stopped it on a slope.
    "stalled",  # The move was too small to change the numbers.
    "limit",
    "diverged",  # It overshot, and landed far outside the range.
    "unbounded",  # It went the right way, and the objective function has no bound that way.
    "domain",
]


class Iterate(NamedTuple):
    """One optimizer at one step."""

    state: State
    value: float
    gradient: Floats  #: Where it stands.
    used: Floats | None = None  #: The gradient that moved it here.
    ending: Ending | None = None
    refused: Floats | None = None  #: Where it could not go, if that ended it.

    @property
    def position(self) -> Floats:
        return self.state.parameters


class Step(NamedTuple):
    number: int
    iterates: tuple[Iterate, ...]
    before: tuple[Iterate, ...]  #: One step earlier. One that had ended is the same object.
