"""Which rows below the header are data, and which are empty, notes, totals or another table."""

import re
from collections.abc import Sequence

import numpy as np

from ...arrays import Floats, Integers, Mask
from ...language import _, ngettext
from ..reading import Remark
from .cells import text_of
from .columns import Cells, own_mark
from .grid import Grid, excerpt, lines_text

_TOTAL = re.compile(
    r"(?:grand |sub)?totals?\b.*|.*\btotal|sum(?:a|me|ma)?|gesamt|insgesamt|razem|ogółem|összesen"
    r"|celkem|totale|totaal|toplam|итого|всего|合计|总计|合計|합계|σ",
    re.IGNORECASE,
)
_MEAN = re.compile(r"mean|average|avg|średnia|átlag|среднее|mittelwert|moyenne|平均值?", re.I)
NOTE = re.compile(r"[*†(\[©].*|.*(?::\s|://).+|.{40,}|(?i:source|note)s?\b.*", re.DOTALL)
_LONGEST_FOOTER = 100


def data_rows(
    grid: Grid, columns: Sequence[Cells], mark: str, totals: str | None
) -> tuple[Mask, list[Remark]]:
    rows = _Rows(grid, columns)
    rows.drop_repeated_headers()
    rows.drop_second_table()
    rows.drop_notes()
    if totals != "keep":
        values = [each.under(own_mark(each, mark)) for each in rows.numeric]
        while rows.drop_total(values, surely=totals == "drop"):
            totals = None
    return rows.kept, rows.remarks


class _Rows:
    def __init__(self, grid: Grid, columns: Sequence[Cells]) -> None:
        self.names, self.first_line, self.columns = grid.names, grid.first_line or 1, columns
        self.numeric = [
            each
            for each in columns
            if np.count_nonzero(each.is_number) >= (np.count_nonzero(each.is_word) or 1)
        ]
        shape, counter = (3, len(columns[0].raw)), np.min_scalar_type(2 * len(columns))
        self.filled, self.numbers, self.strays = np.zeros(shape, dtype=counter)
        for each in columns:
            self.filled += ~each.is_empty
        for each in self.numeric:
            self.numbers += each.is_number
            self.strays += each.is_word
        self.kept: Mask = self.filled > 0
        if grid.spare is not None:
            self.kept |= grid.spare
        self.follows_gap = self.kept & ~np.roll(self.kept, 1)
        self.follows_gap[:1] = False
        self.remarks: list[Remark] = []

    def texts(self, row: int) -> list[str]:
        return ["" if each.is_empty[row] else text_of(each.raw[row]) for each in self.columns]

    def drop_repeated_headers(self) -> None:
        """As files have that were joined end to end."""
        suspects = np.flatnonzero((self.strays > 0) & (self.numbers == 0))[:10_000]
        if repeats := [int(row) for row in suspects if self.texts(row) == self.names]:
            self.kept[repeats] = False
            text = ngettext(
                "Line {lines} repeats the header, so it is skipped.",
                "Lines {lines} repeat the header, so they are skipped.",
                len(repeats),
            )
            lines = lines_text([row + self.first_line for row in repeats])
            self.remarks.append(Remark(text.format(lines=lines), routine=True))

    def drop_second_table(self) -> None:
        """It shows by an empty line, perhaps a title, and new names over the numbers."""
        is_names = (self.strays >= max(2, len(self.numeric) / 2)) & (self.numbers == 0) & self.kept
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
        is_row = self.kept & (self.numbers > self.strays) & (self.filled * 2 > usual)
        if not is_row.any():
            return
        after = len(is_row) - int(is_row[::-1].argmax())
        for row in np.flatnonzero(self.kept[after:])[:_LONGEST_FOOTER] + after:
            text = next(filter(None, self.texts(row)), "")
            is_apart = self.follows_gap[row] and not self.numbers[row]
            is_short = self.filled[row] == 1 < usual or self.filled[row] * 2 <= usual
            is_note = is_apart or (is_short and self.strays[row]) or NOTE.fullmatch(text)
            is_detail = self.follows_gap[row] and self.strays[row]
            is_detail = is_detail and (is_short or NOTE.fullmatch(text))
            is_prose = text and is_note and not self.numbers[row:].any()
            if is_detail or (is_prose and (is_apart or is_short or self.strays[row] > 1)):
                self._drop_from(int(row))
                return

    def drop_total(self, values: Sequence[Floats], surely: bool) -> bool:
        """The last row, if it holds the sums or means of those above. Otherwise only a warning."""
        rows = np.flatnonzero(self.kept)
        if len(rows) < 3 or not values:
            return False
        last, texts = int(rows[-1]), self.texts(int(rows[-1]))
        words = [
            t.rstrip(": ") for t, c in zip(texts, self.columns, strict=True) if c.is_word[last]
        ]
        is_total, is_mean = (any(map(each.fullmatch, words)) for each in (_TOTAL, _MEAN))
        present = [each for each in values if not np.isnan(each[last])]
        if not (is_total or is_mean or surely):
            if words or len(present) < 2 or len(rows) < 6:
                return False
            matches = all(_summarizes(each, rows, False, strictly=True) for each in present)
        else:
            fitting = sum(_summarizes(each, rows, is_mean, strictly=False) for each in present)
            matches = surely or fitting * 2 >= len(present) > 0
        line = last + self.first_line
        if matches:
            self.kept[last] = False
            text = _("Line {line} sums up the rows above it, so it is skipped.").format(line=line)
            self.remarks.append(Remark(text, _("Read it as data"), {"totals": "keep"}))
        elif is_total or is_mean:
            text = _("Line {line} may be a total, but its numbers differ, so it is read as data.")
            self.remarks.append(Remark(text.format(line=line), _("Skip it"), {"totals": "drop"}))
        return matches

    def _drop_from(self, row: int) -> None:
        text = _("The table ends before line {line}, “{text}”; the rest is skipped.")
        first = excerpt(" ".join(self.texts(row)))
        is_prose = not self.numbers[row:].any()
        self.remarks.append(
            Remark(text.format(line=row + self.first_line, text=first), routine=is_prose)
        )
        self.kept[row:] = False


def _summarizes(values: Floats, rows: Integers, as_mean: bool, strictly: bool) -> bool:
    above = values[: rows[-1]] if rows[-1] == len(rows) - 1 else values[rows[:-1]]
    above = above[~gaps] if (gaps := np.isnan(above)).any() else above
    if np.count_nonzero(above) < (4 if strictly else 1):
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        expected = above.mean() if as_mean else above.sum()
        return bool(np.isclose(values[rows[-1]], expected, rtol=1e-9 if strictly else 0.01, atol=0))
