"""The points within one radius of others: from a list if they are few, or else by a search."""

import os
from collections.abc import Callable
from functools import cached_property
from itertools import product

import numpy as np

from ...numerics import Floats, Integers, Mask, checkpoint

#: A distance this close to the radius differs from it only by rounding, as 0.8 − 0.7 from 0.1.
TOLERANCE = 1 + 1e-12
_GRID_COLUMNS = 3
_MOST_CELLS = 2**20  # Along one column.
_ENDS_OF_RUN = np.array([[-1], [2]])
_FEW_SOURCES = 100
_FEW_PAIRS = 40_000  # Times the columns. Building a tree would take longer than these do.
_MANY = 4000  # Queries that are worth a second thread.


class Listed:
    """For few neighbors, as (m, 2) `pairs`. Each point stands for some `copies` of itself."""

    def __init__(self, pairs: Integers, copies: Integers, min_points: int) -> None:
        from scipy.sparse import csr_array

        ends = pairs.T.astype(np.int32)
        both_ways = np.ones(ends.size, np.int8), (ends.ravel(), ends[::-1].ravel())
        near = csr_array(both_ways, shape=(len(copies), len(copies)))
        self.is_core: Mask = near @ copies + copies >= min_points
        # Most waves have a few points, and for those Python is quicker than NumPy.
        self._starts, self._others = near.indptr.data, near.indices.data

    def around(self, sources: Integers, is_wanted: Callable[[Integers], Mask]) -> Integers:
        starts, others = self._starts, self._others
        found: set[int] = set()
        for source in sources.tolist():
            found.update(others[starts[source] : starts[source + 1]])
        near = np.fromiter(found, int, len(found))
        return near[is_wanted(near)]


class Searched:
    """For many neighbors. A grid as wide as the radius rules out most points at once."""

    def __init__(self, points: Floats, reach: float, is_core: Mask) -> None:
        self._points, self._reach, self.is_core = points, reach, is_core
        columns = np.ascontiguousarray(points.T)
        low, spans = columns.min(axis=1), np.ptp(columns, axis=1)
        widest = np.argsort(-spans, kind="stable")[:_GRID_COLUMNS]
        sides = np.maximum(reach * 1.001, spans[widest] / _MOST_CELLS)
        strides = (_MOST_CELLS + 3) ** np.arange(len(widest))
        self._cells = strides @ ((columns[widest] - low[widest, None]) / sides[:, None]).astype(int)
        ways = np.array(list(product([0], *[(-1, 0, 1)] * (len(widest) - 1))))
        self._around = ways @ strides[:, None]

    @cached_property
    def _by_cell(self) -> tuple[Integers, Integers]:
        order = np.argsort(self._cells)
        return order, self._cells[order]

    def around(self, sources: Integers, is_wanted: Callable[[Integers], Mask]) -> Integers:
        """The wanted points that are within the radius of any of `sources`."""
        if not len(sources):
            return sources
        checkpoint()
        candidates = self._in_cells_around(sources)
        candidates = candidates[is_wanted(candidates)]
        if not len(candidates):
            return candidates
        here, there = self._points.take(sources, axis=0), self._points.take(candidates, axis=0)
        return np.asarray(candidates[self._gaps(here, there) <= self._reach])

    def _gaps(self, here: Floats, there: Floats) -> Floats:
        """From each point `there` to the nearest one `here`, if that is within the radius."""
        import scipy.spatial

        if here.size * len(there) <= _FEW_PAIRS:
            return np.asarray(np.minimum.reduce(scipy.spatial.distance.cdist(here, there)))
        tree = scipy.spatial.cKDTree(here, balanced_tree=False, compact_nodes=False)
        # With -1 for all cores, SciPy fails where the system does not tell their number.
        workers = (os.cpu_count() or 1) if len(there) > _MANY else 1
        bound = self._reach * TOLERANCE
        return np.asarray(tree.query(there, distance_upper_bound=bound, workers=workers)[0])

    def _in_cells_around(self, sources: Integers) -> Integers:
        """Three cells side by side are one run of the points, when those are sorted by cell."""
        order, sorted_cells = self._by_cell
        cells = self._cells[sources]
        middles = (
            (np.unique(cells) if len(cells) > _FEW_SOURCES else cells) + self._around
        ).ravel()
        middles.sort()
        starts, stops = sorted_cells.searchsorted(middles + _ENDS_OF_RUN)
        np.maximum(starts[1:], stops[:-1], out=starts[1:])  # No point is taken twice.
        sizes = stops - starts
        places = (stops - sizes.cumsum()).repeat(sizes)
        return np.asarray(order[places + np.arange(len(places))])
