"""Output for the terminal."""

import json
import re
from typing import Any

from mlsteps.core.engine.strict_json import plain
from mlsteps.core.text import ResultTable, shown

_MOST_ROWS = 100
_DECIMALS = 4


def as_json(value: Any) -> str:
    return json.dumps(plain(value), allow_nan=False)


def print_json(value: Any) -> None:
    print(as_json(value))


def printable(text: str) -> str:
    """Text from a file, without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def print_table(table: ResultTable) -> None:
    rows = [table.header, *table.rows[:_MOST_ROWS]]
    lines = [[printable(shown(cell, _DECIMALS)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print(printable(table.title))
    for first, *rest in lines:
        cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
        print("  " + "  ".join(cells))
    if len(table.rows) > _MOST_ROWS:
        print("  …")
