"""From a column's cells to numbers or text, with a remark on each cell that did not fit."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...numerics import Floats, Integers, Mask, checkpoint
from ...text import N_, NN_, editable, quotable, reworded, series
from ..cells import MISSING, NEVER_A_CLASS, PERHAPS_A_CLASS, Cell, Number, number_in, text_of
from ..column import Column
from ..reading import SPACES, Remark
from .grid import lines_text

_ENOUGH_WORDS = 1000  # After so many different words and no number, a column is text.
COUNT = re.compile(r"0|-?[1-9][0-9]{0,14}")  #: An integer that a float holds exactly.
_CODE = re.compile(r"[A-Z][A-Z\d/]{0,4}")


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Every field has an entry for each row."""

    raw: NDArray[Any]
    point: Floats  #: The value with a decimal point, or NaN.
    comma: Floats
    is_empty: Mask
    is_word: Mask  #: Neither a number nor a mark for a missing one, such as NA.
    has_signs: Mask
    is_number: Mask
    codes: Integers | None = None  #: Cells with the same code are equal. Floats have none.

    @classmethod
    def of(cls, raw: NDArray[Any], is_one_column: bool = True) -> "Cells":
        """The cells of a whole matrix may begin with any number of names."""
        if raw.dtype.kind == "f":
            never, is_finite = np.zeros(len(raw), dtype=bool), np.isfinite(raw)
            if is_finite.all():
                return cls(raw, raw, raw, never, never, never, is_finite)
            infinite = np.isinf(raw)
            values = np.where(infinite, np.nan, raw) if infinite.any() else raw
            return cls(raw, values, values, np.isnan(raw), infinite, never, is_finite)
        codes, found = pd.factorize(raw)
        # A code of −1, for NaN or None, picks the last entry.
        distinct = [*(c if isinstance(c, float) else str(c).strip() for c in found.tolist()), ""]
        cells = np.array(distinct, dtype=object)
        is_empty, is_mark = cells == "", np.fromiter(map(MISSING.__contains__, distinct), bool)
        may_be_text = is_one_column and len(distinct) > _ENOUGH_WORDS
        if may_be_text and not any(map(_number, distinct[:_ENOUGH_WORDS])):
            numbers: list[Number | None] = [None] * len(distinct)
        else:
            numbers = []
            for start in range(0, len(distinct), 2**16):
                checkpoint()
                numbers += map(_number, distinct[start : start + 2**16])
        is_number = np.fromiter(map(bool, numbers), bool)
        parsed = np.full((len(distinct), 3), (math.nan, math.nan, 0))
        if is_number.any():
            parsed[is_number] = [(n.point, n.comma, bool(n.signs)) for n in numbers if n]
        is_word, has_signs = ~(is_number | is_empty | is_mark), parsed[:, 2] > 0
        point = parsed[codes, 0]
        comma = parsed[codes, 1] if is_number.any() else point
        kinds = (is_empty, is_word, has_signs, is_number)
        parts: Any = (cells[codes], point, comma, *(each[codes] for each in kinds), codes)
        return cls(*parts)

    def __getitem__(self, rows: Mask) -> "Cells":
        if self.codes is None:
            return Cells.of(self.raw[rows])
        return Cells(*(getattr(self, each.name)[rows] for each in fields(self)))

    def distinct(self) -> tuple[Integers, NDArray[Any]]:
        """For each row, its position among the different cells, or −1 for NaN; and those cells."""
        if self.codes is None:
            return pd.factorize(self.raw)
        positions, codes = pd.factorize(self.codes)
        rows = np.empty(len(codes), dtype=np.intp)
        rows[positions] = np.arange(len(positions))
        return positions, self.raw[rows]

    @cached_property
    def needs(self) -> dict[str, Mask]:
        """For each decimal mark, the cells that are numbers with that one only."""
        no_point, no_comma = np.isnan(self.point), np.isnan(self.comma)
        return {".": no_comma & ~no_point, ",": no_point & ~no_comma}

    @cached_property
    def ambiguous(self) -> list[int]:
        """The rows with cells like 1,234."""
        if self.point is self.comma:
            return []
        return np.flatnonzero(np.abs(self.point - self.comma) > 0).tolist()

    def with_mark(self, mark: str) -> Floats:
        """The numbers, with this decimal mark wherever it can be one."""
        first, second = (self.point, self.comma) if mark == "." else (self.comma, self.point)
        return first if first is second else np.where(np.isnan(first), second, first)

    @cached_property
    def are_numbers(self) -> bool:
        """Whether it is numeric with few words, and not classes such as 2, 3 and “more”."""
        words, numbers = (int(np.count_nonzero(each)) for each in (self.is_word, self.is_number))
        if np.count_nonzero(self.has_signs) == numbers > 0:  # Such as the points (2,3) and (5,4).
            signed = self.raw[self.has_signs]
            if all(re.fullmatch(r"\([\d.,]+\)", cell) for cell in signed):
                return False
        if not numbers:
            return not words and not set(self.distinct()[1].tolist()) & {"None", "none", "-", "."}
        if words <= max(1, numbers / 20):
            return True
        has_many_values = len(pd.unique(self.with_mark(".")[self.is_number])) > min(10, numbers / 2)
        has_few_words = words <= numbers / 4 or len(pd.unique(self.raw[self.is_word])) <= 5
        return numbers > words and has_many_values and has_few_words

    @property
    def are_codes(self) -> bool:
        """Digits padded with zeros, such as 0042."""
        if self.codes is None:
            return False
        some = [str(cell) for cell in self.raw[self.is_number][:1000]]
        is_even = len(set(map(len, some))) == 1 and all(map(str.isdecimal, some))
        return is_even and len(some[0]) >= 4 and any(cell[0] == "0" for cell in some)

    @property
    def are_plain_counts(self) -> bool:
        """Whether writing its numbers out again gives back its cells."""
        written = () if self.codes is None else self.raw[self.is_number | self.is_word]
        return all(not isinstance(cell, str) or COUNT.fullmatch(cell) for cell in written)

    @property
    def may_group_thousands(self) -> bool:
        """Such as 419 and 2.570. If that were 2.57 padded with a zero, 419 would be padded too."""
        doubtful = self.raw[self.ambiguous[:1000]]
        has_whole = len(self.ambiguous) < np.count_nonzero(self.is_number)
        return bool(has_whole) and any(cell.endswith("0") for cell in doubtful)


