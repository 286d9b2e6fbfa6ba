"""Gradient descent on any objective function, with one optimizer or with several in a race."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from ...numerics import Floats
from ...numerics.optimizers import Optimizer
from .steps import Ending, Iterate, Step


class Objective(Protocol):
    start: Floats
    sign: int  #: 1 to go down, and −1 to go up.

    def measure(self, position: Floats) -> tuple[float, Floats]:
        """The value and the gradient."""

    def gradient_for(self, iterate: Iterate, probe: Floats) -> Floats:
        """The gradient at `probe`, or an estimate of it, for the optimizer's next step."""
        return iterate.gradient if probe is iterate.position else self.measure(probe)[1]

    def ending(self, iterate: Iterate, optimizer: Optimizer) -> Ending | None:
        """Why the optimizer stops where it is, if it does."""


def advance(iterate: Iterate, optimizer: Optimizer, objective: Objective) -> Iterate:
    """One step of gradient descent."""
    probe = optimizer.probe(iterate.state)
    gradient = objective.gradient_for(iterate, probe)
    state = optimizer.step(iterate.state, objective.sign * gradient)
    moved = Iterate(state, *objective.measure(state.parameters), gradient)
    if (ending := objective.ending(moved, optimizer)) is None:
        return moved
    if np.isfinite([moved.value, *moved.gradient]).all():
        return moved._replace(ending=ending)
    refused = state.parameters if np.isfinite(gradient).all() else probe
    return iterate._replace(ending=ending, refused=refused)


def steps(objective: Objective, optimizers: Sequence[Optimizer]) -> Iterator[Step]:
    """The optimizers start together, and each continues until it has a reason to stop."""
    iterates = tuple(_first_iterate(optimizer, objective) for optimizer in optimizers)
    step = Step(0, iterates, iterates)
    yield step
    while not all(iterate.ending for iterate in step.iterates):
        with np.errstate(all="ignore"):  # Overflow is one of the endings.
            iterates = tuple(
                iterate if iterate.ending else advance(iterate, optimizer, objective)
                for iterate, optimizer in zip(step.iterates, optimizers, strict=True)
            )
        step = Step(step.number + 1, iterates, step.iterates)
        yield step


@np.errstate(all="ignore")
def _first_iterate(optimizer: Optimizer, objective: Objective) -> Iterate:
    iterate = Iterate(optimizer.start(objective.start), *objective.measure(objective.start))
    return iterate._replace(ending=objective.ending(iterate, optimizer))
