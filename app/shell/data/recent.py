"""The list of recent files, which the window remembers between launches."""

import json
from pathlib import Path

from ..preferences import preferences

_MOST = 10


def recent_files() -> list[Path]:
    """The newest first."""
    try:
        return [Path(each) for each in json.loads(str(preferences().value("recent", "[]")))]
    except (ValueError, TypeError):
        return []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", json.dumps([str(each) for each in paths][:_MOST]))


def forget_files() -> None:
    preferences().remove("recent")
