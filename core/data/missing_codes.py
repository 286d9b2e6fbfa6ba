"""Numbers that stand for a missing value, such as −9999."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..numerics import Floats
from ..text import N_, editable, listed, reworded
from .reading import Remark
from .table import Table

_USUAL_CODES = (-9999.0, -999.0, -99.0)
_MANY_VALUES = 20


def without_missing_codes(table: Table, asked: str | None) -> Table:
    """`asked` is the option `missing`: codes between commas, "none", or None for a guess."""
    if asked == "none":
        return table
    given = [float(code) for code in asked.split(",")] if asked else None
    columns, names_by_code = list(table.columns), dict[float, list[str]]()
    for at, column in enumerate(table.columns):
        if not column.is_number or not (codes := given or _codes_among(column.values)):
            continue
        values = np.where(np.isin(column.values, codes), np.nan, column.values)
        columns[at] = replace(column, values=values)
        for code in () if given else codes:
            names_by_code.setdefault(code, []).append(column.name)
    remarks = (*(_remark(*each) for each in names_by_code.items()), *table.reading.remarks)
    return replace(table, columns=tuple(columns)).with_reading(remarks=remarks)


def _codes_among(values: Floats) -> list[float]:
    """The usual codes that lie far below all other values."""
    if np.fmin.reduce(values) not in _USUAL_CODES:
        return []
    others = values[~np.isin(values, _USUAL_CODES) & ~np.isnan(values)]
    if not len(others):
        return []
    lowest, highest, codes = float(others.min()), float(others.max()), []
    for code in _USUAL_CODES:
        times = np.count_nonzero(values == code)
        # Among incomes −99 is near for their spread, but nothing else is negative.
        is_no_chance = code < -99 or times > 1 or len(others) >= _MANY_VALUES
        is_lone_negative = lowest >= 0 and is_no_chance
        is_far = lowest - code > max(highest - lowest, -code / 2)
        if times and (is_far or is_lone_negative):
            codes.append(code)
    return codes


def _remark(code: float, names: Sequence[str]) -> Remark:
    text = N_(
        "In {columns}, {code} lies far from all other values, so it is read as missing.",
        columns=reworded(listed, names, 4),
        code=reworded(editable, code),
    )
    return Remark(text, N_("Read it as a number"), {"missing": "none"})
