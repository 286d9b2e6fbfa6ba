"""The rows of a second table, as points for a model that was fitted to the first."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ...data import Features, Table
from ...data.column import Column
from ...data.loading import load_table
from ...data.missing_codes import without_missing_codes
from ...numerics import Floats, Integers
from ...text import InputError, _, listed, ngettext, read_number
from ..tables import in_units_of


def table_to_predict(data: Any) -> Table:
    """From a path, a DataFrame or an array. Even a square table is taken as rows."""
    return load_table(data, kind="points")


def points_of(data: Any, like: Features) -> tuple[Floats, Integers, int]:
    """The points in the units of `like`, their rows, and how many rows there are in all.

    Columns match by name, whatever their roles. Those of a plain array match by position.
    """
    codes, names = like.table.reading.asked.missing or "none", like.sources
    table = without_missing_codes(table_to_predict(data), codes)
    if isinstance(data, np.ndarray | list | tuple) and len(table.columns) == len(names):
        columns = list(table.columns)
    else:
        columns = _matching(table, names)
    given = dict(zip(names, columns, strict=True))
    values = np.array([_feature(name, like.table, given, table.name) for name in like.names]).T
    rows = np.flatnonzero(~np.isnan(values).any(axis=1))
    return in_units_of(like, values[rows]), rows, table.rows


def _feature(name: str, learned: Table, given: dict[str, Column], table_name: str) -> Floats:
    """A category that the first table does not have counts as missing."""
    if (source := learned.source_of(name)) == name:
        return _numbers(given[name], table_name)
    categories, codes = given[source].classes
    is_known = np.append(np.isin(categories, learned.column(source).classes.names), False)
    return np.where(
        is_known[codes], given[source].indicator(name.removeprefix(f"{source!s}=")), np.nan
    )


def _matching(table: Table, names: Sequence[str]) -> list[Column]:
    """A name may differ in case, if that leaves no doubt."""
    found = {each.name: each for each in table.columns}
    folded = Counter(name.casefold() for name in found)
    wanted = Counter(name.casefold() for name in names)
    alike = {name.casefold(): each for name, each in found.items()}
    for name in names:
        if folded[name.casefold()] == wanted[name.casefold()] == 1:
            found[name] = alike[name.casefold()]
    if missing := [name for name in names if name not in found]:
        text = ngettext(
            "The model needs the column {missing}, but “{name}” has only {columns}.",
            "The model needs the columns {missing}, but “{name}” has only {columns}.",
            len(missing),
        )
        own = listed(each.name for each in table.columns)
        raise InputError(text.format(missing=listed(missing), name=table.name, columns=own))
    return [found[name] for name in names]


def _numbers(column: Column, table_name: str) -> Floats:
    """In a short file, a few bad cells make a whole column text. Its numbers still count."""
    if column.is_number:
        return column.values
    texts, codes = column.classes
    numbers = np.full(len(texts) + 1, np.nan)  # The last is for the code −1 of an empty cell.
    for code, text in enumerate(texts):
        with suppress(InputError):
            numbers[code] = read_number(text)
    if texts and np.isnan(numbers).all():
        message = _("The model needs numbers in “{column}”, but “{name}” has text there.")
        raise InputError(message.format(column=column.name, name=table_name))
    return numbers[codes]
