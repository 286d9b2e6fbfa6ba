"""What the two topics' stories have in common: a race of optimizers over an objective function."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...engine import Frame, Run, Status, Story
from ...numerics import Floats, remember
from ...numerics.optimizers import Optimizer
from . import algorithm
from .algorithm import Objective
from .height_grid import HeightGrid
from .race_settings import RaceLook, RaceSettings
from .steps import Iterate, Step

SettingsT = TypeVar("SettingsT", bound=RaceSettings)
FAILURES = ("diverged", "unbounded", "domain")
_PREVIEW_MOVES = 600  # A preview computes this many at once, and the rest when the hand rests.


class Trajectory(NamedTuple):
    """An optimizer's way so far. A long one leaves out some of its later steps."""

    numbers: Floats  #: (m,) Of the steps.
    positions: Floats  #: (m, parameters)
    values: Floats  #: (m,)
    has_ended: bool


class RaceStory(Story[SettingsT, Step]):
    objective: Objective
    optimizers: tuple[Optimizer, ...]
    symbol = "f"  #: Of the value.

    @property
    def names(self) -> tuple[str, ...]:
        return self.settings.optimizers

    def steps(self) -> Iterator[Step]:
        return algorithm.steps(self.objective, self.optimizers)

    def status(self, step: Step) -> Status:
        """A race has diverged only if all of its optimizers have."""
        endings = {iterate.ending for iterate in step.iterates}
        if None in endings:
            return "running"
        if endings <= set(FAILURES):
            return "diverged"
        return "limit" if "limit" in endings else "done"

    @abstractmethod
    def height_grid(self, look: Any) -> HeightGrid: ...

    @abstractmethod
    def on_map(self, positions: Floats, look: Any) -> Floats:
        """(…, 2) Where (…, parameters) positions lie on the height grid."""

    @abstractmethod
    def rate_range(self, followed: int) -> tuple[float, float]:
        """The ends of an optimizer's slider."""

    def followed(self, look: RaceLook) -> int:
        """The position of the optimizer that the arithmetic and the arrows are about."""
        return self.names.index(look.optimizer) if look.optimizer in self.names else 0

    def trajectories(self, run: Run, until: int) -> list[Trajectory]:
        return _trajectories(run, until)

    def leader(self, step: Step) -> int:
        scores = [self.objective.sign * iterate.value for iterate in step.iterates]
        return int(np.nan_to_num(scores, nan=np.inf).argmin())

    def race_result(self, step: Step) -> dict[str, Any]:
        return {
            "reasons": self.by_name([iterate.ending for iterate in step.iterates]),
            "steps": self.by_name([iterate.state.steps for iterate in step.iterates]),
        }

    def by_name(self, values: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.names, values, strict=True))


RaceFrame = Frame[Any, Step, Any]


def before_last_move(frame: RaceFrame, followed: int) -> Iterate:
    """In a race, an optimizer may have made its last move many steps ago."""
    step: Step = frame.run.steps[frame.step.iterates[followed].state.steps - 1]
    return step.iterates[followed]


def whole_trajectories(run: Run) -> list[Trajectory]:
    return _trajectories(run, run.reach())


@remember(last=3)
def _trajectories(run: Run, until: int) -> list[Trajectory]:
    drawn = _drawn_steps()
    steps: list[Step] = [run.steps[each] for each in drawn[: drawn.searchsorted(until)].tolist()]
    trajectories = []
    for followed, last in enumerate(run.steps[until].iterates):
        iterates = [step.iterates[followed] for step in steps if step.number < last.state.steps] + [
            last
        ]
        trajectories.append(
            Trajectory(
                np.array([iterate.state.steps for iterate in iterates], dtype=float),
                np.array([iterate.state.parameters for iterate in iterates]),
                np.array([iterate.value for iterate in iterates]),
                last.ending is not None,
            )
        )
    return trajectories


@cache
def _drawn_steps() -> Any:
    """Every step at first, and then ever fewer. The strides are odd, to keep a zigzag."""
    numbers = [0]
    while numbers[-1] < 200_000:
        numbers.append(numbers[-1] + 1 + 2 * (numbers[-1] // 200))
    return np.array(numbers)
