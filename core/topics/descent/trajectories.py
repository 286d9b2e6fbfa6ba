"""Each optimizer's positions and values over the steps of a run, for drawing."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...engine import END, Run
from ...numerics import Floats, Integers, remember
from .steps import Step


class Trajectory(NamedTuple):
    """A long one leaves out some of its later steps."""

    numbers: Floats  #: (m,) Of the steps.
    positions: Floats  #: (m, parameters)
    values: Floats  #: (m,)
    norms: Floats  #: (m,) Of the gradients.
    has_ended: bool


@remember(last=3)
def trajectories(run: Run, until: int = END) -> list[Trajectory]:
    """One for each optimizer, up to the step `until` or the end of the run."""
    until, drawn = run.reach(until), _drawn_steps()
    steps: list[Step] = [run.steps[each] for each in drawn[drawn < until].tolist()]
    found = []
    for at, last in enumerate(run.steps[until].iterates):
        iterates = [step.iterates[at] for step in steps if step.number < last.state.steps]
        iterates.append(last)
        numbers = np.array([each.state.steps for each in iterates], dtype=float)
        positions = np.array([each.position for each in iterates])
        values = np.array([each.value for each in iterates])
        norms = np.hypot.reduce(np.array([each.gradient for each in iterates]), axis=1)
        found.append(Trajectory(numbers, positions, values, norms, last.ending is not None))
    return found


@cache
def _drawn_steps() -> Integers:
    """Every step at first, and then ever fewer. The strides are odd, so that a zigzag shows."""
    numbers = [0]
    while numbers[-1] < 200_000:
        numbers.append(numbers[-1] + 1 + 2 * (numbers[-1] // 200))
    return np.array(numbers)
