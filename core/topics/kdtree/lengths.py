"""Distances as a caption gives them."""

from ...text import significant


def length(value: float) -> str:
    """A distance, to three digits."""
    return significant(value, 3)


def lengths(first: float, second: float) -> tuple[str, str]:
    """Two numbers that are compared, with enough digits to tell them apart."""
    for digits in range(3, 12):
        one, other = significant(first, digits), significant(second, digits)
        if one != other:
            return one, other
    return length(first), length(second)
