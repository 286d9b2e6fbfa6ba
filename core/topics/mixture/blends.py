"""Each point's blend of clusters, which gives it its color in the picture."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data import Features
from ...numerics import Floats, Integers, in_blocks, remember
from ...numerics.arrays import Mask
from ...numerics.estimates import Singles
from .gaussians import Gaussians, block_rows, expectation
from .starts import units_of

MOST_BLENDS = 254
_LEVELS = 8  # Responsibilities are told apart in eighths.
_ID = 127  # The lowest bits of a responsibility, which make room for its Gaussian's number.
_CELLS = 256  # Along each side of the grid.
_WIDEST_CELL = 0.3  # In standard deviations of any Gaussian.


class Blend(NamedTuple):
    """A point's two likeliest clusters and their shares. Any rest belongs to the others."""

    first: int
    second: int
    first_share: float
    second_share: float
    is_shared: bool  #: Whether both reach the threshold.


@dataclass(frozen=True, eq=False)
class Blends:
    kinds: list[Blend]
    codes: NDArray[np.uint8]  #: (n,) Each point's position in `kinds`.
    shared: int  #: How many points are in more than one cluster.


class _Grid(NamedTuple):
    corners: Singles
    sides: Floats  #: Of a cell.
    cells: Integers  #: (n,) Each point's.
    sizes: Integers  #: How many points each cell has.


def blends(features: Features, gaussians: Gaussians, threshold: float | None) -> Blends:
    """Single precision is enough for colors, and twice as fast."""
    points, units = _singles(features)
    scaled = gaussians.in_units(features.mean, units)
    by_cell = _keys_by_cell(features, scaled) if threshold is None else None
    if by_cell is None:
        keys = _keys(points, scaled, threshold or 1)
        counts = np.bincount(keys)
        kinds, table = _palette(counts, len(gaussians))
        return Blends(kinds, table.take(keys), shared=int(counts[1::2].sum()))
    (of_cells, is_even), grid = by_cell, _grid(features)
    others = np.flatnonzero((~is_even).take(grid.cells, mode="clip"))
    keys = _keys(points.T.take(others, axis=1).T, scaled, 1)
    counts = np.bincount(of_cells, grid.sizes * is_even, keys.max(initial=0) + 1)
    kinds, table = _palette(counts + np.bincount(keys, minlength=len(counts)), len(gaussians))
    codes = table.take(of_cells).take(grid.cells, mode="clip")
    codes[others] = table.take(keys)
    return Blends(kinds, codes, shared=0)


def _key_shape(k: int) -> tuple[int, ...]:
    """How many values each field of a `Blend` can have."""
    return k, k, _LEVELS + 1, _LEVELS // 2 + 1, 2


def _keys(points: Singles, gaussians: Gaussians, threshold: float) -> Integers:
    """Each point's blend as one number."""
    k, shape = len(gaussians), _key_shape(len(gaussians))
    keys, ids = np.empty(len(points), np.intp), np.arange(k, dtype=np.int32)[::-1, None]

    def encode(block: slice) -> None:
        # Positive floats sort like their bits, so one maximum finds a share with its owner.
        packed = expectation(points[block], gaussians).responsibilities.view(np.int32)
        packed &= ~_ID
        packed |= ids
        best = packed.max(axis=0)
        packed *= packed != best
        second = packed.max(axis=0)
        # A second cluster that is too faint to show must not tell two keys apart.
        shows = second.view(np.float32) >= min(0.5 / _LEVELS, threshold)
        key = (best & _ID) * k + (second & _ID) * shows
        for share, levels in ((best, shape[2]), (second, shape[3])):
            key *= levels
            key += (share.view(np.float32) * _LEVELS + 0.5).astype(np.int32)
        key *= 2
        np.add(key, second.view(np.float32) >= threshold, out=keys[block])

    in_blocks(encode, len(points), 2 * block_rows(gaussians))
    return keys


def _keys_by_cell(features: Features, gaussians: Gaussians) -> tuple[Integers, Mask] | None:
    """Each cell's key, and whether its four corners agree on it. Then very many points in a plane
    can take it, which is right to well within a shade if every Gaussian is many cells wide."""
    points = _singles(features)[0]
    if points.shape[1] != 2 or len(points) < 2 * _CELLS**2:
        return None
    corners, sides, *_rest = _grid(features)
    if np.linalg.norm(gaussians.whiteners * sides, axis=(1, 2)).max() > _WIDEST_CELL:
        return None
    at = _keys(corners, gaussians, 1).reshape(_CELLS + 1, _CELLS + 1)
    first = at[:-1, :-1]
    agree = (first == at[1:, :-1]) & (first == at[:-1, 1:]) & (first == at[1:, 1:])
    return first.ravel(), agree.ravel()


@remember(last=1)
def _grid(features: Features) -> _Grid:
    points = _singles(features)[0]
    low, spans = points.min(axis=0), np.ptp(points, axis=0).astype(float)
    sides = np.where(spans > 0, spans, 1) / _CELLS
    across, up = ((points - low) / sides).astype(np.intp).clip(0, _CELLS - 1).T
    corners = np.indices((_CELLS + 1, _CELLS + 1)).reshape(2, -1).T * sides + low
    cells = across * _CELLS + up
    sizes = np.bincount(cells, minlength=_CELLS**2)
    return _Grid(np.asfortranarray(corners, np.float32), sides, cells, sizes)


def _palette(counts: NDArray[Any], k: int) -> tuple[list[Blend], NDArray[np.uint8]]:
    """The commonest blends, and each key's. The rarest may show their first cluster only."""
    used = np.flatnonzero(counts)
    used = used[np.argsort(-counts[used], kind="stable")]
    parts = np.transpose(np.unravel_index(used, _key_shape(k))).tolist()
    table, positions = np.zeros(len(counts), np.uint8), dict[Blend, int]()
    for key, (first, second, most, less, is_shared) in zip(used.tolist(), parts, strict=True):
        first, second = k - 1 - first, k - 1 - (second if less else first)
        blend = Blend(first, second, most / _LEVELS, less / _LEVELS, bool(is_shared))
        if blend not in positions and len(positions) >= MOST_BLENDS - 2 * k:
            blend = Blend(first, first, 1.0, 0.0, bool(is_shared))
        table[key] = positions.setdefault(blend, len(positions))
    return list(positions), table


@remember(last=1)
def _singles(features: Features) -> tuple[Singles, Floats]:
    units, points = units_of(features), np.empty_like(features.points, np.float32)
    for position, column in enumerate(features.points.T):
        points[:, position] = (column - features.mean[position]) / units[position]
    return points, units
