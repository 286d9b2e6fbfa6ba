"""Marking the students' answers. What cannot be read for sure is reported, and never guessed."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ..data.atomic import refuse_an_input, replacing
from ..data.readers.grid import lines_text
from ..export.spreadsheet import SPREADSHEETS, write_columns
from ..text import (
    Cell,
    InputError,
    ResultTable,
    _,
    count,
    inert,
    listed,
    ngettext,
    read_fraction,
)
from ..text.language import N_, NP_, english, in_every_language, pgettext
from ..text.widths import quotable
from .cells import Rows, readings
from .exercise import ROUNDING, Answer
from .folder import FILES, VARIANT, read_key
from .sheets import answer_text

#: What a spreadsheet makes of 5/2 or 2.5: 2027-02-05, 5/2/27, 05-Feb, 5.lut, 2月5日.
_DATE = re.compile(
    r"\d+[-./] ?\d+[-./] ?\d+\.?( .*)?|\d+[-. ][^\W\d]{3,}\.?|[^\W\d]{3,}[-. ]+\d+|\d+月\d+日"
)
_GRADE = re.compile(r"\[\w+\]$")  # A Google quiz adds the columns “q1 [Score]” and “q1 [Feedback]”.
#: Chinese keyboards type wide digits, letters and signs.
_NARROWED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


class Mistake(NamedTuple):
    question: str
    given: str
    expected: Answer


class StudentMark(NamedTuple):
    variant: str
    score: int
    out_of: int
    first_wrong: Mistake | None
    reports: Sequence[str]  #: On its cells that could not be read, which earn no point.


class Marking(NamedTuple):
    marks: Sequence[StudentMark]  #: In the order of the key.
    reports: Sequence[str]  #: On rows that were not marked.
    inputs: Sequence[Path]

    @property
    def all_reports(self) -> list[str]:
        return [*self.reports, *(report for each in self.marks for report in each.reports)]

    def table(self) -> ResultTable:
        header = [
            N_("variant"),
            NP_("points for homework", "score"),
            N_("out of"),
            N_("first wrong"),
            NP_("the student’s answer", "given"),
            NP_("the correct answer", "right"),
        ]
        rows: list[list[Cell]] = []
        for variant, score, out_of, wrong, _reports in self.marks:
            shown = (*wrong[:2], answer_text(wrong.expected)) if wrong else ("", "", "")
            rows.append([variant, score, out_of, *shown])
        return ResultTable(pgettext("points for homework", "Marks"), header, rows)

    def save(self, path: Path) -> None:
        """What was not marked follows the marks, so that the file is complete by itself."""
        if path.suffix.lower() not in SPREADSHEETS:
            raise InputError(_("“{name}” must end in .csv or .xlsx.").format(name=path.name))
        refuse_an_input(path, self.inputs)
        table, blank = self.table(), [None] * len(self.reports)
        columns = [[*cells, *blank] for cells in zip(*table.rows, strict=True)]
        notes = [*(" ".join(each.reports) for each in self.marks), *self.reports]
        named = zip([*map(english, table.header), "note"], [*columns, notes], strict=True)
        with replacing(path) as file:
            write_columns(named, file, path.suffix.lower())


def is_right(given: float | str, answer: Answer) -> bool:
    """A number may have more digits than were asked for."""
    if isinstance(given, str) or isinstance(answer, str):
        return str(given).strip().casefold() == str(answer).casefold()
    return abs(given - answer) <= (0 if isinstance(answer, int) else ROUNDING) + 1e-9


def mark(folder: Path, answers: Path) -> Marking:
    key = read_key(folder)
    found, reports = _rows_by_variant(answers, key)
    marks = []
    for name, expected in key.items():
        if len(rows := found[name]) > 1:
            text = _("The variant “{name}” is in the rows {rows}, so none of them is marked.")
            reports.append(text.format(name=name, rows=lines_text(list(rows))))
        marks += [
            _marked(name, expected, each) for each in rows.values() if len(rows) == 1 and each
        ]
    if not marks:
        text = _("No row of “{name}” can be marked. {reason}")
        raise InputError(text.format(name=answers.name, reason="".join(reports[:1])).strip())
    if absent := [name for name in key if not found[name]]:
        text = ngettext(
            "{count} variant has no row: {names}.",
            "{count} variants have no row: {names}.",
            len(absent),
        )
        reports.append(text.format(count=count(len(absent)), names=listed(absent)))
    return Marking(marks, reports, [answers, *(folder / name for name in FILES)])


def _rows_by_variant(
    path: Path, key: Mapping[str, Mapping[str, Answer]]
) -> tuple[dict[str, dict[int, dict[str, str]]], list[str]]:
    """Each variant's rows by their numbers, as cells by question. A doubtful row has no cells."""
    ids = list(next(iter(key.values())))
    rows, start = _table(path, ids)
    header, body = _header(rows[start], ids), rows[start + 1 :]
    usual = max(len(header), min((len(row) for row in body if any(row)), default=0))
    found: dict[str, dict[int, dict[str, str]]] = {name: {} for name in key}
    names, reports = _spellings(key), []
    for number, row in enumerate(body, start + 2):
        cells = dict(zip_longest(header, row, fillvalue=""))
        if not any(row):
            continue
        if (name := _variant_named(cells[VARIANT], names)) is None:
            text = _("Row {row} is not marked, since there is no variant “{name}”.")
            reports.append(text.format(row=number, name=quotable(cells[VARIANT])))
        elif len(row) > usual or any(row[len(header) :]):
            text = _(
                "Row {row}, “{name}”, is not marked, since it has more cells than the header. "
                "Between commas, a number such as 2,5 needs quotes."
            )
            reports.append(text.format(row=number, name=name))
            found[name][number] = {}
        else:
            found[name][number] = {each: cells[each.casefold()] for each in ids}
    return found, reports


