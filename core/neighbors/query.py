"""What the two topics share about the query: its setting, and its distance written out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..arrays import Floats
from ..data.features import Features
from ..errors import InputError
from ..kinds import Vector
from ..language import _
from ..notation import decimals_for, factor, number, written_sum
from ..settings import Declared, setting
from .distance import EUCLIDEAN


@dataclass(frozen=True)
class Querying(Declared):
    query: tuple[float, ...] | None = setting(
        None,
        Vector(),
        _("Query"),
        _("The point to look up: one number for each column in use, in the file's units."),
        restarts=False,
    )

    def changed(self, **changes: Any) -> Self:
        """Other columns drop the query, whose numbers belong to the old ones."""
        new = super().changed(**changes)
        deciding = changes.keys() & {"columns", "label"}
        is_stale = any(getattr(new, name) != getattr(self, name) for name in deciding)
        return replace(new, query=None) if is_stale and "query" not in changes else new


def check_point(point: Sequence[float], features: Features) -> None:
    if len(point) != len(features.names):
        text = _("The point needs one number for each column in use, {columns}, but has {given}.")
        raise InputError(text.format(columns=len(features.names), given=len(point)))


def decimals_of(spans: Floats) -> int:
    """How many decimals suit coordinates in columns that have these ranges."""
    return decimals_for(float(spans[spans > 0].min(initial=spans.max())) or 1, 3)


def written_out(query: Iterable[float], point: Iterable[float], power: int, decimals: int) -> str:
    """The markup of a distance with its numbers put in."""
    form = "({} − {})<sup>2</sup>" if power == EUCLIDEAN else "|{} − {}|"
    pairs = list(zip(query, point, strict=True))
    terms = (form.format(number(a, decimals), factor(b, decimals)) for a, b in pairs)
    total = written_sum(terms, len(pairs), most=4)
    return f"√[{total}]" if power == EUCLIDEAN else total