def _number(cell: Cell) -> Number | None:
    if isinstance(cell, str):
        return number_in(cell)
    return Number(cell, cell) if math.isfinite(cell) else None


def decimal_mark(
    columns: Sequence[Cells], separator: str | None, asked: str | None
) -> tuple[str, bool]:
    """The file's decimal mark, and whether that is more than a guess."""
    if asked is not None:
        return asked, True
    numeric = [each for each in columns if each.codes is not None and each.are_numbers]
    point, comma = (sum(np.count_nonzero(each.needs[mark]) for each in numeric) for mark in ".,")
    if point or comma:
        return "," if comma > point else ".", True
    doubtful = [each for each in numeric if each.ambiguous]
    if any("," in each.raw[each.ambiguous[0]] for each in doubtful):
        return "," if separator in (";", SPACES) else ".", False
    # Whole numbers beside 1.250, and never a 1.25, are what thousands points look like.
    grouped = [each for each in doubtful if 2 < len(each.ambiguous) < each.is_number.sum()]
    grouped += [each for each in doubtful if each.may_group_thousands]
    return "," if separator == ";" and (grouped or not doubtful) else ".", False


def column_mark(cells: Cells, mark: str) -> str:
    """The decimal mark that most of a column's cells need, or else the file's `mark`."""
    if cells.codes is None:
        return mark
    point, comma = (np.count_nonzero(cells.needs[each]) for each in ".,")
    return mark if point == comma else "," if comma > point else "."


