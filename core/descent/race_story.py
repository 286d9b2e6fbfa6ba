"""What the two topics' stories have in common: a race of optimizers over a landscape."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..arrays import Floats
from ..language import _
from ..memory import remember
from ..narration import Block, Caption, Prose, Sheet
from ..notation import significant
from ..quiz import Question
from ..run import Frame, Run
from ..story import Status, Story
from . import descent
from .descent import Landscape, Step, Walker
from .optimizers import Optimizer
from .race_captions import ENDINGS, race_caption
from .race_questions import question
from .race_settings import NAMES, RaceLook, RaceSettings
from .terrain import Terrain

SettingsT = TypeVar("SettingsT", bound=RaceSettings)
FAILURES = ("diverged", "unbounded", "domain")
_PREVIEW_MOVES = 600  # A preview computes this many at once, and the rest when the hand rests.


class Trail(NamedTuple):
    """An optimizer's way so far. A long one leaves out some of its later steps."""

    numbers: Floats  #: (m,) Of the steps.
    positions: Floats  #: (m, parameters)
    values: Floats  #: (m,)
    has_ended: bool


class RaceStory(Story[SettingsT, Step]):
    landscape: Landscape
    optimizers: tuple[Optimizer, ...]
    symbol = "f"  #: Of the value.

    @property
    def names(self) -> tuple[str, ...]:
        return self.settings.optimizers

    def steps(self) -> Iterator[Step]:
        return descent.steps(self.landscape, self.optimizers)

    def status(self, step: Step) -> Status:
        """A race has diverged only if all of its optimizers have."""
        endings = {walker.ending for walker in step.walkers}
        if None in endings:
            return "running"
        if endings <= set(FAILURES):
            return "diverged"
        return "limit" if "limit" in endings else "done"

    def prepare(self, frame: "RaceFrame") -> None:
        if frame.live:
            frame.run.reach(_PREVIEW_MOVES // len(self.names))
        else:
            self.terrain(frame.look).prepare()
        self.trails(frame.run, frame.index)

    # What the picture shows

    @abstractmethod
    def terrain(self, look: Any) -> Terrain: ...

    @abstractmethod
    def on_map(self, positions: Floats, look: Any) -> Floats:
        """(…, 2) Where (…, parameters) positions lie on the terrain."""

    @abstractmethod
    def rate_range(self, racer: int) -> tuple[float, float]:
        """The ends of an optimizer's slider."""

    def racer(self, look: RaceLook) -> int:
        """The position of the optimizer that the arithmetic and the arrows are about."""
        return self.names.index(look.optimizer) if look.optimizer in self.names else 0

    def trails(self, run: Run, until: int) -> list[Trail]:
        return _trails(run, until)

    # The words

    @abstractmethod
    def solo_caption(self, step: Step) -> Caption:
        """For one optimizer, or for the common start of several."""

    def caption(self, step: Step) -> Caption:
        if len(self.names) > 1 and step.number:
            return race_caption(step, self.names, self.leader(step), self.symbol)
        return self.solo_caption(step)

    def whose_arithmetic(self, racer: int) -> list[Block]:
        text = _("This is {optimizer}. Click another in the table to follow that one.")
        return [Prose(text.format(optimizer=NAMES[self.names[racer]]))] * (len(self.names) > 1)

    def next_action(self, step: Step) -> str:
        return _("Step: go downhill") if self.landscape.sign > 0 else _("Step: go uphill")

    def headline(self, step: Step) -> str:
        best = step.walkers[self.leader(step)]
        return ENDINGS[best.ending] or f"{self.symbol} = {significant(best.value, 3)}"

    def leader(self, step: Step) -> int:
        scores = [self.landscape.sign * walker.value for walker in step.walkers]
        return int(np.nan_to_num(scores, nan=np.inf).argmin())

    def question(self, frame: "RaceFrame") -> Question | None:
        return question(frame)

    def standings(self, step: Step) -> Sheet:
        rows = [
            [NAMES[name], significant(walker.value), ENDINGS[walker.ending]]
            for name, walker in self.by_name(step.walkers).items()
        ]
        return Sheet(_("Optimizers"), ["", self.symbol, _("end")], rows)

    def race_result(self, step: Step) -> dict[str, Any]:
        return {
            "reasons": self.by_name([walker.ending for walker in step.walkers]),
            "steps": self.by_name([walker.state.steps for walker in step.walkers]),
        }

    def by_name(self, values: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.names, values, strict=True))


RaceFrame = Frame[Any, Step, Any]


def before_last_move(frame: RaceFrame, racer: int) -> Walker:
    """In a race, an optimizer may have made its last move many steps ago."""
    step: Step = frame.run.steps[frame.step.walkers[racer].state.steps - 1]
    return step.walkers[racer]


def whole_trails(run: Run) -> list[Trail]:
    return _trails(run, run.reach())


@remember(last=3)
def _trails(run: Run, until: int) -> list[Trail]:
    drawn = _drawn_steps()
    steps: list[Step] = [run.steps[each] for each in drawn[: drawn.searchsorted(until)].tolist()]
    trails = []
    for racer, last in enumerate(run.steps[until].walkers):
        walkers = [step.walkers[racer] for step in steps if step.number < last.state.steps] + [last]
        trails.append(
            Trail(
                np.array([walker.state.steps for walker in walkers], dtype=float),
                np.array([walker.state.parameters for walker in walkers]),
                np.array([walker.value for walker in walkers]),
                last.ending is not None,
            )
        )
    return trails


@cache
def _drawn_steps() -> Any:
    """Every step at first, and then ever fewer. The strides are odd, to keep a zigzag."""
    numbers = [0]
    while numbers[-1] < 200_000:
        numbers.append(numbers[-1] + 1 + 2 * (numbers[-1] // 200))
    return np.array(numbers)
