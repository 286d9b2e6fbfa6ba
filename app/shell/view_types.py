"""Finding a topic's view and its panel, which are imported when they are first needed."""

from pkgutil import resolve_name
from typing import Any

from mlsteps.core.engine import registry

from .picture_view import PictureView
from .view import View


def view_type(topic: str) -> type[View[Any]]:
    """On the UI thread only: PySide completes its own types as they are first used."""
    if not registry.find(topic).has_view:
        return PictureView
    found: type[View[Any]] = resolve_name(f"mlsteps.app.topics.{topic}.view:VIEW")
    return found
