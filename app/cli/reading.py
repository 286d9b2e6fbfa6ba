"""The command line's side of reading files: the options, and `mlsteps describe`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from mlsteps.core.data.source import TABLE
from mlsteps.core.data.table import Table
from mlsteps.core.language import _
from mlsteps.core.narration import Sheet
from mlsteps.core.notation import count

from .printing import print_json, print_sheet


def add_reading_arguments(parser: ArgumentParser) -> None:
    """For every command that takes a FILE."""


def reading_options(options: Namespace) -> dict[str, Any]:
    """Those that were given, as keywords for `Source.load`."""
    return {}


def describe(options: Namespace) -> None:
    table = TABLE.load(options.file, **reading_options(options))
    assert isinstance(table, Table)
    keys = ("name", "kind", "role", "missing", "mean")
    rows = [
        (
            column.name,
            "number" if column.is_number else "text",
            column.role,
            int(column.is_missing.sum()),
            column.mean,
        )
        for column in table.columns
    ]
    if options.json:
        columns = [dict(zip(keys, row, strict=True)) for row in rows]
        print_json({"rows": table.rows, "columns": columns})
    else:
        title = _("Rows in {name}: {rows}").format(name=table.name, rows=count(table.rows))
        print_sheet(Sheet(title, keys, rows))
