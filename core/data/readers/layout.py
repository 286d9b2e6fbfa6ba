"""Where a table begins among a file's first lines: past titles and comments, with which names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, pairwise, takewhile, zip_longest
from statistics import multimode

from ...text import N_, NN_, InputError, _, ngettext, quotable
from ..cells import Cell, Kind, is_date, kind_of, text_of, value_of
from ..file_errors import no_rows
from ..reading import SPACES, Options, Remark
from .grid import Grid
from .numeric_names import classify_line
from .orange import orange_header
from .units import UNIT, is_measure

_LONGEST_PREAMBLE = 40


@dataclass(frozen=True)
class Line:
    number: int  #: From 1, as an editor or a spreadsheet counts.
    cells: Sequence[Cell]  #: Without spaces around them.
    is_comment: bool = False

    @cached_property
    def kinds(self) -> list[Kind]:
        return list(map(kind_of, self.cells))

    @cached_property
    def filled(self) -> int:
        return len(self.cells) - self.kinds.count("empty")

    @property
    def has_content(self) -> bool:
        return bool(self.filled) and not self.is_comment

    def joined(self, separator: str) -> str:
        return separator.join(map(str, self.cells))

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def counted(self, kind: Kind, columns: Sequence[int]) -> int:
        return sum(self.kinds[each] == kind for each in columns if each < len(self.cells))


def find_layout(
    sample: Sequence[Line], name: str, header: int | None, separator: str | None
) -> tuple[Grid, list[Line]]:
    """A grid that has no columns yet, and the sample's lines from the first row of data on."""
    spaced = separator == SPACES  # Then a title may look like many cells.
    lines = [line for line in sample if line.has_content]
    if not lines:
        raise no_rows(name)
    if header is None and (grid := orange_header([line.cells for line in sample[:3]])):
        if not (body := [line for line in lines if line.number >= grid.first_line]):
            raise no_rows(name)
        return replace(grid, first_line=body[0].number), body

    shape = _Shape(lines, spaced)
    doubt = None
    if header is None:
        headers, doubt = shape.find_header()
        headers = headers or shape.commented_header(sample)
    else:
        headers = [line for line in sample if line.number == header and line.filled]
        if header and not headers:
            message = _("Line {line} of “{name}” is empty, so it cannot be the header.")
            raise InputError(message.format(line=header, name=name))
    if headers:
        body = [line for line in lines if line.number > headers[-1].number]
        if header is None and body and shape.holds_only_units(body[0]):
            headers.append(body.pop(0))
    else:
        body = shape.without_titles(lines)
    if not body:
        raise no_rows(name)

    chosen, given = _names(headers, shape)
    names = _one_name_per_column(given, body, chosen, name, separator == ",")
    remarks = [doubt] if doubt else []
    remarks += _title_remarks([line for line in lines if line.number < (headers or body)[0].number])
    if len(headers) > 1:
        text = N_(
            "Lines {first} to {last} are read as the header.",
            first=headers[0].number,
            last=headers[-1].number,
        )
        offer = N_("Use only line {line}", line=chosen)
        remarks.append(Remark(text, offer, {"header": chosen}))
    if given and names[1:] == given:
        text = N_("The header has one name too few, so the first column is read as row names.")
        remarks.append(Remark(text, routine=spaced))
    return Grid(names, [], Options(header=chosen), remarks, first_line=body[0].number), body


