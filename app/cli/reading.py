"""The command line's side of reading files: the options, and `mlsteps describe`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import Any

from mlsteps.core.data.loading import load_table, require_numbers
from mlsteps.core.data.reading import SEPARATORS, Remark
from mlsteps.core.text import N_, ResultTable, _, translated

from .printing import print_json, print_table, printable

_OPTIONS = {
    "separator": ("TEXT", N_("a character, or comma, semicolon, tab, space, gaps, bar or none")),
    "decimal": ("MARK", N_("the decimal mark: point or comma")),
    "header": ("LINE", N_("the line with the column names, from 1, or none")),
    "encoding": ("NAME", N_("such as utf-8, cp1250 or gb18030")),
    "sheet": ("NAME", N_("a workbook's sheet, by name or by number from 1")),
    "variable": ("NAME", N_("the array in a .mat or .npz file")),
    "transpose": ("yes|no", N_("whether each line is a column")),
    "totals": ("keep|drop", N_("what to do with a last row of totals")),
    "na": ("class|missing", N_("what NA means in a column of text")),
    "missing": ("CODE|none", N_("a number that stands for a missing value, such as -9999")),
    "kind": ("points|distances|covariance", N_("whether the rows are points or a matrix")),
}


def add_reading_arguments(parser: ArgumentParser) -> None:
    """For every command that takes a FILE."""
    group = parser.add_argument_group(_("how FILE is read, where the guess is wrong"))
    for name, (placeholder, about) in _OPTIONS.items():
        group.add_argument(f"--{name}", metavar=placeholder, help=translated(about))
    about = _("a column's role: feature, label, id or ignored")
    group.add_argument("--role", action="append", type=_role, metavar="COLUMN=ROLE", help=about)


def _role(text: str) -> tuple[str, str]:
    column, equals, role = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(_("“{text}” is not COLUMN=ROLE").format(text=text))
    return column.strip(), role.strip().lower()


def reading_options(options: Namespace) -> dict[str, Any]:
    """Those that were given, as keywords for `Source.load`."""
    given = {name: value for name in _OPTIONS if (value := getattr(options, name)) is not None}
    return given | ({"roles": dict(options.role)} if options.role else {})


def print_remarks(remarks: Sequence[Remark], beside_json: bool = False) -> None:
    """How the data was read, each remark with the options that would read it the other way.

    Beside JSON, only those that matter are printed, and on stderr.
    """
    for remark in remarks:
        if not (beside_json and remark.routine):
            print(printable(_with_options(remark)), file=sys.stderr if beside_json else sys.stdout)


def _with_options(remark: Remark) -> str:
    if not remark.offer:
        return remark.text
    words = [f"--{name} {_spelled(name, value)}" for name, value in remark.options.items()]
    for column, role in remark.roles.items():
        pair = f"{column!s}={role}"
        words.append(f"--role {pair}" if column.isidentifier() else f'--role "{pair}"')
    return f"{remark.text} ({remark.offer}: {' '.join(words)})"


def _spelled(name: str, value: Any) -> str:
    if name == "transpose":
        return "yes" if value else "no"
    words = {mark: word for word, mark in SEPARATORS.items()} | {".": "point", 0: "none"}
    return str(words.get(value, value))


def describe(options: Namespace) -> None:
    table = load_table(options.file, **reading_options(options))
    require_numbers(table)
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
        print_json({"rows": table.rows, "kind": table.kind, "columns": columns})
    else:
        print_table(ResultTable(f"{table.name}: {table.summary()}", keys, rows))
        found = {name: v for name, v in table.reading.found.given().items() if v is not False}
        print(printable(" · ".join(f"{name}: {_spelled(name, v)}" for name, v in found.items())))
    print_remarks(table.reading.remarks, options.json)
