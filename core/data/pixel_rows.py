"""Tables whose rows are small images, such as the handwritten digits."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numerics import remember, sample_rows
from .decoding import levels
from .features import Features
from .images import Layout, likeliest_layout

_FEWEST_PIXELS = 36
_SAMPLE = 300
_BLANK_SHARE = 0.3
_LEAST_CORRELATION = 0.25  # Between a pixel and its neighbors.
_LEAST_MARGIN = 0.1  # Over the correlation with pixels half a line away.


@dataclass(frozen=True)
class PixelRows:
    layout: Layout
    low: float  #: The smallest value, in the file's units.
    high: float
    is_ink: bool  #: Whether much is blank, as in handwriting, so that high values are drawn as ink.

    def levels(self, rows: NDArray[Any], transposed: bool = False) -> NDArray[np.uint8]:
        """(m, d) rows in the file's units as (m, height, width) levels from 0 to 255."""
        images = self.layout.folded(levels(rows, self.low, self.high))[..., 0]
        return images.swapaxes(1, 2) if transposed else images

    def aspect(self, transposed: bool = False) -> float:
        return float((self.layout.width / self.layout.height) ** (-1 if transposed else 1))


@remember(last=1)
def pixel_rows(features: Features) -> PixelRows | None:
    """How the rows reshape into images, if they look like images: a pixel resembles the one beside
    it and the one below, and does so more than it resembles those farther along."""
    if len(features.names) < _FEWEST_PIXELS:
        return None
    rows = features.to_file_units(features.points[sample_rows(len(features.points), _SAMPLE)])
    layout = likeliest_layout(rows, by_columns=False)
    centered = rows - rows.mean(axis=0)
    if min(layout[:2]) < math.isqrt(_FEWEST_PIXELS) or not centered.any():
        return None
    centered /= np.abs(centered).max()

    def correlation(lag: int) -> float:
        return float((centered[:, lag:] * centered[:, :-lag]).mean() / (centered**2).mean())

    beside, below, apart = map(correlation, (1, layout.width, layout.width // 2))
    if beside < _LEAST_CORRELATION / 2 or below < max(_LEAST_CORRELATION, apart + _LEAST_MARGIN):
        return None
    ends = features.to_file_units([features.points.min(axis=0), features.points.max(axis=0)])
    low, high = float(ends.min()), float(ends.max())
    is_blank = rows - low < 0.05 * (high - low)
    return PixelRows(layout, low, high, bool(is_blank.mean() > _BLANK_SHARE))