class _Shape:
    """What the rows of data look like, and so which lines are something else."""

    def __init__(self, lines: list[Line], spaced: bool) -> None:
        self.lines, self.spaced = lines, spaced
        rows = [line for line in lines if "number" in line.kinds] or lines
        if all(line.filled == 1 for line in lines):
            words = [e for e in lines if e.number > rows[0].number and "word" in e.kinds]
            rows = lines if len(words) >= len(rows) else rows  # Texts, of which a few are numbers.
        widest = max(line.filled for line in rows)
        rows = [line for line in rows if line.filled > 1 or widest == 1]
        self.width = most_common(len(line.cells) for line in rows)
        self.filled = most_common(line.filled for line in rows)
        kind_counts = list(map(Counter, zip_longest(*(row.kinds for row in rows))))[: self.width]
        firsts = [row.cells[0] for row in rows if len(row.cells) == self.width]
        self.has_row_names = len(set(firsts)) == len(firsts) and not any(
            value_of(cell) % 1 > 0 for cell in firsts
        )
        self.numeric = [at for at, n in enumerate(kind_counts) if n["number"] >= max(n["word"], 1)]

    def find_header(self) -> tuple[list[Line], Remark | None]:
        """The lines of the header, if any, and what is doubtful about that."""
        lines = self.lines[self._past_preamble() :]
        first = next((at for at, line in enumerate(lines) if self._is_row(line)), None)
        if first is None:
            top = self.without_titles(lines)[:2]
            columns = zip(*(line.cells for line in top), strict=False)
            is_data = any(all(map(is_measure, column)) for column in columns)
            return [] if is_data else top[:1], None
        above = next((at for at in reversed(range(first)) if self._is_names(lines[at])), None)
        for at in range(0 if above is None else above + 1, first + 1):
            if doubt := self._numbers_as_names(lines, at, None if above is None else lines[above]):
                return [lines[at]] * (doubt.options["header"] != lines[at].number), doubt
        if above is None:
            return [], None
        headers = [lines[above]]
        for line in reversed(lines[max(above - 3, 0) : above]):
            if line.number == headers[0].number - 1 and self._is_names(line, sparse=True):
                headers.insert(0, line)
        # A lone word in the one column of numbers is more likely a bad cell than a second header.
        is_lone = len(headers) > 1 and headers[-1].counted("word", self.numeric) == 1
        if is_lone and not _is_units(headers[-1]) and _can_name(headers[-2], headers):
            headers.pop()
        return headers, None

    def commented_header(self, sample: Sequence[Line]) -> list[Line]:
        """A header in a comment, as `numpy.savetxt` writes it."""
        first = self.without_titles(self.lines)[0].number
        comments = [line for line in sample if line.is_comment and line.number < first]
        fitting = (line for line in comments[::-1][:2] if len(line.cells) == self.width)
        return [line for line in fitting if self.width > 1 and self._is_names(line)][:1]

    def holds_only_units(self, line: Line) -> bool:
        """Whether it has units over numeric columns, and dashes or nothing over the others."""
        units = {at: text_of(cell) for at, cell in enumerate(line.cells) if cell not in ("", "-")}
        fit = all(at in self.numeric and UNIT.fullmatch(unit) for at, unit in units.items())
        return fit and "number" not in line.kinds and (bool(units) or line.filled > 1)

    def without_titles(self, lines: list[Line]) -> list[Line]:
        def is_title(line: Line) -> bool:
            if self.spaced:
                return len(line.cells) != self.width
            if len(line.cells) < self.width:
                return "word" in line.kinds or line.filled * 2 <= self.filled
            return line.filled == 1 < self.filled and "word" in line.kinds

        return lines[len(list(takewhile(is_title, lines))) :] or lines

    def _past_preamble(self) -> int:
        """The position of a header that follows metadata lines which look like rows, or 0."""
        lines, start = self.lines, 0
        for at, (before, line) in enumerate(pairwise(lines[: _LONGEST_PREAMBLE + 1]), 1):
            is_apart = line.number > before.number + 1
            are_details = 0 in self.numeric or all(e.filled < self.filled for e in lines[:at])
            is_names = self._is_names(line) and len(set(line.cells) - {""}) == line.filled
            if is_names and (is_apart or (are_details and line.counted("word", self.numeric) > 1)):
                rows = sum(map(self._is_row, lines[:at]))
                is_repeat = any(line.cells == each.cells for each in lines[:at])
                has_words = all(each.kinds[0] == "word" for each in lines[:at])
                if rows and has_words and not is_repeat and rows < len(lines) - at - 1:
                    start = at
        return start

    def _is_row(self, line: Line) -> bool:
        numbers = line.counted("number", self.numeric)
        is_full = line.filled * 2 > self.filled and numbers >= line.counted("word", self.numeric)
        is_detail = str(line.cells[0]).endswith(":") or len(line.cells) < min(self.width, 3)
        fits = len(line.cells) == self.width or not self.spaced
        return bool(numbers) and is_full and fits and not is_detail

    def _is_names(self, line: Line, sparse: bool = False) -> bool:
        if self.spaced and len(line.cells) not in (self.width - self.has_row_names, self.width):
            return False
        words, numbers = (line.counted(kind, self.numeric) for kind in ("word", "number"))
        if len(line.cells) == self.width - 1:  # R leaves out the name of its row names.
            words = max(words, line.kinds.count("word") - (line.filled == 1 and not self.spaced))
        if self.numeric == [0] and line.kinds[0] == "empty" and line is self.lines[0]:
            return line.kinds.count("word") == self.width - 1  # Only the row numbers are numbers.
        if sparse:
            return words > numbers and (line.filled > 1 or self.filled == 1)
        is_wide = line.filled * 2 >= self.filled and words * 3 >= len(self.numeric)
        is_title = line.filled == 1 < self.filled and line.cells[0] != "" and not self.spaced
        return words > numbers and is_wide and not is_title

    def _numbers_as_names(self, lines: list[Line], at: int, above: Line | None) -> Remark | None:
        """A remark if line `at` is or may be a header of numbers. It offers the other reading."""
        line = lines[at]
        if self.spaced and len(line.cells) != self.width:
            return None
        below = [each.cells for each in lines[at + 1 : at + 40] if self._is_row(each)]
        verdict = classify_line(line.cells, below, self.numeric[:64], is_first=above is None)
        if verdict == "data" or line.filled * 2 <= self.filled:
            return None
        if verdict == "perhaps":
            text = N_("Line {line} is read as data.", line=line.number)
            return Remark(text, N_("Read it as the header"), {"header": line.number})
        text = N_("Line {line} holds numbers, but is read as the header.", line=line.number)
        is_plain = "word" in line.kinds and line.kinds.count("number") > 5
        other = {"header": above.number if above else 0}
        return Remark(text, N_("Read it as data"), other, routine=is_plain)


