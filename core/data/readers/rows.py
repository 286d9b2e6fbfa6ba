"""Which rows below the header are data, and which are empty, notes, totals or another table."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np

from ...numerics import Floats, Integers, Mask
from ...text import N_, NN_, quotable
from ..cells import text_of
from ..reading import Remark
from .columns import Cells, column_mark
from .grid import Grid, lines_text

_TOTAL = re.compile(
    r"(?:grand |sub)?totals?\b.*|.*\btotal|sum(?:a|me|ma)?|gesamt|insgesamt|razem|ogółem|összesen"
    r"|celkem|totale|totaal|toplam|итого|всего|合计|总计|合計|합계|σ",
    re.IGNORECASE,
)
_MEAN = re.compile(r"mean|average|avg|średnia|átlag|среднее|mittelwert|moyenne|平均值?", re.I)
_STATISTIC = re.compile(
    r"s\.?d\.?|std.*|st\.? ?dev.*|standard.*|var(?:iance)?|m[ie]di[aá]n[ae]?|min(?:imum)?\.?"
    r"|ma(?:x|ks)(?:imum)?\.?|count|n|range|odchylenie.*|wariancja|szórás|écart.type|varianz"
    r"|медиана|дисперсия|ско|мин(?:имум)?|макс(?:имум)?|标准差|方差|中位数|最[大小]值",
    re.IGNORECASE,
)
NOTE = re.compile(
    r"[*†(\[©].*|.*(?::\s|://|：).+|.{40,}|(?i:source|note)s?\b.*|[\da-z]\)\s.+|_{3,}", re.DOTALL
)
_LONGEST_FOOTER = 100


def data_rows(
    grid: Grid, columns: Sequence[Cells], mark: str, totals: str | None
) -> tuple[Mask, list[Remark]]:
    rows = _Rows(grid, columns, mark)
    rows.drop_repeated_headers()
    rows.drop_second_table()
    rows.drop_notes()
    if totals != "keep":
        rows.drop_statistics()
        rows.drop_leading_total()
        while rows.drop_total(surely=totals == "drop"):
            totals = None
    return rows.kept, rows.remarks


class _Rows:
    def __init__(self, grid: Grid, columns: Sequence[Cells], mark: str) -> None:
        self.names, self.first_line = grid.names, grid.first_line
        self.columns, self.mark = columns, mark
        self.numeric = [
            each
            for each in columns
            if np.count_nonzero(each.is_number) >= (np.count_nonzero(each.is_word) or 1)
        ]
        shape, counter = (3, len(columns[0].raw)), np.min_scalar_type(2 * len(columns))
        # For each row: its filled cells, and its numbers and words in the numeric columns.
        self.filled, self.numbers, self.words = np.zeros(shape, dtype=counter)
        for each in columns:
            self.filled += ~each.is_empty
        for each in self.numeric:
            self.numbers += each.is_number
            self.words += each.is_word
        self.kept: Mask = self.filled > 0
        if grid.must_keep is not None:
            self.kept |= grid.must_keep
        self.follows_gap = self.kept & ~np.roll(self.kept, 1)
        self.follows_gap[:1] = False
        self.remarks: list[Remark] = []

    @cached_property
    def values(self) -> list[Floats]:
        return [each.with_mark(column_mark(each, self.mark)) for each in self.numeric]

    def texts(self, row: int) -> list[str]:
        return ["" if each.is_empty[row] else text_of(each.raw[row]) for each in self.columns]

    def drop_repeated_headers(self) -> None:
        """They occur in files that were concatenated."""
        candidates = np.flatnonzero((self.words > 0) & (self.numbers == 0))[:10_000]
        if repeats := [int(row) for row in candidates if self.texts(row) == self.names]:
            self.kept[repeats] = False
            text = NN_(
                "Line {lines} repeats the header, so it is skipped.",
                "Lines {lines} repeat the header, so they are skipped.",
                len(repeats),
                lines=lines_text([row + self.first_line for row in repeats]),
            )
            self.remarks.append(Remark(text, routine=True))

    def drop_second_table(self) -> None:
        """It begins with an empty line, perhaps a title, and names in the numeric columns."""
        is_names = (self.words >= max(2, len(self.numeric) / 2)) & (self.numbers == 0) & self.kept
        for row in np.flatnonzero(is_names)[:100].tolist():
            start = row - 1 if row and self.filled[row - 1] == 1 else row
            if self.follows_gap[start] and len(set(self.texts(row))) > 1:
                self._drop_from(start)
                return

    def drop_notes(self) -> None:
        """Lines below the last row of data, unless they are rows that only lack their numbers."""
        if not self.numeric:
            return
        usual = np.median(self.filled[self.kept][:1000])
        is_row = self.kept & (self.numbers > self.words) & (self.filled * 2 > usual)
        if not is_row.any():
            return
        after = len(is_row) - int(is_row[::-1].argmax())
        for row in np.flatnonzero(self.kept[after:])[:_LONGEST_FOOTER] + after:
            text = next(filter(None, self.texts(row)), "")
            is_apart = self.follows_gap[row] and not self.numbers[row]
            is_short = self.filled[row] == 1 < usual or self.filled[row] * 2 <= usual
            is_note = is_apart or (is_short and self.words[row]) or NOTE.fullmatch(text)
            is_detail = self.follows_gap[row] and self.words[row]
            is_detail = is_detail and (is_short or NOTE.fullmatch(text))
            is_prose = text and is_note and not self.numbers[row:].any()
            if is_detail or (is_prose and (is_apart or is_short or self.words[row] > 1)):
                self._drop_from(int(row))
                return

    def _is_named(self, row: int, *names: re.Pattern[str]) -> bool:
        words = (text_of(each.raw[row]) for each in self.columns if each.is_word[row])
        return any(name.fullmatch(word.rstrip(": ")) for word in words for name in names)

    def _sums_up(self, row: int, others: Integers) -> bool:
        """Whether a row that is called a total or a mean is one, in at least half of its cells."""
        if len(others) < 2 or not self._is_named(row, _TOTAL, _MEAN):
            return False
        as_mean = self._is_named(row, _MEAN)
        present = [each for each in self.values if not np.isnan(each[row])]
        fitting = sum(_summarizes(each[row], each[others], as_mean, False) for each in present)
        return fitting * 2 >= len(present) > 0

    def drop_statistics(self) -> None:
        """Last rows such as Mean, SD, Min and Max, if the mean or the total among them is right."""
        rows = np.flatnonzero(self.kept)
        names = (_TOTAL, _MEAN, _STATISTIC)
        block = list(takewhile(lambda row: self._is_named(row, *names), rows[:-13:-1]))
        if len(block) > 1 and any(self._sums_up(r, rows[: -len(block)]) for r in block):
            self._drop_totals(block[::-1])

    def drop_leading_total(self) -> None:
        """Statistics offices put the total in the first row."""
        first = int(self.kept.argmax())
        if self._is_named(first, _TOTAL):
            if self._sums_up(first, np.flatnonzero(self.kept)[1:]):
                self._drop_totals([first])
            else:
                self.remarks.append(Remark(_perhaps_a_total(first + self.first_line)))

    def _drop_totals(self, rows: Sequence[int]) -> None:
        self.kept[rows] = False
        text = NN_(
            "Line {lines} sums up the other rows, so it is skipped.",
            "Lines {lines} sum up the other rows, so they are skipped.",
            len(rows),
            lines=lines_text([row + self.first_line for row in rows]),
        )
        self.remarks.append(Remark(text, N_("Read it as data"), {"totals": "keep"}))

    def drop_total(self, surely: bool) -> bool:
        """The last row, if it holds the sums or means of those above. Otherwise only a warning."""
        rows = np.flatnonzero(self.kept)
        if len(rows) < 3 or not self.numeric:
            return False
        last, others = int(rows[-1]), rows[:-1]
        if surely or self._sums_up(last, others) or self._is_unnamed_total(last, others):
            self._drop_totals([last])
            return True
        if self._is_named(last, _TOTAL, _MEAN):
            text = _perhaps_a_total(last + self.first_line)
            self.remarks.append(Remark(text, N_("Skip it"), {"totals": "drop"}))
        return False

    def _is_unnamed_total(self, row: int, others: Integers) -> bool:
        """A row without a word such as “Total” is a total only if every sum is exact."""
        present = [each for each in self.values if not np.isnan(each[row])]
        if any(each.is_word[row] for each in self.columns) or len(present) < 2 or len(others) < 5:
            return False
        above = slice(row) if row == len(others) else others
        return all(_summarizes(each[row], each[above], False, True) for each in present)

    def _drop_from(self, row: int) -> None:
        line, first = row + self.first_line, quotable(" ".join(self.texts(row)))
        text = N_(
            "The table ends before line {line}, “{text}”; the rest is skipped.",
            line=line,
            text=first,
        )
        self.remarks.append(Remark(text, routine=not self.numbers[row:].any()))
        self.kept[row:] = False


def _perhaps_a_total(line: int) -> str:
    return N_(
        "Line {line} may be a total, but its numbers differ, so it is read as data.", line=line
    )


def _summarizes(value: float, above: Floats, as_mean: bool, strictly: bool) -> bool:
    above = above[~gaps] if (gaps := np.isnan(above)).any() else above
    if np.count_nonzero(above) < (4 if strictly else 1):
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        expected = above.mean() if as_mean else above.sum()
        return bool(np.isclose(value, expected, rtol=1e-9 if strictly else 0.01, atol=0))
