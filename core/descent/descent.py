"""Gradient descent on any landscape, with one optimizer or with several in a race."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

import numpy as np

from ..arrays import Floats
from .optimizers import Optimizer, State

Ending = Literal[
    "minimum",
    "maximum",
    "saddle",
    "flat",  # The slope is next to nothing, but this is none of those three.
    "short",  # The step-length rule stopped it on a slope.
    "stalled",  # The move was too small to change the numbers.
    "limit",
    "diverged",  # It overshot, and was thrown far out.
    "unbounded",  # It went the right way, and the landscape has no end that way.
    "domain",
]


class Walker(NamedTuple):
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
    walkers: tuple[Walker, ...]
    before: tuple[Walker, ...]  #: One step earlier. One that had ended is the same object.


class Landscape(Protocol):
    start: Floats
    sign: int  #: 1 to go down, and −1 to go up.

    def measure(self, position: Floats) -> tuple[float, Floats]:
        """The value and the gradient."""

    def gradient_for(self, walker: Walker, probe: Floats) -> Floats:
        """The gradient at `probe`, or an estimate of it, for the walker's next step."""
        return walker.gradient if probe is walker.position else self.measure(probe)[1]

    def ending(self, walker: Walker, optimizer: Optimizer) -> Ending | None:
        """Why the walker stops where it is, if it does."""


def advance(walker: Walker, optimizer: Optimizer, landscape: Landscape) -> Walker:
    """One step of gradient descent."""
    probe = optimizer.probe(walker.state)
    gradient = landscape.gradient_for(walker, probe)
    state = optimizer.step(walker.state, landscape.sign * gradient)
    moved = Walker(state, *landscape.measure(state.parameters), gradient)
    if (ending := landscape.ending(moved, optimizer)) is None:
        return moved
    if np.isfinite([moved.value, *moved.gradient]).all():
        return moved._replace(ending=ending)
    refused = state.parameters if np.isfinite(gradient).all() else probe
    return walker._replace(ending=ending, refused=refused)


def steps(landscape: Landscape, optimizers: Sequence[Optimizer]) -> Iterator[Step]:
    """The optimizers set out together, and each goes on until it has a reason to stop."""
    walkers = tuple(_set_out(optimizer, landscape) for optimizer in optimizers)
    step = Step(0, walkers, walkers)
    yield step
    while not all(walker.ending for walker in step.walkers):
        with np.errstate(all="ignore"):  # Overflow is one of the endings.
            walkers = tuple(
                walker if walker.ending else advance(walker, optimizer, landscape)
                for walker, optimizer in zip(step.walkers, optimizers, strict=True)
            )
        step = Step(step.number + 1, walkers, step.walkers)
        yield step


@np.errstate(all="ignore")
def _set_out(optimizer: Optimizer, landscape: Landscape) -> Walker:
    walker = Walker(optimizer.start(landscape.start), *landscape.measure(landscape.start))
    return walker._replace(ending=landscape.ending(walker, optimizer))
