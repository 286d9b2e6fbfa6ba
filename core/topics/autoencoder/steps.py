"""What each step holds: the weights and a few measurements."""

from dataclasses import dataclass
from typing import NamedTuple

from ...engine import Status
from ...numerics import Integers
from ...numerics.optimizers import Array, State
from .measures import Measures


class Update(NamedTuple):
    """One update of the weights."""

    before: State
    gradient: Array
    after: State

    def of(self, weights: Integers) -> "Update":
        """The part of it that is about these few weights."""

        def part(state: State) -> State:
            parameters, move, mean, squares = (each[weights] for each in state[:4])
            return State(parameters, move, mean, squares, state.steps)

        return Update(part(self.before), self.gradient[weights], part(self.after))


@dataclass(frozen=True, eq=False)
class Step:
    updates: int
    parameters: Array
    measures: Measures
    move: Update | None = None  #: The latest, of the weights that the arithmetic follows.
    status: Status = "running"
