"""What a topic tells the shell: how to run its algorithm, and what to say about each step."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from ..text.blocks import Block, ResultTable
from ..text.captions import Caption, Note
from ..text.questions import Question
from .pacing import on_stride
from .settings import Look, Parameters

if TYPE_CHECKING:
    from .run import Frame

SettingsT = TypeVar("SettingsT", bound=Parameters)
StepT = TypeVar("StepT")
Status = Literal["running", "done", "limit", "diverged"]


@dataclass(frozen=True)
class ExtraFile:
    title: str  #: For the menu: "Picture in 16 colors, full size".
    suffix: str  #: Such as ".png".
    make: Callable[[], bytes]  #: Runs off the UI thread.


class Story(ABC, Generic[SettingsT, StepT]):
    """A topic on given data with given settings. Immutable, and used from several threads.

    The constructor raises InputError if the two do not fit. It runs for every frame of a drag
    that changes a setting, so it takes what is costly from `memory.remember`.
    """

    settings_type: ClassVar[type[Parameters]]
    look_type: ClassVar[type[Look]] = Look
    actions: ClassVar[tuple[type[Parameters], ...]] = ()  #: What `steps_after` understands.

    def __init__(self, data: Any, settings: SettingsT) -> None:
        self.data = data
        self.settings = settings

    @classmethod
    def starting_settings(cls, data: Any) -> dict[str, Any]:
        """Where the settings for a user's own data differ from the declared defaults."""
        return {}

    # The run

    @abstractmethod
    def steps(self) -> Iterator[StepT]:
        """The algorithm's steps. Exactly the last has a status other than "running"."""

    def steps_after(self, step: StepT, action: Any) -> Iterator[StepT]:
        """The steps, at least one, that follow when the user does `action` at `step`."""
        raise NotImplementedError

    @abstractmethod
    def status(self, step: StepT) -> Status: ...

    def is_key(self, step: StepT, position: int, is_long: bool) -> bool:
        """Whether Step stops at `step`, `position` steps after the start or the last edit."""
        return not is_long or on_stride(position)

    def prepare(self, frame: "Frame[Any, Any, Any]") -> None:
        """Derive, and remember, the large arrays that the view will ask for. Off the UI thread."""

    # The words

    @abstractmethod
    def caption(self, step: StepT) -> Caption:
        """What just happened, with this run's numbers, and at the end why it ended."""

    @abstractmethod
    def next_action(self, step: StepT) -> str:
        """The label of the Step button at a running `step`: "Step: move centroids"."""

    def stride_action(self, step: StepT, key: StepT) -> str:
        """The Step button's label where it skips to `key`. By default it counts the steps."""
        return ""

    @abstractmethod
    def arithmetic(self, frame: "Frame[Any, Any, Any]") -> Sequence[Block]: ...

    def question(self, frame: "Frame[Any, Any, Any]") -> Question | None:
        """What the class can predict at a running step. It may look at `frame.following`."""
        return None

    def headline(self, step: StepT) -> str:
        """A few words that tell this scene from those beside it: "cost 790.1"."""
        return self.caption(step).title

    def notes(self, look: Any) -> Sequence[Note]:
        return ()

    def summary(self) -> str:
        """The data in use, in a few words: "344 rows · 4 columns · 2 rows left out"."""
        return ""

    # The results

    @property
    def columns(self) -> Sequence[str]:
        """The names of the columns in use."""
        return ()

    def settings_at(self, step: StepT) -> SettingsT:
        """The settings as they stand at `step`, where an edit or the data has decided one."""
        return self.settings

    @abstractmethod
    def result(self, step: StepT) -> dict[str, Any]:
        """The topic's part of `mlsteps run --json`. It may hold NumPy values."""

    @abstractmethod
    def result_table(self, step: StepT) -> ResultTable:
        """The small table that `mlsteps run` prints."""

    def product(self, step: StepT) -> ExtraFile | None:
        """A file that only this topic makes, which Export offers beside the usual ones."""
        return None

    def row_results(self, step: StepT) -> Mapping[str, Any]:
        """New columns for the user's table, such as clusters or scores, each with a value for
        every row (see `Features.per_row`). With none, a CSV export holds `result_sheet`."""
        return {}
