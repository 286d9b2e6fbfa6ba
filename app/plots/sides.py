"""On which side of its place a label should go."""

import math

from mlsteps.core.arrays import Floats

from .sketch import AROUND, Side


def facing(direction: Floats) -> list[Side]:
    """All sides, from the one that is most nearly in `direction`."""
    x, y = direction.tolist()
    return sorted(AROUND, key=lambda side: -(side[0] * x + side[1] * y) / math.hypot(*side))
