"""The colors of heights, the same on a surface and on its map."""

from functools import cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray

from mlsteps.core.numerics import Floats

from ..theme import Theme
from .pixels import channels_of


def height_tints(theme: Theme, shares: Floats, strength: float) -> NDArray[np.uint8]:
    """(…, 3) Viridis, mixed with the background so that paths stand out. NaN is gray."""
    return _table(theme, strength).take(np.nan_to_num(shares * 255, nan=256).astype(np.intp), 0)


@cache
def _table(theme: Theme, strength: float) -> NDArray[np.uint8]:
    # The darkest violet would hide the lowest places, which are where the paths end.
    colors = pg.colormap.get("viridis").getLookupTable(0.22, 1, 256, alpha=False)
    mixed = colors * strength + channels_of(theme.background) * (1 - strength)
    return np.vstack([mixed, channels_of(theme.rule)]).round().astype(np.uint8)
