"""Moving, turning and flattening many points at once, quickly enough for every frame of a drag."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats
from .centering import Centered, block_rows
from .parallel import in_blocks


def mapped(points: Floats | Centered, weights: Floats, shift: ArrayLike = 0) -> Floats:
    """(n, m) `points @ weights + shift`, with each column in one piece for drawing."""
    result, shifts = np.empty((weights.shape[1], len(points))), np.reshape(shift, (-1, 1))

    def work(block: slice) -> None:
        np.add(weights.T @ points[block].T, shifts, out=result[:, block])

    in_blocks(work, len(points), block_rows(points))
    return result.T


def columns_of(points: Floats, columns: Sequence[int]) -> Floats:
    """`points[:, columns]`. Any two different columns are a slice, and so need no memory."""
    if len(columns) == 2 and columns[0] != columns[1]:
        return points[:, columns[0] :: columns[1] - columns[0]][:, :2]
    return points if list(columns) == list(range(points.shape[1])) else points[:, list(columns)]
