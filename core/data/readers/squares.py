"""Finding a symmetric matrix among cells. A triangle has no rows of equal length to go by."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...numerics import Floats, Mask
from ...text import N_, InputError, _, listed, reworded
from ..cells import Cell, kind_of, text_of
from ..column import Column
from ..reading import Options, Reading, Remark
from ..symmetric import Square, chosen_square, remarks_on_guess, squares_in
from ..table import Table, feature_names
from .grid import Grid, distinct_names

MOST_OTHER_LINES = 8  #: Titles, a header and notes around a matrix.
_MOST_ROWS_PER_NAME = 5
_BLANKS = {"x", "X", "×", "*"}  # Besides empty cells and dashes.


def may_be_square(lines: int, widest: int, options: Options) -> bool:
    """A quick test, which spares all other tables the search."""
    return options.kind != "points" and lines > 1 and -MOST_OTHER_LINES <= widest - lines <= 3


def square_of_rows(rows: Sequence[Sequence[Cell]], options: Options) -> Grid | None:
    """The matrix in the lines of a file or a sheet, if they hold one."""
    rows = [row for row in rows if any(cell != "" for cell in row)]
    if len(rows) > max(map(len, rows), default=0) + MOST_OTHER_LINES:
        return None
    rows = _without_statistics(rows)
    columns = [each for each in zip_longest(*rows, fillvalue="") if any(c != "" for c in each)]
    if not may_be_square(len(rows), len(columns), options):
        return None
    from .columns import Cells, decimal_mark  # It needs pandas, which is slow to import.

    raw = np.array(columns, dtype=object).T
    cells = Cells.of(raw.ravel(), is_one_column=False)
    mark, _is_sure = decimal_mark([cells], options.separator, options.decimal)
    values = cells.with_mark(mark).reshape(raw.shape)
    is_word = cells.is_word.copy()
    is_word[is_word] = [cell not in _BLANKS for cell in cells.raw[is_word]]
    is_word[:: len(columns)] = cells.is_word[:: len(columns)]  # A row may be named X.
    squares = _squares_among(raw.tolist(), values, is_word.reshape(raw.shape))
    grid = _grid(squares, options)
    if grid is not None and (cells.ambiguous or options.separator is not None):
        grid.found = replace(grid.found, decimal=mark)
    return grid


def _without_statistics(rows: Sequence[Sequence[Cell]]) -> Sequence[Sequence[Cell]]:
    """Journals print columns such as M and SD between the names and the columns 1, 2, 3."""
    for row in rows[:MOST_OTHER_LINES]:
        header = [text_of(cell) for cell in row]
        first = header.index("1") if "1" in header else 0
        are_words = first > 1 and all(kind_of(each) == "word" for each in header[1:first])
        numbers = list(filter(None, header[first:]))
        if are_words and len(rows) > 3 and len(numbers) > 1 and _count_up(numbers):
            return [[each[0], *each[first:]] for each in rows]
    return rows


def _squares_among(rows: list[list[Cell]], values: Floats, is_word: Mask) -> Iterator[Square]:
    """Every reading with or without titles, a header, row names and notes."""
    with_numbers = np.flatnonzero(~np.isnan(values).all(axis=1)).tolist()
    if not with_numbers:
        return
    first, last = with_numbers[0], with_numbers[-1]
    # One row of a triangle without a diagonal has no numbers, and a header may have some.
    for start, end in product(range(max(first - 1, 0), first + 2), (last + 2, last + 1)):
        if end > len(rows) or end - start < 2 or is_word[start:end, 1:].any():
            continue
        header = [text_of(cell).strip(" |") for cell in rows[start - 1]] if start else []
        names = [text_of(row[0]).rstrip(" |") for row in rows[start:end]]  # Stata draws a line.
        filled = list(filter(None, header))
        has_corner = len(filled) > len(names) and kind_of(filled[0]) == "word"
        is_repeated = filled[has_corner:] == names
        is_below_names = is_word[:first, 1:].any()
        is_size = filled == [str(len(names))]  # As PHYLIP writes it.
        if start > first and (is_below_names or not (is_repeated or is_size or _count_up(filled))):
            continue
        header = header if len(filled) > 1 else []  # Otherwise it is a title.
        are_numbered = bool(header) and (_count_up(names) or _count_up(["1", *names]))
        if are_numbered and not is_repeated:
            yield from squares_in(values[start:end, 1:], (), filled[has_corner:])
        are_names = is_repeated or are_numbered or is_word[start:end, 0].all()
        if are_names and len(set(names)) == len(names):
            yield from squares_in(values[start:end, 1:], names, header)
        if not is_word[start:end, 0].any():
            yield from squares_in(values[start:end], (), header)


def _count_up(names: list[str]) -> bool:
    """Whether they are 1, 2, 3 or 0, 1, 2, perhaps after a title."""
    numbers = names[kind_of(names[0]) == "word" :]
    return any(numbers == [str(start + n) for n in range(len(numbers))] for start in (0, 1))


def _square_of_grid(grid: Grid, options: Options) -> Grid | None:
    """The matrix in the columns of an array or a DataFrame, if they hold one."""
    if not grid.columns or not may_be_square(len(grid.columns[0]), len(grid.columns), options):
        return None
    has_names = grid.columns[0].dtype.kind != "f"
    header, numbers = grid.names if any(grid.names) else [], grid.columns[has_names:]
    if not numbers or any(each.dtype.kind != "f" for each in numbers):
        found = square_of_rows([header, *zip(*map(_as_cells, grid.columns), strict=True)], options)
    else:
        names = list(map(str, grid.columns[0])) if has_names else []
        values = np.transpose(numbers)
        found = (
            None if np.isinf(values).any() else _grid(squares_in(values, names, header), options)
        )
    if found is not None:
        found.found, found.parts = replace(grid.found, kind=found.found.kind), grid.parts
        found.remarks += grid.remarks
    return found


def _as_cells(column: NDArray[Any]) -> list[Cell]:
    return [cell if cell == cell and cell is not None else "" for cell in column.tolist()]


def _grid(squares: Iterable[Square], options: Options) -> Grid | None:
    if (chosen := chosen_square(squares, options.kind)) is None:
        return None
    square, kind = chosen
    given = square.names or [""] * len(square.values)
    names = [name or str(number) for number, name in enumerate(given, 1)]
    remarks = remarks_on_guess(square, kind) if options.kind is None else []
    return Grid(names, list(square.completed(kind)), Options(kind=kind), remarks)


def matrix_table(grid: Grid, name: str, options: Options) -> Table | None:
    """The table of distances or covariances that a reader has found, or that its columns hold."""
    if grid.found.kind is None:
        # A matrix has no declared classes, and searching a large sparse file takes much memory.
        are_points = options.kind is None and "label" in grid.roles.values()
        square = None if grid.first_line or are_points else _square_of_grid(grid, options)
        return None if square is None else matrix_table(square, name, options)
    *names, title = distinct_names([*grid.names, N_("Name")])
    columns = (
        Column(title, np.array(names, dtype=object), "id"),
        *map(Column, names, grid.columns),
    )
    reading = Reading(None, options, {}, grid.found, grid.parts, tuple(grid.remarks))
    return Table(name, columns, reading, grid.found.kind)


def as_matrix(table: Table, options: Options) -> Table:
    """The matrix that the features of `table` hold, or else `table`."""
    columns = [each for each in table.columns if each.role in ("feature", "id")]
    names = [each.name for each in columns]
    is_unnamed = names in (feature_names(len(names)), ["x", "y", "z"][: len(names)])
    grid = Grid([""] * len(names) if is_unnamed else names, [each.values for each in columns])
    return matrix_table(grid, table.name, options) or as_matrix_by_names(table, options)


def as_matrix_by_names(table: Table, options: Options) -> Table:
    """The last try, for a matrix with gaps, with other columns, or with its columns out of order.

    It raises InputError if a kind of matrix is asked for, and the table is none.
    """
    if options.kind == "points":
        return table
    square, reading = _square_by_names(table), table.reading
    if square is not None and (grid := _grid([square], options)):
        grid.found, grid.parts = replace(reading.found, kind=grid.found.kind), reading.parts
        used = {*table.number_names, *table.names("id"), *table.names("label")}
        if others := [name for name in table.number_names if name not in square.names]:
            text = N_(
                "Ignored as no part of the matrix: {columns}.", columns=reworded(listed, others, 6)
            )
            grid.remarks.append(Remark(text))
        grid.remarks += [each for each in reading.remarks if not used & each.roles.keys()]
        return matrix_table(grid, table.name, options) or table
    if options.kind is not None:
        message = _("“{name}” is no square or triangle of numbers, so it cannot be a matrix.")
        raise InputError(message.format(name=table.name))
    if square is None or (diagonal := set(square.values.diagonal().tolist())) not in ({0}, {1}):
        return table
    reason = square.fault("distances" if diagonal == {0} else "covariance")
    text = N_("This looks like a matrix, but its rows are read as points. {reason}", reason=reason)
    return table.with_reading(remarks=(Remark(text), *reading.remarks))


def _square_by_names(table: Table) -> Square | None:
    """If the rows have the names of the columns. A gap gets the number across the diagonal.

    SPSS and SAS put rows of p-values, counts or means among the rows of a correlation matrix.
    """
    if table.rows > _MOST_ROWS_PER_NAME * len(table.number_names):
        return None
    known = {*table.number_names, None}
    texts = (each.values.tolist() for each in table.columns if not each.is_number)
    given: list[Any] = next((each for each in texts if known.issuperset(each)), [])
    if len(names := list(filter(None, dict.fromkeys(given)))) < 2:
        return None
    rows = [given.index(name) for name in names]
    values = np.transpose([table.column(name).values[rows] for name in names])
    values = np.where(np.isnan(values), values.T, values)
    if (diagonal := {each for each in values.diagonal().tolist() if each == each}) in ({0}, {1}):
        np.fill_diagonal(values, diagonal.pop())
    are_correlations = (values.diagonal() == 1).all() and (values % 1 > 0).any()
    return Square(values, names, True) if len(rows) == table.rows or are_correlations else None
