"""Reading text with one row a line. We find the layout in the first lines, and pandas reads on."""

import io
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...arrays import Mask
from ...errors import InputError
from ...language import _
from ...progress import checkpoint
from ..reading import NO_SEPARATOR, SPACES, Options, Remark
from .cell_rows import grid_of, is_sideways
from .cells import MISSING
from .columns import Cells, decimal_mark
from .files import MOST_CELLS, check_cells
from .grid import Grid
from .layout import Layout, find_layout
from .separators import COMMENT, find_separator, is_hash_row, prepared, split, unwrapped
from .uneven import check_lengths

_BLOCK = 2**22  # Bytes. Blocks give progress, a way to cancel, and work for a second core.
_SAMPLE = 2**14  # About so many bytes decide the layout.
_WITNESSES = 64  # So many columns decide the decimal mark of a large file.
_CONTENT = re.compile(rb"(?m)^(?!" + COMMENT.encode() + rb"|[,;\t ]*\r?$).+\n?")
_HINT = re.compile(rb'"?sep=(.)"?[,;\t]*(?=\r?\n)', re.IGNORECASE)  # What Excel looks for.
_COMMENT_LINE = re.compile(rb"\n" + COMMENT.encode() + rb"[^\r\n]*")
_MARKUP = re.compile(
    rb'\s*(<(\?xml|!doctype|html|table|head|meta)|\{\\rtf|%PDF|\[?\s*\{\s*")', re.I
)
Block = tuple[list[NDArray[Any]], Mask]


def read_delimited(data: bytes, name: str, options: Options) -> Grid:
    """`data` is in UTF-8."""
    if _MARKUP.match(data[:1000]):
        message = _("“{name}” is a web page, XML, JSON or a document; save its table as CSV.")
        raise InputError(message.format(name=name))
    data = _with_plain_line_ends(data)
    separator = options.separator
    if separator != NO_SEPARATOR:
        data = unwrapped(data, _head(data, 30))
    if hint := _HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    if separator is None:
        separator = find_separator(_head(data, 80))
    sample = split(head := _head(data, 1000, options.header or 0), separator)
    if is_sideways(sample) if options.transpose is None else options.transpose:
        rows = [line.cells for line in split(data, separator) if not line.is_comment]
        grid = grid_of(rows, name, options)
    else:
        layout = find_layout(sample, name, options.header, separator)
        grid = _body(data, name, separator, layout, options, is_large=len(head) < len(data))
    grid.found = replace(grid.found, separator=separator)
    return grid


def _with_plain_line_ends(data: bytes) -> bytes:
    for filler in (b"\0", b"\x1a"):  # Padding, and the end of a file in DOS.
        data = data.replace(filler, b"") if filler in data else data
    if re.search(rb"\r(?!\n|\Z)", data[:_BLOCK]):  # Further on, pandas sees to a lone one.
        data = re.sub(rb"\r+\n|\r", b"\n", data)
    return data


def _head(data: bytes, lines: int, skipped: int = 0) -> bytes:
    """Up to this many lines of content after the `skipped` ones, and fewer if they are long."""
    start = end = _start_of(data, skipped + 1)
    for number, line in enumerate(islice(_CONTENT.finditer(data, start), lines), 1):
        end = line.end()
        if end - start > (_SAMPLE if number >= 60 else 4 * _SAMPLE) and number >= 12:
            break
    else:
        end = len(data) if _CONTENT.search(data, end) is None else end
    return data[:end]


def _start_of(data: bytes, line: int) -> int:
    start = 0
    for _line in range(1, line):
        if not (start := data.find(b"\n", start) + 1):
            return len(data)
    return start


def _body(
    data: bytes, name: str, separator: str, layout: Layout, options: Options, is_large: bool
) -> Grid:
    width, first = len(layout.names), layout.body[0].number if layout.body else 0
    if not first:
        raise InputError(_("“{name}” has no rows of data.").format(name=name))
    if len(data) > MOST_CELLS:
        check_cells(name, (data.count(b"\n") - first) * width)
    grid = Grid(layout.names, [], Options(header=layout.header), layout.remarks, first_line=first)
    grid.texts, grid.roles = layout.texts, layout.roles
    mark, plain = ".", set[int]()
    if is_large:
        samples = [[str(line.cell(at)) for line in layout.body] for at in range(width)]
        witnesses = [Cells.of(np.array(each, dtype=object)) for each in samples[:_WITNESSES]]
        mark, is_sure = decimal_mark(witnesses, separator, options.decimal)
        plain = _plain_columns(samples, separator, mark, is_sure) - layout.texts
        grid.decimal = mark if is_sure else None
        grid.marks = {cell for at in plain for cell in MISSING.intersection(samples[at])}
    data, delimiter = prepared(data, separator)
    parser = _Parser(name, delimiter, "." if mark == delimiter else mark, width, plain)
    columns, grid.spare = parser.read(data, _start_of(data, first))
    grid.columns = columns[:width]
    check_lengths(grid, columns[width], layout.body, data, name, separator)
    grid.remarks += _other_separator(layout, separator) if options.separator is None else []
    return grid


def _plain_columns(
    samples: Sequence[Sequence[str]], separator: str, mark: str, is_sure: bool
) -> set[int]:
    """Those whose numbers pandas can be left to convert, with this decimal mark."""
    is_usable = mark != separator and (is_sure or (mark == "." and separator != ";"))
    fraction = rf"[{mark}]\d*" if is_usable else "(?!)"
    number = re.compile(rf"[+-]?(?:(?!0\d\d\d)\d+(?:{fraction})?|{fraction})(?:[eE][+-]?\d+)?|")
    return {
        at
        for at, sample in enumerate(samples)
        if any(sample) and all(cell in MISSING or number.fullmatch(cell) for cell in sample)
    }


