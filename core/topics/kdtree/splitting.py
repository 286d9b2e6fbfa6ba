"""Splitting cells at their medians, many equally large ones at a time."""

from typing import NamedTuple

import numpy as np

from ...numerics import Floats, Integers


class Rule(NamedTuple):
    widest: bool = False  #: Split the axis with the widest spread. Otherwise the axes cycle.
    lower: bool = False  #: Of two middle points, take the lower.

    def middle(self, size: int) -> int:
        """The median's position among `size` sorted points."""
        return (size - self.lower) // 2


class Splits(NamedTuple):
    axes: Integers  #: (c,)
    medians: Integers  #: (c,)
    left: Integers  #: (c, middle)
    right: Integers  #: (c, size − middle − 1)


def split_cells(points: Floats, cells: Integers, depth: int, rule: Rule) -> Splits:
    """Each row of `cells` lists the points of one cell in rising order, and so do the results.

    The order of a cell is by (coordinate, index). Nothing is sorted: a partition finds the median.
    """
    count, size = cells.shape
    axes = np.full(count, depth % points.shape[1])
    if rule.widest and size > 1:
        columns = points.T.take(cells, axis=1)
        axes = np.ptp(columns, axis=2).argmax(axis=0)
        values = columns[axes, np.arange(count)]
    elif size == len(points):
        values = points.T[axes[0], None]
    else:
        values = points[:, axes[0]].take(cells)
    middle = rule.middle(size)
    cuts = np.partition(values, middle, axis=1)[:, middle, None]
    is_left, is_median, is_right = values < cuts, values == cuts, values > cuts
    if np.count_nonzero(is_median) > count:
        # Points on the line fill the left side in the order of their indices.
        past = is_median.cumsum(axis=1) + (is_left.sum(axis=1, keepdims=True) - middle - 1)
        is_left |= is_median & (past < 0)
        is_right |= is_median & (past > 0)
        is_median &= past == 0
    medians, left, right = (cells.compress(each.ravel()) for each in (is_median, is_left, is_right))
    return Splits(axes, medians, left.reshape(count, -1), right.reshape(count, -1))