def _table(path: Path, ids: Sequence[str]) -> tuple[Rows, int]:
    """The reading of the file that has our header, and the position of that."""
    wanted = [VARIANT, *ids]
    headers = (
        (Counter(_header(row, ids)), rows, at)
        for rows in readings(path).values()
        for at, row in enumerate(rows[:20])
    )
    counts, rows, start = max(
        headers,
        key=lambda each: sum(name.casefold() in each[0] for name in wanted),
        default=(Counter(), [], 0),
    )
    if faulty := [name for name in wanted if counts[name.casefold()] != 1]:
        text = _("“{file}” needs each column of answers.csv exactly once; check {names}.")
        raise InputError(text.format(file=path.name, names=listed(faulty)))
    return rows, start


def _header(row: Sequence[str], ids: Sequence[str]) -> list[str]:
    """A form has whole questions as headings, such as “Your variant” and “q1. What is x?”."""
    header = [each.casefold() for each in row]
    patterns = {each.casefold(): rf"{re.escape(each.casefold())}\b.*" for each in ids}
    for name, pattern in (patterns | {VARIANT: f".*{_word_for_variant()}.*"}).items():
        if name not in header:
            header = [
                name if re.fullmatch(pattern, each) and not _GRADE.search(each) else each
                for each in header
            ]
    return header


def _word_for_variant() -> str:
    """A pattern. The sheets may be in another language than the current one."""
    words = (re.escape(each.casefold()) for each in in_every_language(N_("variant")))
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def _variant_named(cell: str, names: Mapping[str, str]) -> str | None:
    """Also as its sheet has it: “Variant 7”, or “7. változat”."""
    spellings = (
        cell,
        cell.casefold(),
        re.sub(_word_for_variant(), "", cell.casefold()).strip(".: "),
    )
    return next((names[each] for each in spellings if each in names), None)


def _spellings(names: Collection[str]) -> dict[str, str]:
    """Also as answers.csv guards it from being a formula, and in any case if that is clear."""
    exact = {inert(name): name for name in names} | {name: name for name in names}
    alike = Counter(map(str.casefold, exact))
    folded = {each.casefold(): name for each, name in exact.items() if alike[each.casefold()] == 1}
    return folded | exact


def _marked(name: str, expected: Mapping[str, Answer], cells: Mapping[str, str]) -> StudentMark:
    mistakes, reports = [], []
    for question, answer in expected.items():
        given = cells[question].translate(_NARROWED)
        try:
            if given and is_right(
                given if isinstance(answer, str) else read_fraction(given.lstrip("=≈ ")), answer
            ):
                continue
        except InputError:
            text = _("{question} of “{name}” is “{text}”, which is not a number.")
            if _DATE.fullmatch(given):
                text = _(
                    "{question} of “{name}” is the date “{text}”. A spreadsheet may have made it "
                    "from a number such as 5/2; type the answer again."
                )
            reports.append(text.format(question=question, name=name, text=quotable(given)))
        mistakes.append(Mistake(question, given, answer))
    score = len(expected) - len(mistakes)
    return StudentMark(name, score, len(expected), next(iter(mistakes), None), reports)
