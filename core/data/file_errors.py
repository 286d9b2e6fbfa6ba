"""What users are told when a file cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..numerics import Canceled
from ..text import InputError, _


@contextmanager
def reported_as_unreadable(path: Path) -> Iterator[None]:
    """Around opening and reading a file, which the system may refuse."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(_("The file “{name}” does not exist.").format(name=path.name)) from None
    except OSError as error:
        message = _("“{name}” cannot be read: {reason}.")
        raise InputError(message.format(name=path.name, reason=error.strerror or error)) from None


@contextmanager
def reported_as_damage(name: str) -> Iterator[None]:
    """Around a library's parser, which may raise anything at a broken file, even a Rust panic."""
    try:
        yield
    except (InputError, Canceled, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        message = _("“{name}” is damaged or cut short, so it cannot be read.")
        raise InputError(message.format(name=name)) from error
