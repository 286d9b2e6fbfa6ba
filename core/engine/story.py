"""A story is the numbers of a topic: its algorithm on given data, with given settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from ..data import remarks_on
from ..data.reading import Remark
from .pacing import on_stride
from .settings import Look, Parameters

SettingsT = TypeVar("SettingsT", bound=Parameters)
StepT = TypeVar("StepT")
Status = Literal["running", "done", "limit", "diverged"]


class Story(ABC, Generic[SettingsT, StepT]):
    """A topic on given data with given settings. Immutable, and used from several threads.

    The constructor raises InputError if the two do not fit. It runs for every frame of a drag
    that changes a setting, so it takes what is costly from `memory.remember`.
    """

    settings_type: ClassVar[type[Parameters]]
    look_type: ClassVar[type[Look]] = Look
    actions: ClassVar[tuple[type[Parameters], ...]] = ()  #: What `steps_after` understands.
    #: Whether its table of results has a row for each cluster, wherever it has clusters.
    lists_clusters: ClassVar[bool] = True
    #: Columns of results that explain an exported file, and would only take room in the window.
    only_exported: ClassVar[tuple[str, ...]] = ()
    step_bytes = 0  #: What its steps take, if they have an entry for each row.

    def __init__(self, data: Any, settings: SettingsT) -> None:
        self.data = data
        self.settings = settings

    @classmethod
    def for_preview(cls, data: Any, settings: SettingsT, step: int) -> Self:
        """A story of which only `step` will be shown, for one frame of a drag."""
        return cls(data, settings)

    @classmethod
    def starting_settings(cls, data: Any) -> dict[str, Any]:
        """Where the settings for a user's own data differ from the declared defaults."""
        return {}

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

    def cluster_count(self, step: StepT) -> int:
        """How many clusters can be named. A number must mean one cluster through the whole run."""
        return 0

    def cluster_numbers(self, step: StepT, columns: Mapping[str, Any]) -> Any:
        """Each row's cluster, from 1, or None. `columns` are the results of `step`."""
        return columns.get("cluster")

    def summary(self) -> str:
        """The data in use, in a few words: "344 rows · 4 columns · 2 rows left out"."""
        return ""

    @property
    def columns(self) -> Sequence[str]:
        """The names of the columns in use."""
        return ()

    @property
    def remarks(self) -> Sequence[Remark]:
        """On how the data was read, as far as they apply to this topic."""
        return remarks_on(self.data)

    def predictor(self, step: StepT) -> Callable[[Any], list[Any]] | None:
        """If the step has a model, a function from other data to a prediction for each row."""
        return None

    def settings_at(self, step: StepT) -> SettingsT:
        """The settings as they stand at `step`, where an edit or the data has decided one."""
        return self.settings
