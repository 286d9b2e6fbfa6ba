"""Finding a topic's view, which is imported when it is first needed."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from mlsteps.core.engine import registry

if TYPE_CHECKING:
    from .view import View


def view_type(topic: str) -> "type[View[Any]]":
    """On the UI thread only: PySide completes its own types as they are first used."""
    entry = registry.find(topic)
    found: type[View[Any]] = resolve_name(f"mlsteps.app.topics.{topic}.view:{entry.story_path}View")
    return found
