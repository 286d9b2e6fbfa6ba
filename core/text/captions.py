"""The words that go with a step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Caption(NamedTuple):
    title: str  #: "Iteration 2 · Assign"
    text: str

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"


@dataclass(frozen=True)
class Note:
    """Something to know about the picture, perhaps with a one-click `offer` to change it."""

    text: str
    offer: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    look: Mapping[str, Any] = field(default_factory=dict)
