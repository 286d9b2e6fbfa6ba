"""A topic is its story, and the functions that turn one of its frames into words and pictures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..text.blocks import Block, ResultTable
from ..text.captions import Caption
from ..text.questions import Question
from .marks import Picture
from .marks.panel import Panel
from .story import Story

FrameT = TypeVar("FrameT")


@dataclass(frozen=True)
class ExtraFile:
    title: str  #: For the menu: "Picture in 16 colors, full size".
    suffix: str  #: Such as ".png".
    make: Callable[[], bytes]  #: Runs off the UI thread.


@dataclass(frozen=True)
class Results:
    """Each is a function of the story and a step, and is called only when it is asked for."""

    #: The topic's part of `mlsteps run --json`. It may hold NumPy values.
    values: Callable[[Any, Any], dict[str, Any]] = lambda _story, _step: {}
    #: The small table that `mlsteps run` prints.
    table: Callable[[Any, Any], ResultTable] = lambda _story, _step: ResultTable("", (), ())
    #: New columns for the user's table, with a value for every row (see `Features.per_row`).
    #: With none, a CSV export holds `table`.
    columns: Callable[[Any, Any], Mapping[str, Any]] = lambda _story, _step: {}
    #: A file that only this topic makes, which Export offers beside the usual ones.
    file: Callable[[Any, Any], ExtraFile | None] = lambda _story, _step: None


@dataclass(frozen=True)
class Topic(Generic[FrameT]):
    """The functions run off the UI thread, when a frame is about to be shown."""

    story: type[Story[Any, Any]]
    caption: Callable[[FrameT], Caption]
    picture: Callable[[FrameT], Picture] = lambda _frame: Picture()
    panel: Callable[[FrameT], Panel] = lambda _frame: Panel()
    arithmetic: Callable[[FrameT], Sequence[Block]] = lambda _frame: ()
    #: What the class can predict at a running step. It may look at `frame.following`.
    question: Callable[[FrameT], Question | None] = lambda _frame: None
    results: Results = Results()