def most_common(counts: Iterable[int]) -> int:
    """The largest one if several are equally common."""
    return max(multimode(counts))


def _is_units(line: Line) -> bool:
    units = [bool(UNIT.fullmatch(text_of(cell))) for cell in line.cells if cell != ""]
    return sum(units) * 2 > len(units)


def _can_name(line: Line, headers: Sequence[Line]) -> bool:
    names = [text_of(cell) for cell in line.cells if cell != ""]
    is_detail = names[0].endswith(":") or (len(names) == 2 and is_date(names[1]))
    is_complete = line.filled >= max(each.filled for each in headers)
    return is_complete and len(set(names)) == len(names) and not is_detail


def _names(headers: list[Line], shape: _Shape) -> tuple[int, list[str]]:
    """The header's line and names. Of several lines, the one that tells the columns apart."""
    if not headers:
        return 0, []
    named = [line for line in headers if not _is_units(line)] or headers
    # A title can pass for the names of two columns, but hardly of more.
    for line in named[::-1] if shape.filled <= 2 else named:
        if len(headers) == 1 or _can_name(line, named):
            return line.number, [text_of(cell) for cell in line.cells]
    parts: list[list[str]] = [[] for _column in range(max(len(line.cells) for line in headers))]
    for line in headers:
        group = ""
        for at, names in enumerate(parts):
            # A merged cell has its text only in the first of its columns.
            spans = line is not headers[-1] and headers[-1].cell(at) != ""
            group = text_of(line.cell(at)) or (group if spans else "")
            names += [group] * bool(group)
    return headers[0].number, [" ".join(names) for names in parts]


def _has_split_numbers(rows: list[Line]) -> bool:
    """Whether two columns look like the halves of 1,234 or 1,5, for lack of quotes."""
    texts = [row.joined(",") for row in rows]
    firsts = [str(row.cells[0]) for row in rows]
    if firsts == [str(number) for number in range(1, len(rows) + 1)] and len(rows) > 3:
        return False
    are_grouped = all(re.search(r"(^|,)\d{1,3},\d{3}($|[.,])", text) for text in texts)
    return are_grouped or all(re.match(r"-?\d+,\d+,", text) for text in texts)


def _one_name_per_column(
    names: list[str], body: list[Line], header: int, name: str, commas: bool
) -> list[str]:
    rows = [line for line in body if "number" in line.kinds] or body
    width = most_common(len(line.cells) for line in rows)
    used = most_common(len(list(dropwhile("empty".__eq__, row.kinds[::-1]))) for row in rows)
    if header and len(names) < used:
        firsts = [line.cells[0] for line in rows]
        are_names = len(set(firsts)) == len(firsts) and not (commas and _has_split_numbers(rows))
        if len(names) == used - 1 and are_names:
            return ["", *names]
        message = ngettext(
            "Line {line} of “{name}” names {names} column, but the rows have {cells} cells; "
            "check the separator and the header.",
            "Line {line} of “{name}” names {names} columns, but the rows have {cells} cells; "
            "check the separator and the header.",
            len(names),
        )
        raise InputError(message.format(line=header, name=name, names=len(names), cells=used))
    return names + [""] * (width - len(names))


def _title_remarks(titles: list[Line]) -> list[Remark]:
    if not titles:
        return []
    text = NN_(
        "{count} line above the table is skipped: “{text}”.",
        "{count} lines above the table are skipped, from “{text}” on.",
        len(titles),
        text=quotable(" ".join(map(text_of, titles[0].cells))),
    )
    is_prose = not any("number" in line.kinds for line in titles)
    return [Remark(text, routine=is_prose)]
