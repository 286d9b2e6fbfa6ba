"""Writing a file whole or not at all, and never over one that must stay."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..numerics import checkpoint
from ..text import InputError, _

_PART = ".mlsteps-{}.part"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written replaces `path` at the end. After an error or a cancel, nothing does."""
    target = path.expanduser().resolve()
    try:
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise InputError(
                _("“{name}” is read-only; choose another name.").format(name=path.name)
            )
        remove_leftovers(target.parent)
        _try_writing(target)
        # The system deletes this file even if the process is killed during a long export.
        with tempfile.TemporaryFile(dir=target.parent) as content:
            yield content
            content.seek(0)
            _put_in_place(content, target)
    except OSError as error:
        message = _("“{name}” cannot be written: {reason}.")
        raise InputError(message.format(name=path.name, reason=error.strerror)) from None


def _try_writing(target: Path) -> None:
    """So that a refusal comes before a long export, and not after it."""
    # On Windows, `tempfile` tries two billion names in a folder that it may not write to.
    part = _part_beside(target)
    part.touch(exist_ok=False)
    part.unlink(missing_ok=True)
    if target.is_file():
        with _reported_as_in_use(target):
            os.close(os.open(target, os.O_WRONLY))


@contextmanager
def _reported_as_in_use(target: Path) -> Iterator[None]:
    """Windows says only "Access is denied" of a file that another program has open."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EBUSY) or not target.is_file():
            raise
        message = _(
            "“{name}” is open in another program, such as Excel, or is protected; "
            "close it there, or choose another name."
        )
        raise InputError(message.format(name=target.name)) from None


def _part_beside(target: Path) -> Path:
    return target.parent / _PART.format(secrets.token_hex(4))


def _put_in_place(content: BinaryIO, target: Path) -> None:
    part = _part_beside(target)
    try:
        with part.open("xb") as file:
            with suppress(OSError):  # Some network drives have no locks.
                _lock(file)
            if target.exists():
                shutil.copymode(target, part)
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        checkpoint()
        with _reported_as_in_use(target):
            part.replace(target)
    finally:
        with suppress(OSError):  # It must not hide the first error. The next write removes it.
            part.unlink()


def remove_leftovers(folder: Path) -> None:
    """Delete the unfinished files of processes that were killed while they wrote."""
    for part in filter(Path.is_file, folder.glob(_PART.format("[0-9a-f]" * 8))):
        with suppress(OSError):  # It is still being written.
            with part.open("rb") as file:
                _lock(file)
            part.unlink()


def _lock(file: BinaryIO) -> None:
    """Windows needs no lock, since it refuses to delete a file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def refuse_an_input(path: Path, inputs: Iterable[Path]) -> None:
    """Raise InputError if `path` is one of these files, or a file in one of these folders."""
    target = path.expanduser().resolve()
    if not os.path.lexists(target):
        return
    for source in filter(os.path.exists, map(Path.expanduser, inputs)):
        if any(map(source.samefile, (target, *target.parents))):
            raise InputError(
                _("“{name}” is the input; choose another name.").format(name=path.name)
            )


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        text = _("The folder “{name}” cannot be made: {reason}.")
        raise InputError(text.format(name=folder.name, reason=error.strerror)) from None


def stamp_of(path: Path) -> object:
    """What changes when a file is written or replaced, or None if there is no such file."""
    try:
        status = path.expanduser().stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
