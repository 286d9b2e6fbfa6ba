"""Telling a header of numbers, such as years or pandas' 0, 1, 2, from a first row."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import numpy as np

from ...numerics import Floats
from ..cells import Cell, kind_of, value_of

Verdict = Literal["names", "perhaps", "data"]
_ROW_NAMES_HEADER = re.compile(r"(?i)|name|id|country|region|sample|student|subject|year|item")


def classify_line(
    cells: Sequence[Cell], below: Sequence[Sequence[Cell]], numeric: Sequence[int], is_first: bool
) -> Verdict:
    """`numeric` are the columns of numbers. `is_first` says that no names stand above."""
    columns = [at for at in numeric if at < len(cells) and kind_of(cells[at]) == "number"]
    below = [row for row in below if columns and len(row) > columns[-1]]
    if not below:
        return "data"
    values = np.array([value_of(cells[at]) for at in columns])
    others = np.array([[value_of(row[at]) for at in columns] for row in below])
    is_labeled = kind_of(cells[0]) != "number"
    if _are_years(values, others, is_labeled) and (is_first or len(values) >= 3):
        return "names"
    if not is_first or not _is_monotonic(values):
        return "data"
    if len(values) >= 8 and np.mean([_is_monotonic(row) for row in others]) < 0.5:
        return "names"  # Such as wavelengths.
    if (values % 1).any() or any(_has_mark(cells[at]) for at in columns):
        return "data"
    if 0 in numeric and kind_of(cells[0]) == "word":
        return "names"
    if not _is_evenly_spaced(values):
        return "data"
    counts = values[0] in (0, 1) and values[1] == values[0] + 1
    if counts and cells[0] == "" and values[0] == 0:
        return "names"
    if np.mean(others % 1 > 0) > 0.5:  # Whole numbers over measurements.
        is_long = len(values) >= 3 and (counts or is_labeled or len(below) >= 5)
        return "names" if is_long or (counts and len(below) > 20) else "perhaps"
    if len(values) < 3 or np.mean([_is_evenly_spaced(row) for row in others]) >= 0.5:
        return "data"
    is_named = is_labeled and _ROW_NAMES_HEADER.fullmatch(str(cells[0]))
    return "names" if is_named or (counts and len(values) >= 5) else "perhaps"


def _are_years(values: Floats, others: Floats, is_labeled: bool) -> bool:
    if (values % 1).any() or values.min() < 1800 or values.max() > 2100:
        return False
    is_far = not ((others > 1000) & (others < 4000)).any()
    if len(values) == 1:
        return is_labeled and is_far
    if not _is_monotonic(values):
        return False
    if len(values) >= 4 and _is_evenly_spaced(values):
        return bool(np.mean([_is_evenly_spaced(row) for row in others]) < 0.5)
    are_alike = np.mean(((others >= 1800) & (others <= 2100)).all(axis=1)) >= 0.5
    are_close = np.abs(np.diff(values)).max() <= 10
    return not are_alike and (is_far or bool(are_close and (is_labeled or len(values) >= 3)))


def _has_mark(cell: Cell) -> bool:
    return isinstance(cell, str) and ("." in cell or "," in cell)


def _is_monotonic(values: Floats) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))


def _is_evenly_spaced(values: Floats) -> bool:
    return len({b - a for a, b in pairwise(values)}) == 1
