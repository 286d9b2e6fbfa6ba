"""Marked texts with a count, a list or a number, for what is kept while the language changes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .language import N_, ngettext

_WHOLE = "{text}"


class _Call(partial[str]):
    def __format__(self, specification: str) -> str:
        return self()


def reworded(write: Callable[..., str], *arguments: Any) -> str:
    """A marked text, which `write(*arguments)` writes anew whenever it is `translated`."""
    return N_(_WHOLE, text=_Call(write, *arguments))


def NN_(one: str, many: str, count: int, /, **values: Any) -> str:
    """As `N_`, for a sentence that `ngettext` translates."""
    return reworded(_counted, one, many, count, values)


def _counted(one: str, many: str, count: int, values: dict[str, Any]) -> str:
    return ngettext(one, many, count).format(**values)
