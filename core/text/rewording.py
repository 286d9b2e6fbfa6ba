"""Marked texts with a count, a list or a number, for what is kept while the language changes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .language import N_
from .numbers import counted

_WHOLE = "{text}"


class _Call(partial[str]):
    def __format__(self, specification: str) -> str:
        return self()


def reworded(write: Callable[..., str], *arguments: Any) -> str:
    """A marked text, which `write(*arguments)` writes anew whenever it is `translated`."""
    return N_(_WHOLE, text=_Call(write, *arguments))


def NN_(one: str, many: str, amount: int, /, **values: Any) -> str:
    """As `counted`, but marked."""
    return reworded(partial(counted, **values), one, many, amount)
