"""The matrices of a table with empty cells. Each pair of columns uses the rows that have both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...data import Features, Table, features_of
from ...numerics import Floats, Integers, checkpoint, remember
from ...numerics.centering import Shrunk
from .algorithm import Moments, without_rounding

#: A sum of squares that has shrunk to this share by a subtraction has lost too many digits.
_CANCELED = 1e-4


class Matrices(NamedTuple):
    means: Floats  #: (d,) Of all the values that each column has.
    covariance: Floats  #: (d, d) NaN for a pair that has fewer than two rows.
    correlation: Floats  #: (d, d)
    rows: Integers  #: (d, d) How many rows each pair uses.


@remember(last=2)
def matrices_of(table: Table, names: tuple[str, ...], ddof: int) -> Matrices:
    if any(each.is_number and np.isnan(each.values).any() for each in map(table.column, names)):
        return _pairwise([features_of(table, [name]) for name in names], ddof)
    moments = Moments(features_of(table, names).points, ddof)
    rows = np.full(moments.covariance.shape, table.rows)
    return Matrices(moments.means, moments.covariance, moments.correlation, rows)


def _pairwise(columns: Sequence[Features], ddof: int) -> Matrices:
    """From raw sums, in which an empty cell counts as 0, so that all pairs take one product."""
    table = columns[0].table
    z, present = np.zeros((2, len(columns), table.rows))
    means, units = np.empty((2, len(columns)))
    for at, column in enumerate(columns):
        scaled = Shrunk(column.points)
        means[at], units[at] = scaled.mean[0], scaled.units[0]
        z[at, column.rows], present[at, column.rows] = scaled[:][:, 0], 1
    rows, sums, raw_squares = present @ present.T, z @ present.T, z**2 @ present.T
    with np.errstate(invalid="ignore", divide="ignore"):
        products = np.where(rows > 1, z @ z.T - sums * sums.T / rows, np.nan)
        squares = raw_squares - sums**2 / rows
        correlation = without_rounding(products / np.sqrt(squares * squares.T))
        covariance = np.where(correlation == 0, 0, products) / (rows - ddof)
    covariance *= np.outer(units, units)
    is_inexact = (rows > 1) & (squares <= _CANCELED * raw_squares) & z.any(axis=1, keepdims=True)
    for x, y in np.argwhere(np.triu(is_inexact | is_inexact.T)):
        checkpoint()
        exact = Moments(features_of(table, columns[x].names + columns[y].names).points, ddof)
        covariance[x, y] = covariance[y, x] = exact.covariance[0, 1]
        correlation[x, y] = correlation[y, x] = exact.correlation[0, 1]
    return Matrices(means, covariance, correlation, rows.astype(int))
