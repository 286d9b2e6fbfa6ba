"""Making features of a text column: one for each category, which is 1 in its rows and else 0."""

from collections.abc import Sequence

from ..numerics import remember
from ..text import InputError, _, count, listed, plural
from .column import Column
from .table import Table

MOST_CATEGORIES = 30
_GLANCE = 2000  # Rows.


def one_hot(table: Table, names: Sequence[str], baseline: bool = False) -> tuple[str, ...]:
    """`names`, with names such as “island=Dream” in place of each text column.

    With a `baseline`, the first category has none. A model with an intercept needs that, since
    all of them together add up to 1.
    """
    # A name with a comma in it arrives in pieces from `--set columns=...`.
    for whole in (",".join(names), ", ".join(names)):
        if len(names) > 1 and any(each.name == whole for each in table.columns):
            names = (whole,)
    encoded: list[str] = []
    for name in names:
        source = table.column(table.source_of(name))
        if source.is_number:
            encoded.append(source.name)  # It equals `name`, but it can be translated.
        elif source.name == name:
            own = _names_for(table, source)
            encoded += own[1:] if baseline and len(own) > 1 else own
        else:
            check_category(source, name.removeprefix(f"{source.name!s}="))
            encoded.append(name)
    return tuple(encoded)


def _names_for(table: Table, column: Column) -> list[str]:
    if not 0 < (found := len(column.classes.names)) <= MOST_CATEGORIES:
        text = plural(
            "The column “{name}” holds text with {count} different values, "
            "and a feature may have from 1 to {most}.",
            found,
        )
        raise InputError(text.format(name=column.name, count=count(found), most=MOST_CATEGORIES))
    names = [f"{column.name!s}={each!s}" for each in column.classes.names]
    if taken := [name for name in names if table.source_of(name) != column.name]:
        raise InputError(_("The name “{name}” is already in use.").format(name=taken[0]))
    return names


def check_category(column: Column, category: str) -> None:
    if category not in column.classes.names:
        text = _("The column “{name}” has no value “{value}”; its values are {values}.")
        values = listed(column.classes.names)
        raise InputError(text.format(name=column.name, value=category, values=values))


@remember(last=2)
def choosable_columns(table: Table) -> list[str]:
    """Those of numbers, and those of text whose first rows have few categories."""
    return [
        each.name
        for each in table.columns
        if each.is_number
        or (each.role != "id" and 1 < len(set(each.values[:_GLANCE]) - {None}) <= MOST_CATEGORIES)
    ]
