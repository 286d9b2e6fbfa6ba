"""Guessing what each column is for."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from .table import Column, Role, Table

_ID_NAME = re.compile(r"(?i:(^|[\W_])id$|^id[\W_]|^index$)|[a-z](ID|Id)$")
_MANY_ROWS = 20


def with_guessed_roles(table: Table, unnamed_first: bool, given: Mapping[str, Role]) -> Table:
    roles: dict[str, Role] = {
        column.name: "id" if _ID_NAME.search(column.name) else column.role
        for column in table.columns
    }

    def can_spare_a_feature() -> bool:
        return table.rows > _MANY_ROWS and list(roles.values()).count("feature") >= 3

    first = table.columns[0]
    if _counts_rows(first) and len(roles) > 1 and (unnamed_first or can_spare_a_feature()):
        roles[first.name] = "id"
    labels = [
        each for each in table.columns if roles[each.name] == "ignored" and _has_classes(each)
    ]
    if not labels and can_spare_a_feature():
        labels = [each for each in (first, table.columns[-1]) if _has_classes(each)]
    if labels and "label" not in given.values():
        roles[labels[-1].name] = "label"
    roles |= {table.column(name).name: role for name, role in given.items()}
    columns = tuple(replace(column, role=roles[column.name]) for column in table.columns)
    return replace(table, columns=columns)


def _counts_rows(column: Column) -> bool:
    rows = np.arange(len(column.values))
    return column.is_number and any(np.array_equal(column.values, rows + one) for one in (0, 1))


def _has_classes(column: Column) -> bool:
    if not column.is_number:
        return 2 <= len(column.classes.names) <= min(len(column.values) - 1, 50)
    values = column.values[~column.is_missing]
    return bool((values == values.round()).all()) and 2 <= len(np.unique(values)) <= 10
