"""The rows of a table beside a step's results: describing, sorting, finding and copying them."""

import math
import numbers
import unicodedata
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from ...data import Table
from ...data.column import Column
from ...numerics import Floats, Integers, checkpoint, slices
from ...text import (
    InputError,
    _,
    count,
    counted,
    editable,
    for_clipboard,
    shortened,
    significant,
)
from ...text.language import translated
from ..run import Frame

MOST_COPIED_CELLS = 2_000_000
_BLOCK = 8192  # Rows of text at a time. Between blocks, other threads get their turn.
_SORTED_BYTES = 64  # Texts are sorted by this much of their beginning.
_MOST_RESULTS, _MOST_VALUES = 4, 8  # Lines of a description.
_LONGEST_TEXT = 48


@dataclass(frozen=True)
class StepResults:
    """A step's results as columns. It is equal for frames whose results are the same."""

    key: Hashable
    frame: Frame[Any, Any, Any] = field(compare=False)

    @classmethod
    def of(cls, frame: Frame[Any, Any, Any]) -> Self:
        return cls((frame.run, frame.index, frame.cluster_names), frame)

    def columns(self) -> tuple[Column, ...]:
        """This is slow for many rows."""
        return tuple(
            Column(name, _as_cells(values), "ignored")
            for name, values in self.frame.columns().items()
            if name not in self.frame.story.only_exported
        )


def _as_cells(values: Any) -> NDArray[Any]:
    """Numbers with NaN for none, or else texts with None."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "iuf":
        return values.astype(float)
    blocks = [values[block] for block in slices(len(values), _BLOCK)]
    kinds = {kind for block in blocks for kind in set(map(type, block))} - {type(None)}
    is_text = not all(kind is not bool and issubclass(kind, numbers.Real) for kind in kinds)
    cells = np.empty(len(values), dtype=object if is_text else float)
    for at, block in zip(slices(len(values), _BLOCK), blocks, strict=True):
        checkpoint()
        cells[at] = (
            [each if each is None or isinstance(each, str) else str(each) for each in block]
            if is_text
            else block
        )
    return cells


def cell_of(column: Column, row: int) -> str | float | None:
    value = column.values[row]
    if column.is_number:
        return float(value) if math.isfinite(value) else None
    return cast(str | None, value)


def row_lines(
    table: Table,
    row: int,
    in_use: Sequence[str],
    results: Sequence[Column],
    label: str | None = None,
) -> Iterator[str]:
    """Its class, its results, and its values with those in use first: “Age: 19”.

    `label` names the column of classes, if that is not the table's own.
    """
    classes = table.label if label is None else table.column(label)

    def line(column: Column, write: Callable[[float], str] = editable) -> str:
        cell = cell_of(column, row)
        text = _("missing") if cell is None else cell if isinstance(cell, str) else write(cell)
        text = text.replace("-", "−") if column.is_number else " ".join(translated(text).split())
        name, value = (shortened(each, _LONGEST_TEXT) for each in (column.name, text))
        return _("{column}: {value}").format(column=name, value=value)

    if classes is not None:
        yield line(classes)
    known = (each for each in results if cell_of(each, row) is not None)
    yield from (line(each, significant) for each in islice(known, _MOST_RESULTS))
    if table.kind != "points":
        return
    used = set(map(table.source_of, in_use))
    others = [c for c in table.columns if c is not classes and c is not table.naming_column]
    others.sort(key=lambda column: column.name not in used)
    yield from (line(each, partial(significant, digits=6)) for each in others[:_MOST_VALUES])
    if (more := len(others) - _MOST_VALUES) > 0:
        yield counted("and {count} more column", "and {count} more columns", more)


def sorted_rows(column: Column, descending: bool) -> Integers:
    """Equal cells stay in the table's order, and empty ones come last."""
    keys = column.values if column.is_number else _ranks(column.values)
    return np.argsort(-keys if descending else keys, stable=True)


def _ranks(texts: NDArray[Any]) -> Floats:
    """Capitals are ignored, and a letter with an accent follows the plain one.

    NumPy sorts bytes without holding the GIL, which sorting Python's strings would hold.
    """
    keys = [np.zeros(0, dtype=bytes)]
    for block in slices(len(texts), _BLOCK):
        checkpoint(block.start / len(texts))
        plain = (unicodedata.normalize("NFKD", text or "").casefold() for text in texts[block])
        keys.append(np.array([each.encode(errors="replace")[:_SORTED_BYTES] for each in plain]))
    joined = np.concatenate(keys)
    order, ranks = np.argsort(joined, stable=True), np.zeros(len(texts))
    in_order = joined[order]
    ranks[order[1:]] = np.cumsum(in_order[1:] != in_order[:-1])
    return np.where(joined == b"", np.nan, ranks)


def matching_rows(table: Table, text: str) -> Integers:
    """First the rows with this name, then the one with this number, then those with a cell of
    this text, and last those with a cell that contains it. Capitals are ignored."""
    wanted, none = " ".join(text.split()).casefold(), 4
    ranks = np.full(table.rows, none, dtype=np.uint8)
    number = int(wanted) if wanted.isdecimal() and len(wanted) < 18 else None
    if number is not None and 1 <= number <= table.rows:
        ranks[number - 1] = 1
    for column in table.columns if wanted else ():
        if column.is_number:
            if column.role == "id" and number is not None:
                ranks[column.values == number] = 0
            continue
        for block in slices(table.rows, _BLOCK):
            checkpoint()
            cells = [translated(cell or "").casefold() for cell in column.values[block].tolist()]
            found = [at for at, cell in enumerate(cells) if wanted in cell]
            whole = 0 if column.role == "id" else 2
            new = [whole if cells[at] == wanted else 3 for at in found]
            ranks[block][found] = np.minimum(ranks[block][found], new)
    return np.concatenate([np.flatnonzero(ranks == rank) for rank in range(none)])


def copied_rows(columns: Sequence[Column], rows: Integers) -> str:
    """With the columns' names and all digits, as tab-separated lines for a spreadsheet."""
    if len(rows) * len(columns) > MOST_COPIED_CELLS:
        text = _("At most {most} cells can be copied; select fewer rows, or export the results.")
        raise InputError(text.format(most=count(MOST_COPIED_CELLS)))

    def lines() -> Iterator[list[Any]]:
        yield [column.name for column in columns]
        for at, row in enumerate(rows.tolist()):
            checkpoint(at / len(rows))
            yield [column.values[row] for column in columns]

    return for_clipboard(lines())
