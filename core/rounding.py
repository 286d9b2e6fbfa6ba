"""Round sizes for ticks, rulers and strides: 1, 2 or 5 times a power of ten."""

import math


def round_up(size: float) -> float:
    return next(each for each in _around(size) if each >= size)


def round_down(size: float) -> float:
    return max(each for each in _around(size) if each <= size)


def round_nearest(size: float) -> float:
    """By ratio, so 3.2 becomes 5."""
    return min(_around(size), key=lambda each: abs(math.log(each / size)))


def _around(size: float) -> list[float]:
    """With one more at each end, since the logarithm may round across a power."""
    power = 10.0 ** math.floor(math.log10(size))
    return [each * power for each in (0.5, 1, 2, 5, 10, 20)]
