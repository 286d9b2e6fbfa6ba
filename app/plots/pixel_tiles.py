"""Rows of a table as images in the theme's colors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlsteps.core.data.pixel_rows import PixelRows

from ..theme import Theme
from .pixels import Pixels, tinted


def images_of(theme: Theme, pixels: PixelRows, rows: NDArray[Any], transposed: bool) -> Pixels:
    """(m, d) rows in the file's units as (m, height, width, 3) images."""
    ends = (theme.background, theme.ink) if pixels.is_ink else ("#000000", "#ffffff")
    return tinted(pixels.levels(np.atleast_2d(rows), transposed), *ends)
