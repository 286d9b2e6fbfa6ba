"""What mlsteps and the child process send each other. None of it holds the user's objects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine.generators.step import Step
from ..text import current_language

MOST_STEPS = 20_000
MOST_PRINTS = 200
MOST_GIGABYTES = 2


class Code(NamedTuple):
    """A file as it was when it was read."""

    path: str
    text: str


class Shape(NamedTuple):
    """What a result must be, so that it can be drawn and checked."""

    lengths: tuple[int | None, ...] = ()  #: With None for any length.
    among: range | None = None  #: If it holds positions or labels, those that there are.


def labels_of(rows: int) -> Shape:
    """The label −1 is for a point without a cluster."""
    return Shape((rows,), range(-1, max(rows, 100)))


class Formula(NamedTuple):
    """An argument that the child turns into a function of a position."""

    text: str
    variables: tuple[str, ...]
    is_gradient: bool = False


@dataclass(frozen=True)
class Request:
    code: Code
    seconds: float  #: The longest wait for a step.
    arguments: Mapping[str, Any] | None = None  #: With None, it only asks for the `Definition`.
    shapes: Mapping[str, Shape] = field(default_factory=dict)
    most_steps: int | None = None  #: The code is left after so many, which is no fault.
    language: str = field(default_factory=current_language)


class Parameter(NamedTuple):
    """A setting's declaration, without the functions that cannot be sent."""

    default: Any
    kind: type
    kind_fields: dict[str, Any]
    label: str
    help: str


class Definition(NamedTuple):
    title: str
    like: str
    titles: dict[str, str]
    takes_labels: bool
    first: str  #: The name of the first parameter.
    wanted: dict[str, bool]  #: The other parameters that are no settings, and if each is required.
    settings: dict[str, Parameter]
    line: int


class Printed(NamedTuple):
    line: int | None
    text: str


class Changed(NamedTuple):
    """An array was changed in place after this line had yielded it."""

    line: int | None
    name: str


class Fault(Exception):
    """Why a run cannot go on. faults.py has the sentence for each kind."""

    def __init__(self, kind: str, line: int | None = None, words: Any = None) -> None:
        super().__init__(kind, line, words)
        self.kind, self.line = kind, line
        self.words: Mapping[str, Any] = words or {}


#: None ends a reply.
Message = Definition | Step | Printed | Changed | Fault | None
