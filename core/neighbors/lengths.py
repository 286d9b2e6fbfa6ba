"""Distances as a caption gives them."""

from ..notation import decimals_for, number


def length(value: float) -> str:
    """A distance, to three digits."""
    return number(value, decimals_for(value, 3))


def lengths(first: float, second: float) -> tuple[str, str]:
    """Two numbers that are compared, with enough digits to tell them apart."""
    for digits in range(3, 12):
        one, other = (number(each, decimals_for(each, digits)) for each in (first, second))
        if one != other:
            return one, other
    return length(first), length(second)
