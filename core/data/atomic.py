"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..numerics import checkpoint
from ..text import InputError, _


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written replaces `path` at the end. After an error or a cancel, nothing does."""
    target = path.expanduser().resolve()
    temporary = target.with_name(f".mlsteps-{secrets.token_hex(4)}.part")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        checkpoint()
        temporary.replace(target)
    except OSError as error:
        message = _("“{name}” cannot be written: {reason}.")
        raise InputError(message.format(name=path.name, reason=error.strerror)) from None
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()
