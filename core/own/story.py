"""The steps of a user's algorithm, which the child process computes all at once."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from ..engine import Status, Story, marks, registry
from ..engine.generators.step import Step
from ..engine.generators.story import GeneratorStory
from ..engine.tables.split import without_tests
from . import process
from .faults import error_for
from .likeness.base import Likeness
from .messages import Changed, Code, Definition, Fault, Printed, Request

_VALUES_A_SECOND = 50_000  # What a slow but right loop gets through. Larger data gets more time.


@dataclass
class Outcome:
    steps: list[Step] = field(default_factory=list)
    #: Each with the number of steps that came before it.
    printed: list[tuple[int, Printed]] = field(default_factory=list)
    changed: Changed | None = None
    fault: Fault | None = None
    has_diverged: bool = False  #: Whether the fault is an overflow that a large rate explains.

    @property
    def can_be_shown(self) -> bool:
        return self.fault is None or self.fault.kind == "endless" or self.has_diverged


class OwnStory(GeneratorStory):
    """A fault refuses the whole run, so that the window keeps the last good one.

    Only the steps of a run that never ends, or that diverges, can still be watched.
    """

    code: ClassVar[Code]
    definition: ClassVar[Definition]
    likeness_type: ClassVar[type[Likeness]]
    echo: ClassVar[Any]  #: It is called with each thing that the code prints.

    def __init__(self, data: Any, settings: Any, most_steps: int | None = None) -> None:
        Story.__init__(self, data, settings)
        self.likeness = likeness = self.likeness_type(self.definition, data, settings)
        if data is not None:
            self.features = likeness.features
            self.split = without_tests(self.features)
        self.shapes = likeness.shapes()
        self._decided = settings.changed(
            **{name: v for name, v in likeness.decided().items() if name in settings.values()}
        )
        self.outcome = self.outcome_for(likeness, most_steps)
        self.as_yielded, fault = self.outcome.steps, self.outcome.fault
        self.step_bytes = sum(_bytes_of(step) for step in self.as_yielded)
        if fault and not self.outcome.can_be_shown:
            raise error_for(fault, self.code, [each for _step, each in self.outcome.printed])

    @classmethod
    def for_preview(cls, data: Any, settings: Any, step: int) -> Self:
        """The step after it shows whether the run goes on."""
        return cls(data, settings, most_steps=step + 2)

    @classmethod
    def outcome_for(cls, likeness: Likeness, most_steps: int | None = None) -> Outcome:
        definition, outcome = cls.definition, Outcome()
        arguments = {definition.first: likeness.first_argument()}
        arguments |= {n: likeness.argument(n) for n in definition.wanted if n in likeness.given}
        arguments |= {name: likeness.own_values[name] for name in definition.settings}
        size = 0 if likeness.data is None else likeness.features.points.size
        seconds = process.STEP_SECONDS + size / _VALUES_A_SECOND
        request = Request(cls.code, seconds, arguments, likeness.shapes(), most_steps)
        for message in process.ask(request):
            match message:
                case Step():
                    outcome.steps.append(message)
                case Printed():
                    outcome.printed.append((len(outcome.steps), message))
                    cls.echo(message.text)
                case Changed():
                    outcome.changed = outcome.changed or message
                case Fault():
                    outcome.fault, is_huge = message, message.kind == "infinite"
                    outcome.has_diverged = is_huge and likeness.may_diverge and bool(outcome.steps)
        return outcome

    @classmethod
    def starting_settings(cls, data: Any) -> dict[str, Any]:
        usual = registry.find(cls.definition.like).story.starting_settings(data)
        return {name: v for name, v in usual.items() if name in cls.settings_type().values()}

    def steps(self) -> Iterator[Step]:
        """A step also has the results of earlier ones, unless it has newer values."""
        results: dict[str, Any] = {}
        fault, last = self.outcome.fault, self.as_yielded[-1]
        ending: Status = "diverged" if self.outcome.has_diverged else "running" if fault else "done"
        for yielded in self.as_yielded:
            step = copy(yielded)
            step.results = results = results | yielded.results
            step.marks = (*map(self._restored, step.marks),) or (*self.likeness.marks_for(results),)
            if yielded is last and step.status == "running":
                step.status = ending
            yield step
        if fault:
            raise error_for(fault, self.code)

    def _restored(self, mark: marks.Mark) -> marks.Mark:
        """The child does not send the given points back."""
        if isinstance(mark, marks.DataPoints) and not len(mark.points):
            return marks.DataPoints(self.features.points, mark.labels, mark.names)
        return mark

    def figures(self, step: Step) -> dict[str, Any]:
        """Positions and labels are no measures."""
        positions = {name for name, shape in self.shapes.items() if shape.among}
        return {name: v for name, v in super().figures(step).items() if name not in positions}

    @property
    def columns(self) -> Sequence[str]:
        return () if self.data is None else super().columns

    def summary(self) -> str:
        return "" if self.data is None else super().summary()


def _bytes_of(step: Step) -> int:
    """Of the arrays in its results and its marks."""
    in_marks = (value for mark in step.marks for value in vars(mark).values())
    return sum(getattr(value, "nbytes", 0) for value in (*step.results.values(), *in_marks))
