"""How a function's values become heights and tints, and which round values get contours."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from ...numerics import Floats, round_nearest

_LEVELS = 10


@dataclass(frozen=True)
class Scale:
    """Takes the values from `low` to `high` to shares from 0 to 1."""

    low: float
    high: float
    kind: Literal["linear", "root", "log"] = "linear"
    stretch: float = 1.0  #: How much steeper a log scale is at its low end than at its high end.

    @np.errstate(all="ignore")
    def share(self, values: Any) -> Floats:
        plain: Floats = np.clip((values - self.low) / (self.high - self.low), 0, 1)
        if self.kind == "log":
            return np.log1p(plain * self.stretch) / math.log1p(self.stretch)
        return np.sqrt(plain) if self.kind == "root" else plain

    def value(self, shares: Floats) -> Floats:
        if self.kind == "log":
            shares = np.expm1(shares * math.log1p(self.stretch)) / self.stretch
        return self.low + (shares**2 if self.kind == "root" else shares) * (self.high - self.low)

    def levels(self, count: int = _LEVELS) -> list[float]:
        """About `count` round values, evenly spread along the scale."""
        if self.kind == "linear":
            spacing = round_nearest((self.high - self.low) / count)
            multiples = range(math.ceil(self.low / spacing), math.floor(self.high / spacing) + 1)
            levels = {each * spacing for each in multiples}
        else:
            bands = pairwise(self.value(np.linspace(0, 1, count + 1)).tolist())
            spacings = [((a + b) / 2, round_nearest((b - a) / 4)) for a, b in bands if b > a]
            levels = {float(f"{round(middle / each) * each:.14g}") for middle, each in spacings}
        return sorted(each for each in levels if self.low < each < self.high)
