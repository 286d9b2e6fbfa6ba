"""Reading text with one row a line. The first lines decide the layout; pandas parses the rest."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ...text import N_, InputError, _
from ..cells import MISSING
from ..column_names import is_id_name
from ..reading import GAPS, NO_SEPARATOR, SPACES, Options, Remark
from .annotations import note_annotation
from .blocks import BLOCK, Parser
from .cell_rows import grid_of_rows, looks_transposed
from .columns import COUNT, Cells, decimal_mark
from .files import MOST_CELLS, check_cells
from .grid import Grid
from .layout import Line, find_layout
from .separators import COMMENT, find_separator, prepared, split, unwrapped
from .squares import MOST_OTHER_LINES, may_be_square, square_of_rows
from .uneven import check_lengths

_SAMPLE = 2**14  # About so many bytes decide the layout.
_LONGEST_GAP = 2**16  # Bytes of empty rows among those. A spreadsheet may save a million.
_SAMPLE_COLUMNS = 64  # So many columns decide the decimal mark of a large file.
_LARGEST_SQUARE = math.isqrt(MOST_CELLS)
_CONTENT = re.compile(rb"(?m)^(?!" + COMMENT.encode() + rb"|[,;\t ]*\r?$).+\n?")
_HINT = re.compile(rb'"?sep=(.)"?[,;\t]*(?=\r?\n)', re.IGNORECASE)  # What Excel looks for.
_MARKUP = re.compile(rb"\s*(<(\?xml|!doctype|html|table|head|meta)|\{\\rtf|%PDF)", re.I)
_MATLAB_DISPLAY = re.compile(rb"(?m)^ +(?:1\.0+e[+-]\d+ \*|Columns 1 through \d+:?)\s*$")


def read_delimited(data: bytes, name: str, options: Options) -> Grid:
    """`data` is in UTF-8."""
    data = _with_plain_line_ends(data)
    _check_is_table(data, name)
    separator = options.separator
    if separator != NO_SEPARATOR:
        data = unwrapped(data, _head(data, 30))
    if hint := _HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    if square := _square_in(data, separator, options):
        return square
    if separator is None:
        separator = find_separator(_head(data, 80))
    sample = split(head := _head(data, 1000, options.header or 0), separator)
    if looks_transposed(sample) if options.transpose is None else options.transpose:
        rows = [line.cells for line in split(data, separator) if not line.is_comment]
        grid = grid_of_rows(rows, name, options)
    else:
        grid, body = find_layout(sample, name, options.header, separator)
        _fill(grid, body, data, name, separator, options.decimal, is_large=len(head) < len(data))
        if options.transpose is None:
            note_annotation(grid, sample)
        if options.separator is None:
            grid.remarks += _other_separator(body, separator, bool(grid.found.header))
    grid.found = replace(grid.found, separator=separator)
    return grid


def _square_in(data: bytes, separator: str | None, options: Options) -> Grid | None:
    """A symmetric matrix, under any separator. One of its first or last lines is the longest."""
    spans = [each.span() for each in islice(_CONTENT.finditer(data), _LARGEST_SQUARE + 1)]
    if len(spans) > _LARGEST_SQUARE:
        return None
    outer = sorted({*spans[:MOST_OTHER_LINES], *spans[-MOST_OTHER_LINES:]})
    ends = b"".join(data[start:end] for start, end in outer)
    usual = [each for each in ("\t", ";", "|", ",") if each.encode() in ends]
    for each in [*usual, GAPS, SPACES] if separator is None else [separator]:
        if may_be_square(len(spans), max(line.filled for line in split(ends, each)), options):
            lines = split(b"".join(data[start:end] for start, end in spans), each)
            if grid := square_of_rows([e.cells for e in lines], replace(options, separator=each)):
                grid.found = replace(grid.found, separator=each)
                return grid
    return None


def _check_is_table(data: bytes, name: str) -> None:
    if _MARKUP.match(data[:1000]):
        message = _("“{name}” is a web page, XML or a document; save its table as CSV.")
        raise InputError(message.format(name=name))
    if _MATLAB_DISPLAY.search(data[:200]):
        message = _(
            "“{name}” is a matrix as MATLAB displays it, scaled or in parts; "
            "save it with writematrix or as a .mat file."
        )
        raise InputError(message.format(name=name))
    if len(data) > MOST_CELLS and _start_of(data, 12) > BLOCK:  # Lines too long even to sample.
        marks = [mark for mark in (b",", b";", b"\t") if mark in data] or [b" "]
        check_cells(name, max(map(data.count, marks)))


def _with_plain_line_ends(data: bytes) -> bytes:
    for filler in (b"\0", b"\x1a"):  # Padding, and the end of a file in DOS.
        data = data.replace(filler, b"") if filler in data else data
    if re.search(rb"\r(?!\n|\Z)", data[:BLOCK]):  # Further on, pandas handles a lone \r.
        data = re.sub(rb"\r+\n|\r", b"\n", data)
    return data


def _head(data: bytes, lines: int, skipped: int = 0) -> bytes:
    """Up to this many lines of content after the `skipped` ones, and fewer if they are long."""
    start = end = _start_of(data, skipped + 1)
    for number, line in enumerate(islice(_CONTENT.finditer(data, start), lines), 1):
        is_after_gap = number > 2 and line.start() - end > _LONGEST_GAP
        if is_after_gap and (number > 12 or data.count(b"\n", line.start()) < number):
            break  # The table is above the gap. Otherwise only its titles are.
        end = line.end()
        if end - start > (_SAMPLE if number >= 60 else 4 * _SAMPLE) and number >= 12:
            break
    else:
        if len(data) - end <= _LONGEST_GAP and _CONTENT.search(data, end) is None:
            end = len(data)
    return data[:end]


def _start_of(data: bytes, line: int) -> int:
    start = 0
    for _line in range(1, line):
        if not (start := data.find(b"\n", start) + 1):
            return len(data)
    return start


def _fill(
    grid: Grid,
    body: list[Line],
    data: bytes,
    name: str,
    separator: str,
    decimal: str | None,
    is_large: bool,
) -> None:
    """Read the grid's columns. In a large file, pandas converts those that hold plain numbers."""
    width, mark, plain = len(grid.names), ".", set[int]()
    if is_large:
        samples = [[str(line.cell(at)) for line in body] for at in range(width)]
        cells = [Cells.of(np.array(each, dtype=object)) for each in samples[:_SAMPLE_COLUMNS]]
        mark, is_sure = decimal_mark(cells, separator, decimal)
        plain = _plain_columns(samples, separator, mark, is_sure) - grid.texts
        grid.decimal = mark if is_sure else None
        grid.marks = {cell for at in plain for cell in MISSING.intersection(samples[at])}

    data, delimiter = prepared(data, separator)
    start = _start_of(data, grid.first_line)
    for at in sorted(plain):
        is_whole = all(str(line.cell(at)).isdecimal() for line in body[:20])
        if is_id_name(grid.names[at], is_whole) and not _has_counts(data, start, delimiter, at):
            plain.remove(at)
    is_full = len(plain) == width and all(line.kinds == ["number"] * width for line in body)
    parser = Parser(name, delimiter, "." if mark == delimiter else mark, width, plain, is_full)
    columns, grid.must_keep = parser.read(data, start)
    grid.columns = columns[:width]
    check_lengths(grid, columns[width], body, data, name, separator)


