"""Units of measurement, in a row under the names or after each number of a column."""

import re

import numpy as np

from ...text import N_, reworded, series
from ..cells import kind_of
from ..column_names import is_label_name
from ..reading import Remark
from .columns import Cells

_SYMBOL = (
    r"[kcmnµμMG]?(?:m|g|s|l|L|N|J|W|V|Pa|Hz|mol)[²³]?(?:/\w+)?|°[CF]|"
    r"(?i:years?|yrs?|days?|h|min|sec|in|ft|lbs?|kcal|mph)"
)
#: What a row of units may hold.
UNIT = re.compile(
    rf"[(\[].*[)\]]|.*[°%‰µ²³$€£].*|{_SYMBOL}|-|(?i:units?|usd|eur|int|integer|float|double|string)"
)
_MEASURE = re.compile(rf"(.{{0,30}}?\d)\s?({_SYMBOL})")
_SAMPLE = 200
_MOST_LEVELS = 10  # Up to this many repeating values, such as doses, are classes.


def without_unit(cells: Cells, name: str) -> tuple[Cells, list[Remark]]:
    """A column such as 12 kg, 15 kg as its numbers. Different units are never mixed."""
    words = cells.raw[np.flatnonzero(cells.is_word)[:_SAMPLE]].tolist()
    are_measures = sum(map(is_measure, words)) * 2 > len(words)
    if not are_measures or cells.are_numbers or _are_levels(cells, name):
        return cells, []
    codes, distinct = cells.distinct()
    measures = [_split(cell) for cell in distinct.tolist()]
    found = sorted({unit for _number, unit in measures if unit})
    if len(found) > 1:
        text = N_(
            "“{column}” mixes the units {units}, so it is read as text.",
            column=name,
            units=reworded(series, found),
        )
        return cells, [Remark(text)]
    bare = Cells.of(np.array([number for number, _unit in measures], dtype=object)[codes])
    if not bare.are_numbers:
        return cells, []
    if cells.is_number.any():
        text = N_(
            "In “{column}”, the numbers that have no unit are taken to be in {unit} too.",
            column=name,
            unit=found[0],
        )
        return bare, [Remark(text)]
    text = N_("“{column}” is read as numbers, without the unit {unit}.", column=name, unit=found[0])
    return bare, [Remark(text, routine=True)]


def is_measure(cell: object) -> bool:
    return bool(_split(cell)[1])


def _are_levels(cells: Cells, name: str) -> bool:
    words = cells.raw[cells.is_word].tolist()
    most = len(words) - 1 if is_label_name(name) else len(words) / 2
    return len(set(words)) <= min(_MOST_LEVELS, most)


def _split(cell: object) -> tuple[object, str]:
    found = _MEASURE.fullmatch(cell) if isinstance(cell, str) else None
    return (found[1], found[2]) if found and kind_of(found[1]) == "number" else (cell, "")