@dataclass(frozen=True)
class _Parser:
    name: str
    delimiter: str
    decimal: str
    width: int
    plain: set[int]

    def read(self, data: bytes, start: int) -> Block:
        """The columns, and one more that is filled in the rows with too many cells."""
        bounds = [start]
        while bounds[-1] < len(data):
            bounds.append(_end_of_block(data, bounds[-1], max(_BLOCK, self.width * 2**13)))
        view = memoryview(data)
        blocks, pool = [], ThreadPoolExecutor(2, thread_name_prefix="mlsteps-reading")
        try:
            parsed = pool.map(lambda a, b: self._block(b"\n" + view[a:b]), bounds, bounds[1:])
            for end, block in zip(bounds[1:], parsed, strict=True):
                checkpoint(0.9 * end / len(data))
                blocks.append(block)
            columns = list(pool.map(np.concatenate, zip(*(b[0] for b in blocks), strict=True)))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return columns, np.concatenate([block[1] for block in blocks])

    def _block(self, text: bytes) -> Block:
        text = self._without_comments(text)
        frame = self._frame(text, self.width + 1)
        columns = [_cells_of(series) for _at, series in islice(frame.items(), self.width)]
        extra: Any = ~pd.isna(frame.iloc[:, self.width :].to_numpy()).all(axis=1)
        # pandas makes NaN of NA and of nothing alike, but only the second is an empty row.
        spare = np.zeros(len(frame), dtype=bool)
        if self.plain and len(unknown := np.flatnonzero(frame[min(self.plain)].isna())):
            lines, blank = text.split(b"\n")[1:], f'{self.delimiter} \t\r"'.encode()
            if len(lines) - text.endswith(b"\n") == len(frame):
                spare[unknown] = [bool(lines[row].strip(blank)) for row in unknown]
        return [*columns, extra], spare

    def _frame(self, text: bytes, width: int) -> pd.DataFrame:
        """A made-up first row sets the width. Otherwise pandas may drop cells past it silently."""
        first = self.delimiter.join(['""'] * width).encode()
        marks: Any = ["", *MISSING]
        if len(self.plain) < self.width:
            marks = {at: marks if at in self.plain else [""] for at in range(width)}
        try:
            frame = pd.read_csv(
                io.BytesIO(first + text),
                sep=r"\s+" if self.delimiter == SPACES else self.delimiter,
                decimal=self.decimal,
                header=None,
                dtype={at: object for at in range(self.width) if at not in self.plain},
                na_values=marks,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=b" " in text,
                low_memory=False,
            )
        except pd.errors.ParserError as error:
            if longer := re.search(r"saw (\d+)", str(error)):
                check_cells(self.name, int(longer[1]) * text.count(b"\n"))
                return self._frame(text, max(int(longer[1]), 2 * width))
            message = _("“{name}” has a quotation mark that is never closed; it may be cut short.")
            raise InputError(message.format(name=self.name)) from None
        return frame.iloc[1:]

    def _without_comments(self, text: bytes) -> bytes:
        """They become empty lines, so that the others keep their numbers."""
        if not any(mark in text for mark in (b"#", b"%", b"/", b"`", b"=", b"|")):
            return text
        quotes, counted = 0, 0

        def blanked(comment: re.Match[bytes]) -> bytes:
            nonlocal quotes, counted
            quotes += text.count(b'"', counted, comment.start())
            if quotes % 2 or is_hash_row(comment[0][1:].decode(), self.delimiter):
                counted = comment.start()
                return comment[0]
            counted = comment.end()
            return b"\n"

        return _COMMENT_LINE.sub(blanked, text)


def _end_of_block(data: bytes, start: int, size: int) -> int:
    """The first line end after `size` bytes that is not within quotes."""
    end = data.find(b"\n", start + size) + 1 or len(data)
    quotes = data.count(b'"', start, end) if data.find(b'"', start, end) >= 0 else 0
    while quotes % 2 and (closing := data.find(b'"', end)) >= 0:
        start, end = end, data.find(b"\n", closing) + 1 or len(data)
        quotes += data.count(b'"', start, end)
    return len(data) if quotes % 2 else end


def _cells_of(series: "pd.Series[Any]") -> NDArray[Any]:
    if series.dtype.kind in "iuf":
        return series.to_numpy(dtype=float)
    return series.to_numpy(dtype=object)


def _other_separator(layout: Layout, separator: str) -> list[Remark]:
    """Lines like 1,234 are one number or two."""
    texts = [",".join(map(str, line.cells)) for line in layout.body[:50]]
    if separator == NO_SEPARATOR and all(re.fullmatch(r"-?\d+,\d+", text) for text in texts):
        text = _("A line such as “{line}” is read as one number.").format(line=texts[0])
        return [Remark(text, _("Read two columns"), {"separator": ",", "header": 0})]
    fractions = [re.fullmatch(r"-?\d+,(\d+)", text) for text in texts]
    if separator == "," and not layout.header and all(fractions):
        text = _("A line such as “{line}” is read as two numbers.").format(line=texts[0])
        is_likely = len({len(each[1]) for each in fractions if each}) == 1 and len(texts[0]) > 3
        offer = (_("Read one column"), {"separator": NO_SEPARATOR})
        return [Remark(text, *offer, routine=not is_likely)]
    return []
