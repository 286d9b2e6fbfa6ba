"""Reading JSON records: a list of objects, or one object a line."""

import json
import re
from collections.abc import Iterator
from math import nan
from typing import Any

from ...numerics import checkpoint
from ...text import InputError, _
from ...text.escapes import with_whole_characters
from ..file_errors import reported_as_damage
from .files import check_cells
from .grid import Grid
from .matrices import grid_of_frame

#: A comment or a Markdown fence in front is then reported as a fault in the JSON.
_START = re.compile(rb'\s*+(?:(?:```|//|/\*)[^\n]*+\s*+)?(?:\[\s*+)?\{\s*+"')


def is_json(data: bytes) -> bool:
    return _START.match(data) is not None


def read_json(data: bytes, name: str) -> Grid:
    import pandas as pd

    with reported_as_damage(name):
        values = _values(with_whole_characters(data.decode()), name)
        records = [_flat(each) for each in _records(values, name)]
        keys = {key: None for each in records for key in each}
        check_cells(name, len(records) * len(keys))
        columns = {key: pd.Series([each.get(key, nan) for each in records]) for key in keys}
        grid = grid_of_frame(pd.DataFrame(columns, copy=False))
    grid.decimal = "."
    return grid


def _values(text: str, name: str) -> list[Any]:
    """The values that stand one after another in the text."""

    def between_objects(found: dict[str, Any]) -> dict[str, Any]:
        checkpoint()  # Without a call into Python, the decoder would let no other thread run.
        return found

    decoder = json.JSONDecoder(object_hook=between_objects)
    values, at, space = [], 0, re.compile(r"\s*")
    try:
        while (at := space.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            checkpoint(at / len(text))
            value, at = decoder.raw_decode(text, at)
            values.append(value)
    except json.JSONDecodeError as error:
        message = _("“{name}” is not valid JSON at line {line}, character {column}.")
        raise InputError(message.format(name=name, line=error.lineno, column=error.colno)) from None
    return values


def _records(values: list[Any], name: str) -> list[dict[str, Any]]:
    """The list may be wrapped in an object, as in `{"count": 2, "data": [{…}, {…}]}`."""
    lists = [values] if len(values) > 1 else values
    if isinstance(lists[0], dict):
        lists = [each for each in lists[0].values() if isinstance(each, list)]
    lists = [each for each in lists if each and all(isinstance(one, dict) for one in each)]
    if len(lists) != 1:
        message = _("“{name}” must hold one list of JSON records, with an object for each row.")
        raise InputError(message.format(name=name))
    return list(lists[0])


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    return dict(_fields(record)) if dict in map(type, record.values()) else record


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The fields of an inner object are named as `outer.inner`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
