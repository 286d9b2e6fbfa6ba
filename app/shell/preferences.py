"""What the window remembers between launches."""

from pathlib import Path

from PySide6.QtCore import QSettings


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "mlsteps", "mlsteps")


def own_folder() -> Path:
    """Where the preferences are, and the other files that mlsteps keeps for itself."""
    return Path(preferences().fileName()).parent