def _plain_columns(
    samples: Sequence[Sequence[str]], separator: str, mark: str, is_sure: bool
) -> set[int]:
    """The columns that pandas converts correctly with this decimal mark."""
    is_usable = mark != separator and (is_sure or (mark == "." and separator != ";"))
    fraction = rf"[{mark}]\d*" if is_usable else "(?!)"
    number = re.compile(
        rf"[+-]?(?:(?!0\d|\d{{16}})\d+(?:{fraction})?|{fraction})(?:[eE][+-]?\d+)?|"
    )
    return {
        at
        for at, sample in enumerate(samples)
        if any(sample) and all(cell in MISSING or number.fullmatch(cell) for cell in sample)
    }


def _has_counts(data: bytes, start: int, delimiter: str, column: int) -> bool:
    """Whether all of a column's cells are plain integers. A float would alter 007."""
    mark = re.escape(delimiter)
    before = rf'(?:(?:"[^"\n]*")?[^{mark}\n]*+{mark})' * column
    other = rf'\n{before}(?!"?(?:{COUNT.pattern})?"?(?:[{mark}\r\n]|\Z))'
    return re.compile(other.encode()).search(data, max(start - 1, 0)) is None


def _other_separator(body: list[Line], separator: str, has_header: bool) -> list[Remark]:
    """Offers the other reading of lines like 1,234, which can be one number or two."""
    texts = [line.joined(",") for line in body[:50]]
    if separator == NO_SEPARATOR and all(re.fullmatch(r"-?\d+,\d+", text) for text in texts):
        text = N_("A line such as “{line}” is read as one number.", line=texts[0])
        return [Remark(text, N_("Read two columns"), {"separator": ",", "header": 0})]
    fractions = [re.fullmatch(r"-?\d+,(\d+)", text) for text in texts]
    if separator == "," and not has_header and all(fractions):
        text = N_("A line such as “{line}” is read as two numbers.", line=texts[0])
        is_likely = len({len(each[1]) for each in fractions if each}) == 1 and len(texts[0]) > 3
        options = {"separator": NO_SEPARATOR}
        return [Remark(text, N_("Read one column"), options, routine=not is_likely)]
    return []
