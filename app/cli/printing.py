"""Output for the terminal."""

import json
import re
from collections.abc import Callable
from typing import Any

from mlsteps.core.engine.strict_json import plain
from mlsteps.core.text import ResultTable, aligned, shown

from ..process import process

_MOST_ROWS = 100
_DECIMALS = 4


def as_json(plain_value: Any) -> str:
    return json.dumps(plain_value, allow_nan=False, check_circular=False)


def print_json(value: Any) -> None:
    print(as_json(plain(value)))


def print_report(make_plain: Callable[[], Any]) -> None:
    """Without the garbage collector, which would search millions of new lists again and again."""
    process.acquire()
    try:
        print(as_json(make_plain()))
    finally:
        process.release()


def printable(text: str) -> str:
    """Text from a file, without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def print_table(table: ResultTable) -> None:
    rows = [table.header, *table.rows[:_MOST_ROWS]]
    lines = [[printable(shown(cell, _DECIMALS)) for cell in row] for row in rows]
    print(printable(table.title))
    print("\n".join(aligned(lines)))
    if len(table.rows) > _MOST_ROWS:
        print("  …")
