"""Columns that lie one after another in one array, so that a table and its features share it."""

from collections.abc import Sequence

import numpy as np

from ..numerics import Floats, in_blocks

_CACHED = 2**16  # Numbers. Turning rows into columns is quick only in pieces that fit the cache.


def unstacked(points: Floats) -> list[Floats]:
    """The columns of an (n, d) array, as a copy, with NaN in place of infinities."""
    numbers = np.empty(points.shape[::-1])

    def copy(rows: slice) -> None:
        part = numbers[:, rows]
        part[:] = points[rows].T
        if (infinite := np.isinf(points[rows])).any():
            part[infinite.T] = np.nan

    in_blocks(copy, len(points), max(_CACHED // max(len(numbers), 1), 64))
    return list(numbers)


def stacked(columns: Sequence[Floats]) -> Floats:
    """As one (d, n) array: a read-only view if they are neighbors in such a one, or else a copy."""
    whole = columns[0].base
    if not isinstance(whole, np.ndarray) or (view := _among(whole, columns)) is None:
        return np.array(columns)
    view.setflags(write=False)
    return view


def _among(whole: Floats, columns: Sequence[Floats]) -> Floats | None:
    """The rows of `whole` that are these columns, if there are such."""
    size, layout = columns[0].nbytes, (whole.shape[1:], whole.strides[1:])
    if not (size and whole.flags.c_contiguous):
        return None
    first, offset = divmod(columns[0].ctypes.data - whole.ctypes.data, size)
    rows = whole[first : first + len(columns)]
    are_like_rows = not offset and all((each.shape, each.strides) == layout for each in columns)
    is_same = len(rows) == len(columns) and all(map(np.may_share_memory, rows, columns))
    return rows if are_like_rows and is_same else None
