"""The students' names in a roster: a table with a header or without one, or a plain list."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from ..data.readers.grid import distinct_names
from ..text import InputError, _, quotable
from .cells import Rows, readings
from .variants import check_count

_LONGEST_NAME = 120
_MOST_ROWS_ABOVE = 10  # Of titles and notes, with the header.
_NO_STUDENT = "Points Possible"  # Canvas writes this row under the header.
_INVERTED = re.compile("[^,;@]+, [^,;@]+")  # A family name, a comma and a given name.
#: Headings of a whole name or of a part of it, in the languages of the program.
_NAME = re.compile(
    r"(what is |enter )?(your )?(student'?s? ?)?(full ?|first ?|last ?|given ?|family ?|sur)?names?"
    r"|name and surname|first and last name|students?|variant"
    r"|imię|imiona|nazwisko|imię i nazwisko|nazwisko i imię"
    r"|(teljes |kereszt|vezeték)?név|hallgató"
    r"|имя|фамилия|отчество|фио|ф\.и\.о\.|студент|(学生)?姓名|名字|学生|姓|名"
)
_OTHER = re.compile(
    r"(student )?(id|no\.?|number)|id number|e-?mail( address)?|user(name)?|login|group|#|№|lp\.?"
    r"|timestamp"
    r"|nr (albumu|indeksu)|grupa|neptun( kód)?|группа|学号|序号"
)


def read_roster(path: Path) -> list[str]:
    """A name that repeats gets a number, as in “Student (2)”."""
    rows = _rows(readings(path))
    header = _header_position(rows)
    body = _without_title(rows) if header is None else rows[header + 1 :]
    body = [row for row in body if row[0] != _NO_STUDENT]
    columns = _name_columns([] if header is None else rows[header], body)
    names = [" ".join(filter(None, (_cell(row, at) for at in columns))) for row in body]
    if "" in names:
        text = _("A row of “{file}” has no name: {row}.")
        row = quotable(" ".join(body[names.index("")]))
        raise InputError(text.format(file=path.name, row=row))
    if not names:
        raise InputError(_("“{name}” has no names.").format(name=path.name))
    check_count(len(names))
    if len(longest := max(names, key=len)) > _LONGEST_NAME:
        text = _("A name has at most {most} characters, and “{name}” has more.")
        raise InputError(text.format(most=_LONGEST_NAME, name=quotable(longest)))
    return distinct_names(names)


def _rows(found: Mapping[str, Rows]) -> Rows:
    """The first sheet with cells, or the text under the separator that splits its lines."""
    filled = {key: [row for row in rows if any(row)] for key, rows in found.items()}
    if "\t" not in filled:
        return next(filter(None, filled.values()), [])
    lines = filled["\t"]
    is_list = all(_INVERTED.fullmatch(each[0]) for each in lines)
    for rows in filled.values():
        split = [row for row in rows if len(row) > 1]
        is_table = bool(split) and any(map(_is_heading, split[0])) and 2 * len(split) > len(rows)
        if is_table or (len(split) == len(rows) and not is_list):
            return rows
    return lines


def _header_position(rows: Rows) -> int | None:
    """Of the row with the most headings. A word above itself, such as a role, is none."""
    neighbors = pairwise(rows[: _MOST_ROWS_ABOVE + 1])
    repeated = {a for two in neighbors for a, b in zip(*two, strict=False) if a == b}
    headings = [sum(map(_is_heading, {*row} - repeated)) for row in rows[:_MOST_ROWS_ABOVE]]
    return headings.index(max(headings)) if any(headings) else None


def _without_title(rows: Rows) -> Rows:
    """A title is one cell, above rows that all have several."""
    filled = [sum(map(bool, row)) for row in rows]
    return rows[1:] if filled[:1] == [1] and min(filled[1:], default=0) > 1 else rows


def _is_heading(cell: str) -> bool:
    return bool(_NAME.fullmatch(_heading(cell)) or _OTHER.fullmatch(_heading(cell)))


def _heading(cell: str) -> str:
    return cell.lower().replace("_", " ").rstrip(":?* ")


def _cell(row: Sequence[str], at: int) -> str:
    return row[at] if at < len(row) else ""


def _name_columns(header: Sequence[str], body: Rows) -> list[int]:
    """Those that the header calls names, or else those of words, or else the first."""
    if named := [at for at, cell in enumerate(header) if _NAME.fullmatch(_heading(cell))]:
        return named
    columns = {at: [_cell(row, at) for row in body] for at in range(max(map(len, body), default=0))}
    filled = [at for at, cells in columns.items() if any(cells)]

    def has_words(at: int) -> bool:
        words = sum(bool(re.fullmatch(r"[^@]*[^\W\d][^@]*", each)) for each in columns[at])
        return 2 * words > len(body) and not _OTHER.fullmatch(_heading(_cell(header, at)))

    return list(filter(has_words, filled)) or filled[:1]
