"""Laying very many points onto pixels, so that recoloring them is one lookup a pixel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mlsteps.core.numerics import Floats, Integers, in_blocks

from .viewport import Viewport


@dataclass(frozen=True, eq=False)
class Bins:
    owners: Integers  #: (h, w) For each pixel, a point that covers it, counted from 1, or 0.
    left: int  #: Where that patch begins within the viewport, in its own pixels.
    top: int
    density: float  #: Its pixels for each of the viewport's.

    def owner_at(self, x: float, y: float, reach: int) -> int | None:
        """A point at or near a position, given in the viewport's pixels from its corner."""
        column, row = int(x * self.density) - self.left, int(y * self.density) - self.top
        for radius in range(round(reach * self.density)):
            rows = slice(max(row - radius, 0), max(row + radius + 1, 0))
            columns = slice(max(column - radius, 0), max(column + radius + 1, 0))
            if owner := int(self.owners[rows, columns].max(initial=0)):
                return owner - 1
        return None


def bin_points(xy: Floats, viewport: Viewport, density: float, radius: int) -> Bins:
    """Each point covers a dot of `radius` pixels, so that a lone outlier stays visible."""
    width, height = (int(side * density) + 1 for side in viewport.pixels[2:])
    across, down = (each * density for each in viewport.scale)
    # A frame of one pixel catches the points that are out of view.
    framed = np.zeros((height + 2) * (width + 2), dtype=np.int32)
    cells = np.empty(len(xy), dtype=np.intp)

    def locate(block: slice) -> None:
        def position(values: Floats, start: float, scale: float, last: int) -> NDArray[np.int32]:
            pixels = values - start
            pixels *= scale
            pixels += 1
            return pixels.clip(0, last, out=pixels).astype(np.int32)

        rows = position(xy[block, 1], viewport.area[3], down, height + 1)
        rows *= width + 2
        np.add(rows, position(xy[block, 0], viewport.area[0], across, width + 1), out=cells[block])

    in_blocks(locate, len(xy), 2**15)
    framed[cells] = np.arange(1, len(xy) + 1, dtype=np.int32)
    owners = framed.reshape(height + 2, width + 2)[1:-1, 1:-1]

    rows, columns = (np.flatnonzero(owners.max(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return Bins(np.zeros((1, 1), dtype=np.intp), 0, 0, density)
    top, left = max(int(rows[0]) - radius, 0), max(int(columns[0]) - radius, 0)
    patch = owners[top : rows[-1] + radius + 1, left : columns[-1] + radius + 1]
    dots = np.empty(patch.shape, dtype=np.intp)

    def spread(band: slice) -> None:
        above = min(radius, band.start)
        part = patch[band.start - above : band.stop + radius]
        for ring in range(radius):
            part = _grown(part, with_corners=ring % 2 == 0)
        dots[band] = part[above : above + band.stop - band.start]

    in_blocks(spread, len(patch), max(2**16 // patch.shape[1], 8 * radius))
    return Bins(dots, left, top, density)


def _grown(owners: NDArray[np.int32], with_corners: bool) -> NDArray[np.int32]:
    """Each point spread to its neighboring pixels. Later points lie on top."""
    grown = owners.copy()
    np.maximum(grown[1:], owners[:-1], out=grown[1:])
    np.maximum(grown[:-1], owners[1:], out=grown[:-1])
    source = grown.copy() if with_corners else owners
    np.maximum(grown[:, 1:], source[:, :-1], out=grown[:, 1:])
    np.maximum(grown[:, :-1], source[:, 1:], out=grown[:, :-1])
    return grown
