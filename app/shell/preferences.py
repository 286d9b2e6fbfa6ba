"""What the window remembers between launches."""

import json
from pathlib import Path

from PySide6.QtCore import QSettings

_MOST_RECENT_FILES = 10


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "mlsteps", "mlsteps")


def own_folder() -> Path:
    """Where the preferences are, and the other files that mlsteps keeps for itself."""
    return Path(preferences().fileName()).parent


def recent_files() -> list[Path]:
    """The newest first."""
    try:
        return [Path(each) for each in json.loads(str(preferences().value("recent", "[]")))]
    except (ValueError, TypeError):
        return []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", json.dumps([str(each) for each in paths][:_MOST_RECENT_FILES]))


def forget_files() -> None:
    preferences().remove("recent")
