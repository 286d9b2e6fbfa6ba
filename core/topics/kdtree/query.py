"""The query of the kd-tree and of k-NN: its setting, its check, and its distances as text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from ...data import Features
from ...data.one_hot import check_category
from ...engine import Parameters, Real, Text, Vector, clean, setting
from ...numerics import LARGEST
from ...text import (
    N_,
    AmbiguousNumberError,
    InputError,
    certain_number,
    ngettext,
    plain_number,
    significant,
)


class QueryKind(Vector):
    """Numbers, among which the category of a text column may stand: “5.1, red”."""

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except AmbiguousNumberError:
            raise
        except ValueError:
            if isinstance(value, str):
                value = re.split(";" if ";" in value else ",", value.strip().strip("()[]"))
            items = [Text().clean(each).strip() for each in value]
        if not items or not all(items):
            raise ValueError
        return tuple(items)


class Querying(Parameters):
    query: tuple[float, ...] | None = setting(
        None,
        QueryKind(),
        N_("Query"),
        N_("The point whose neighbors are wanted: a number for each feature, in the file's units."),
        restarts=False,
    )

    def changed(self, **changes: Any) -> Self:
        """Other columns drop the query, whose numbers belong to the old ones."""
        new = super().changed(**changes)
        deciding = changes.keys() & {"columns", "label"}
        is_stale = any(getattr(new, name) != getattr(self, name) for name in deciding)
        return replace(new, query=None) if is_stale and "query" not in changes else new


def in_numbers(query: Sequence[Any], features: Features) -> tuple[float, ...]:
    """A query has a number for each feature, or else a value for each column of the table."""
    table, sources = features.table, features.sources
    has_words = any(isinstance(each, str) for each in query)
    if len(query) != len(sources) or (len(query) == len(features.names) and not has_words):
        return tuple(map(_number, query))
    given, numbers = dict(zip(sources, query, strict=True)), []
    for name in features.names:
        if (source := table.source_of(name)) == name:
            numbers.append(_number(given[name]))
        else:
            value = given[source]
            category = plain_number(value) if isinstance(value, float) else value
            check_category(table.column(source), category)
            numbers.append(float(name == f"{source!s}={category!s}"))
    return tuple(numbers)


def _number(value: float | str) -> float:
    if not isinstance(value, str):
        return value
    return float(clean(Real(-LARGEST, LARGEST), "query", certain_number(value)))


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
