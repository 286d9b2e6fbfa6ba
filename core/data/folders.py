"""Finding the files in a folder that holds one for each image or document."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ..numerics import checkpoint
from ..text import NN_, listed, reworded
from .reading import Remark


def files_in(folder: Path, is_wanted: Callable[[Path], bool], most: int) -> list[Path]:
    """At any depth, in natural order, without hidden files.

    The search stops once it has found more than `most`.
    """
    found = []
    for path in folder.rglob("*"):
        checkpoint()
        if not is_wanted(path) or not path.is_file():
            continue
        if not any(part.startswith(".") for part in path.relative_to(folder).parts):
            found.append(path)
        if len(found) > most:
            return found
    return sorted(found, key=lambda path: _natural_sort_key(path.as_posix()))


def _natural_sort_key(name: str) -> tuple[list[str | int], str]:
    """A sorting key that puts s2 before s10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name


def remarks_on_skipped(skipped: Sequence[Path], folder: Path) -> tuple[Remark, ...]:
    """The remark, if any, on the files that could not be read."""
    if not skipped:
        return ()
    text = NN_(
        "{count} file could not be read and was left out: {names}.",
        "{count} files could not be read and were left out: {names}.",
        len(skipped),
        names=reworded(listed_files, skipped, folder),
    )
    return (Remark(text),)


def listed_files(paths: Sequence[Path], folder: Path) -> str:
    return listed([path.relative_to(folder).as_posix() for path in paths], 5)
