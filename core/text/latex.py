"""Putting numbers into LaTeX: what every topic's arithmetic is written with."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from ..numerics import Floats
from .blocks import Latex
from .language import translated
from .notation import GROUPING, joined_numbers
from .numbers import LOWERED, count, decimals_for, number

#: Short names in the Latin and Cyrillic letters that the font of formulas has.
_FITS_A_FORMULA = re.compile(r"[0-9A-Za-zÀ-ÖØ-öø-žА-яЁё][0-9A-Za-zÀ-ÖØ-öø-žА-яЁё .]{0,9}")
_MOST_IN_MATRIX = 4


def latex_number(text: str) -> str:
    """A number from numbers.py, such as −1.2 × 10⁻⁹, 2,5 or 50%, in LaTeX."""
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"^{{{power[0].translate(LOWERED)}}}", text)
    signs = {"−": "-", "×": r"\times", ",": "{,}", "%": r"\%", "∞": r"\infty", "–": "?"}
    spaces = dict.fromkeys((GROUPING, "\N{NO-BREAK SPACE}"), r"\,")
    return text.translate(str.maketrans(signs | spaces))


def latex_name(name: str, symbol: str) -> str:
    """A user's name for something or, if a formula cannot hold that name, `symbol`."""
    name = translated(name)
    return rf"\text{{{name}}}" if _FITS_A_FORMULA.fullmatch(name) else symbol


def equation(*sides: str) -> Latex:
    return Latex(" = ".join(sides))


def latex_sum(terms: Iterable[str], total: int, most: int = 4) -> str:
    """A sum of `total` terms, cut short. `terms` need only give the first `most`."""
    return " + ".join(_first(terms, total, most, r"\dots"))


def fraction(top: str, bottom: str) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def latex_matrix(rows: Iterable[Iterable[str]], brackets: str = "pmatrix") -> str:
    """With "vmatrix", a determinant."""
    cells = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{{brackets}}} {cells} \end{{{brackets}}}"


def _first(parts: Iterable[str], total: int, most: int, dots: str) -> list[str]:
    return list(islice(parts, most)) if total <= most else [*islice(parts, most - 1), dots]


class LatexWriter:
    """Writes the numbers of one step's arithmetic, all to the same decimals."""

    def __init__(self, decimals: int, keeps_digits: bool = False) -> None:
        """If it `keeps_digits`, a small number, such as a late gradient, gets more decimals."""
        self.decimals, self._keeps_digits = decimals, keeps_digits and decimals >= 3

    def number(self, value: float) -> str:
        is_small = self._keeps_digits and 1e-4 <= abs(value) < 0.01
        decimals = max(self.decimals, decimals_for(value)) if is_small else self.decimals
        return latex_number(number(value, decimals))

    def count(self, value: int) -> str:
        return latex_number(count(value))

    def factor(self, value: float) -> str:
        """As it stands after an operator, in parentheses if negative: 3 − (−2)."""
        text = self.number(value)
        return f"({text})" if text.startswith("-") or r"\times" in text else text

    def point(self, values: Collection[float], most: int = 5) -> str:
        parts = _first(map(self.number, values), len(values), most, r"\dots")
        return f"({joined_numbers(parts)})"

    def column(self, values: Collection[float]) -> str:
        return self.matrix([[value] for value in islice(values, _MOST_IN_MATRIX + 1)])

    def matrix(self, rows: Sequence[Collection[float]] | Floats) -> str:
        """A large one is cut short."""
        most = _MOST_IN_MATRIX
        cells = [_first(map(self.number, row), len(row), most, r"\cdots") for row in rows[:most]]
        if len(rows) > most:
            cells[-1] = [r"\ddots" if each == r"\cdots" else r"\vdots" for each in cells[-1]]
        return latex_matrix(cells)

    def dot(self, x: Collection[float], y: Iterable[float]) -> str:
        """A scalar product with its numbers put in."""
        terms = (rf"{self.factor(a)} \cdot {self.factor(b)}" for a, b in zip(x, y, strict=True))
        return latex_sum(terms, len(x))

    def squares(self, x: Collection[float], y: Iterable[float]) -> str:
        """A squared distance with its numbers put in."""
        return self.differences(x, y, 2, most=2 if len(x) > 3 else 3)

    def distance(self, x: Collection[float], y: Iterable[float], power: int = 2) -> str:
        """Euclidean or, at power 1, Manhattan."""
        if power == 1:
            return self.differences(x, y, 1, most=2 if len(x) > 3 else 3)
        return rf"\sqrt{{{self.squares(x, y)}}}"

    def differences(
        self, x: Collection[float], y: Iterable[float], power: int, most: int = 4
    ) -> str:
        """The sum of the absolute or, at power 2, the squared differences."""
        form = "|{} - {}|" if power == 1 else "({} - {})^2"
        terms = (form.format(self.number(a), self.factor(b)) for a, b in zip(x, y, strict=True))
        return latex_sum(terms, len(x), most)
