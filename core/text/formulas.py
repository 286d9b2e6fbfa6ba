"""Putting numbers into formulas: what every topic's arithmetic is written with."""

from collections.abc import Collection, Iterable

from .blocks import Formula
from .numbers import decimals_for, factor, in_parentheses, number, written_sum


class FormulaWriter:
    """Writes the numbers of one step's arithmetic, all to the same decimals."""

    most_coordinates = 6

    def __init__(self, decimals: int) -> None:
        self.decimals = decimals

    def number(self, value: float) -> str:
        return number(value, self.decimals)

    def factor(self, value: float) -> str:
        return factor(value, self.decimals)

    def point(self, values: Iterable[float]) -> str:
        return in_parentheses(map(self.number, values), self.most_coordinates)


class FineFormulaWriter(FormulaWriter):
    """For gradients, which dwindle: a small number gets more decimals, to keep three digits."""

    most_coordinates = 5

    def number(self, value: float) -> str:
        is_small = 1e-4 <= abs(value) < 0.01 and self.decimals >= 3
        return number(value, max(self.decimals, decimals_for(value)) if is_small else self.decimals)

    __call__ = number


def lines(*parts: str) -> Formula:
    """An equation that goes on over several lines."""
    return Formula("<br>= ".join(parts))


def distance_formula(
    x: Collection[float], y: Iterable[float], decimals: int, power: int = 2
) -> str:
    """A distance with its numbers put in: √[(1 − 3)² + (2 − 5)²], or at power 1, |1 − 3| + …"""
    form = "({} − {})<sup>2</sup>" if power == 2 else "|{} − {}|"
    terms = (
        form.format(number(a, decimals), factor(b, decimals)) for a, b in zip(x, y, strict=True)
    )
    total = written_sum(terms, len(x), most=4)
    return f"√[{total}]" if power == 2 else total