def number_remarks(cells: Cells, name: str, mark: str, in_doubt: str) -> list[Remark]:
    """`in_doubt` holds the marks that could be taken either way in a cell like 1,234."""
    if cells.point is cells.raw:  # They came as numbers, and all are finite or missing.
        return []
    remarks, mark = [], column_mark(cells, mark)
    values, other = cells.with_mark(mark), "," if mark == "." else "."

    def reading(row: int) -> str:
        cell, value = quotable(cells.raw[row]), reworded(editable, values[row])
        return N_(
            "In “{column}”, “{cell}” is read as {value}.", column=name, cell=cell, value=value
        )

    if cells.ambiguous and not (cells.needs["."].any() or cells.needs[","].any()):
        row = cells.ambiguous[0]
        if set(cells.raw[row]) & set(in_doubt) or (in_doubt and cells.may_group_thousands):
            offer = N_("Read it as {value}", value=reworded(editable, cells.with_mark(other)[row]))
            remarks.append(Remark(reading(row), offer, {"decimal": other}))
    elif cells.needs[other].any():
        remarks.append(Remark(reading(int(cells.needs[other].argmax()))))
    if cells.has_signs.any():
        rows = np.flatnonzero(cells.has_signs)[:1000].tolist()
        signs = {(found.signs if (found := number_in(cells.raw[r])) else ""): r for r in rows[::-1]}
        units = {each.strip("()*") for each in signs} - {""}
        is_partly = "%" in units and cells.has_signs.sum() < np.count_nonzero(values > 0)
        if len(units) > 1:
            text = N_(
                "“{column}” mixes the signs {signs}, and its numbers are read without them.",
                column=name,
                signs=reworded(series, sorted(units)),
            )
            remarks.append(Remark(text))
        elif noted := [row for each, row in signs.items() if set(each) & set("%(*")]:
            remarks.append(Remark(reading(noted[0]), routine=not is_partly))
    return remarks


def word_remarks(cells: Cells, name: str) -> list[Remark]:
    """For the words in a column of numbers."""
    if cells.point is cells.raw or not len(words := np.flatnonzero(cells.is_word)):
        return []
    text = NN_(
        "In “{column}”, row {rows} holds “{cell}”, which is no number, so it is missing.",
        "In “{column}”, rows {rows} hold text such as “{cell}”, so they are missing.",
        len(words),
        column=name,
        rows=lines_text(words + 1),
        cell=quotable(text_of(cells.raw[words[0]])),
    )
    return [Remark(text)]


def text_column(
    cells: Cells, name: str, marks: set[str], asked: str | None
) -> tuple[Column, list[Remark]]:
    """`marks` are those that the file uses for missing numbers."""
    codes, found = cells.distinct()
    distinct, remarks = [text_of(cell) for cell in found.tolist()], []
    missing = {"", *NEVER_A_CLASS}
    for mark in sorted(PERHAPS_A_CLASS.intersection(distinct)):
        is_code = all(_CODE.fullmatch(each) for each in set(distinct) - missing)
        is_missing = asked == "missing" if asked else mark in marks and not is_code
        missing |= {mark} if is_missing else set()
        if asked is None and is_missing:
            text = N_("In “{column}”, “{mark}” is read as missing.", column=name, mark=mark)
            remarks.append(Remark(text, N_("Read it as a class"), {"na": "class"}, routine=True))
        elif asked is None:
            text = N_("In “{column}”, “{mark}” is read as a class.", column=name, mark=mark)
            remarks.append(Remark(text, N_("Read it as missing"), {"na": "missing"}, routine=True))
    texts = [None if each in missing else each for each in distinct]
    if len(texts) > _ENOUGH_WORDS:  # Too many to be classes, and slow to sort.
        return Column(name, np.array([*texts, None], dtype=object)[codes], "ignored"), remarks
    return Column(name, np.empty(0, dtype=object), "ignored").recoded(texts, codes), remarks


def mixed_remarks(cells: Cells, name: str) -> list[Remark]:
    """For a column that is read as text though it is mostly numbers."""
    words = np.flatnonzero(cells.is_word)
    if not 0 < len(words) <= cells.is_number.sum():
        return []
    text = NN_(
        "“{column}” is read as text, since {count} cell holds words such as “{cell}”.",
        "“{column}” is read as text, since {count} cells hold words such as “{cell}”.",
        len(words),
        column=name,
        cell=quotable(str(cells.raw[words[0]])),
    )
    return [Remark(text, N_("Use its numbers"), roles={name: "feature"})]
