"""The rows of a text whose layout is known, parsed by pandas a block at a time."""

import io
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...numerics import Mask, checkpoint
from ...text import InputError, _
from ..cells import MISSING
from ..reading import SPACES
from .files import check_cells
from .separators import COMMENT, is_hash_row

BLOCK = 2**22  #: Bytes. Blocks allow progress, canceling and parsing on two cores.
_COMMENT_LINE = re.compile(rb"\n" + COMMENT.encode() + rb"[^\r\n]*")
#: The columns, and the rows to keep though they look empty.
Block = tuple[list[NDArray[Any]], Mask]


@dataclass(frozen=True)
class Parser:
    name: str
    delimiter: str
    decimal: str
    width: int
    plain: set[int]  #: The columns that pandas converts to numbers.
    is_full: bool  #: Whether the first lines hold a number in every cell.

    def read(self, data: bytes, start: int) -> Block:
        """The columns, and one more that is filled in the rows with too many cells."""
        bounds = [start]
        while bounds[-1] < len(data):
            bounds.append(_end_of_block(data, bounds[-1], max(BLOCK, self.width * 2**13)))
        blocks, pool = [], ThreadPoolExecutor(2, thread_name_prefix="mlsteps-reading")
        try:
            lines = [0, *accumulate(pool.map(partial(_lines_in, data), bounds, bounds[1:]))]
            check_cells(self.name, lines[-1] * self.width)
            # Numbers go straight to their final place, so that they are never in memory twice.
            numbers = np.empty((len(self.plain), lines[-1]))

            def parse(at: int) -> Block:
                columns, must_keep = self._block(data[bounds[at] : bounds[at + 1]])
                places = numbers[:, lines[at] : lines[at + 1]]
                for column, place in zip(sorted(self.plain), places, strict=True):
                    if columns[column].dtype.kind == "f" and len(must_keep) == len(place):
                        place[:], columns[column] = columns[column], place
                return columns, must_keep

            for end, block in zip(bounds[1:], pool.map(parse, range(len(lines) - 1)), strict=True):
                checkpoint(0.9 * end / len(data))
                blocks.append(block)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        whole = dict(zip(sorted(self.plain), numbers, strict=True))
        columns = [
            whole[at] if all(each.base is numbers for each in parts) else np.concatenate(parts)
            for at, parts in enumerate(zip(*(block[0] for block in blocks), strict=True))
        ]
        return columns, np.concatenate([block[1] for block in blocks])

    def _block(self, text: bytes) -> Block:
        if self.is_full and (numbers := self._only_numbers(text)):
            none = np.zeros(len(numbers[0]), dtype=bool)
            return [*numbers, none], none
        text = self._without_comments(b"\n" + text)
        frame = self._frame(text, self.width + 1)
        columns = [_cells_of(series) for _at, series in islice(frame.items(), self.width)]
        extra: Any = ~pd.isna(frame.iloc[:, self.width :].to_numpy()).all(axis=1)
        # pandas reads both NA and an empty cell as NaN, but a row of NA is not an empty row.
        must_keep = np.zeros(len(frame), dtype=bool)
        if self.plain and len(unknown := np.flatnonzero(frame[min(self.plain)].isna())):
            lines, blank = text.split(b"\n")[1:], f'{self.delimiter} \t\r"'.encode()
            if len(lines) - text.endswith(b"\n") == len(frame):
                must_keep[unknown] = [bool(lines[row].strip(blank)) for row in unknown]
        return [*columns, extra], must_keep

    def _only_numbers(self, text: bytes) -> list[NDArray[Any]]:
        """The columns if every cell is a number. Not looking for missing ones is much quicker."""
        try:
            frame = self._csv(text, dtype=float, na_filter=False)
        except ValueError:
            return []
        return [each.to_numpy() for _at, each in frame.items()] * (frame.shape[1] == self.width)

    def _csv(self, text: bytes, **options: Any) -> pd.DataFrame:
        frame: pd.DataFrame = pd.read_csv(
            io.BytesIO(text),
            sep=r"\s+" if self.delimiter == SPACES else self.delimiter,
            decimal=self.decimal,
            header=None,
            skip_blank_lines=False,
            skipinitialspace=b" " in text,
            low_memory=False,
            **options,
        )
        return frame

    def _frame(self, text: bytes, width: int) -> pd.DataFrame:
        """A made-up first row sets the width. Otherwise pandas may drop cells past it silently."""
        first = self.delimiter.join(['""'] * width).encode()
        marks: Any = ["", *MISSING]
        if len(self.plain) < self.width:
            marks = {at: marks if at in self.plain else [""] for at in range(width)}
        texts = {at: object for at in range(self.width) if at not in self.plain}
        try:
            frame = self._csv(first + text, dtype=texts, na_values=marks, keep_default_na=False)
        except pd.errors.ParserError as error:
            if longer := re.search(r"saw (\d+)", str(error)):
                check_cells(self.name, int(longer[1]) * text.count(b"\n"))
                return self._frame(text, max(int(longer[1]), 2 * width))
            message = _("“{name}” has a quotation mark that is never closed; it may be cut short.")
            raise InputError(message.format(name=self.name)) from None
        return frame.iloc[1:]

    def _without_comments(self, text: bytes) -> bytes:
        """Comments become empty lines, so that the other lines keep their numbers."""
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


def _lines_in(data: bytes, start: int, end: int) -> int:
    """NumPy counts them on both cores, and `bytes.count` would not."""
    is_end = np.frombuffer(data, np.uint8)[start:end] == ord("\n")
    return int(np.count_nonzero(is_end[:-1])) + 1


def _cells_of(series: "pd.Series[Any]") -> NDArray[Any]:
    if series.dtype.kind in "iuf":
        return series.to_numpy(dtype=float)
    return series.to_numpy(dtype=object)
