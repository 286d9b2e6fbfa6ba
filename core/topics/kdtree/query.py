"""The query of the kd-tree and of k-NN: its setting, its check, and its distances as text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from ...data import Features
from ...engine import Parameters, Vector, setting
from ...text import InputError, _, ngettext, shortened, significant

LONGEST_NAME = 24


class Querying(Parameters):
    query: tuple[float, ...] | None = setting(
        None,
        Vector(),
        _("Query"),
        _("The point whose neighbors are wanted: a number for each feature, in the file's units."),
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
        text = ngettext(
            "The point needs {columns} coordinate, but has {given}.",
            "The point needs {columns} coordinates, but has {given}.",
            len(features.names),
        )
        raise InputError(text.format(columns=len(features.names), given=len(point)))


def length(value: float) -> str:
    """A distance, to three digits."""
    return significant(value, 3)


def lengths(first: float, second: float) -> tuple[str, str]:
    """Two numbers that are compared, with enough digits to tell them apart."""
    for digits in range(3, 12):
        one, other = significant(first, digits), significant(second, digits)
        if one != other:
            return one, other
    return length(first), length(second)


def point_name(features: Features, position: int) -> str:
    """What a sentence calls a point: “Eger”, or “point 3”."""
    name = shortened(features.name_of(position), LONGEST_NAME)
    return name if features.are_named else _("point {number}").format(number=name)
