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
        data = unwrapped(data, data[: _head_size(data, 30, 2**16)])
    if hint := _HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    if separator is None:
        separator = find_separator(data[: _head_size(data, 120, 2**16)])
    size = _head_size(data, 1000 + (options.header or 0), 2**17, 12 + (options.header or 0))
    sample = split(data[:size], separator)
    if is_sideways(sample) if options.transpose is None else options.transpose:
        rows = [line.cells for line in split(data, separator) if not line.is_comment]
        grid = grid_of(rows, name, options)
    else:
        layout = find_layout(sample, name, options.header, spaced=separator == SPACES)
        grid = _body(data, name, separator, layout, options, is_large=size < len(data))
    grid.found = replace(grid.found, separator=separator)
    return grid


def _with_plain_line_ends(data: bytes) -> bytes:
    for filler in (b"\0", b"\x1a"):  # Padding, and the end of a file in DOS.
        data = data.replace(filler, b"") if filler in data else data
    if b"\r" in data and re.search(rb"\r(?!\n)", data):
        data = re.sub(rb"\r+\n|\r", b"\n", data)
    return data


def _head_size(data: bytes, lines: int, size: int, fewest: int = 12) -> int:
    """Where the first `lines` end, or fewer if they are long."""
    end = 0
    for number, found in enumerate(islice(re.finditer(rb"\n|\Z", data), lines), 1):
        end = found.end()
        if end > size and number >= fewest:
            break
    return end


def _body(
    data: bytes, name: str, separator: str, layout: Layout, options: Options, is_large: bool
) -> Grid:
    width, first = len(layout.names), layout.body[0].number if layout.body else 0
    if not first:
        raise InputError(_("“{name}” has no rows of data.").format(name=name))
    if len(data) > MOST_CELLS:
        check_cells(name, (data.count(b"\n") - first) * width)
    samples = [[str(line.cell(at)) for line in layout.body] for at in range(width)]
    decimal, plain = ".", set[int]()
    if is_large:
        decimal, plain = _plain_columns(samples, separator, options)
    data, delimiter = prepared(data, separator)
    parser = _Parser(name, delimiter, decimal, width, plain - layout.texts)
    columns, spare = parser.read(data, _head_size(data, first - 1, len(data)))
    grid = Grid(layout.names, columns[:width], Options(header=layout.header), layout.remarks)
    grid.first_line, grid.spare, grid.samples = first, spare, samples if is_large else ()
    grid.texts, grid.roles = layout.texts, layout.roles
    check_lengths(grid, columns[width], layout.body, data, name, separator)
    grid.remarks += _other_separator(layout, separator) if options.separator is None else []
    return grid


def _plain_columns(
    samples: Sequence[Sequence[str]], separator: str, options: Options
) -> tuple[str, set[int]]:
    """The decimal mark, and the columns whose numbers pandas can be left to convert."""
    cells = [Cells.of_texts(sample) for sample in samples]
    mark, is_sure = decimal_mark(cells, separator, options.decimal)
    if mark == separator:
        return ".", set()
    fraction = rf"[{mark}]\d*" if is_sure or (mark, separator) != (",", ";") else "(?!)"
    number = re.compile(rf"[+-]?(?:(?!0\d\d\d)\d+(?:{fraction})?|{fraction})(?:[eE][+-]?\d+)?|")
    return mark, {
        at
        for at, sample in enumerate(samples)
        if not cells[at].is_empty.all() and all(c in MISSING or number.fullmatch(c) for c in sample)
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
        blocks, pool = [], ThreadPoolExecutor(2, thread_name_prefix="mlsteps-reading")
        try:
            parsed = pool.map(lambda a, b: self._block(data[a:b]), bounds, bounds[1:])
            for end, block in zip(bounds[1:], parsed, strict=True):
                checkpoint(0.9 * end / len(data))
                blocks.append(block)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        columns = [np.concatenate([b[0][at] for b in blocks]) for at in range(self.width + 1)]
        return columns, np.concatenate([block[1] for block in blocks])

    def _block(self, text: bytes) -> Block:
        text = self._without_comments(b"\n" + text)
        frame = self._frame(text, self.width + 1)
        columns = [_cells_of(frame[at]) for at in range(self.width)]
        extra = frame.iloc[:, self.width :].notna().any(axis="columns").to_numpy()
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
        marks: Any = {at: ["", *MISSING] if at in self.plain else [""] for at in range(width)}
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
                skipinitialspace=True,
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
        if not any(mark in text for mark in (b"#", b"%", b"/", b"`", b"=", b"---")):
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
        return series.to_numpy(dtype=float, copy=True)
    return series.to_numpy(dtype=object, copy=True)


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
