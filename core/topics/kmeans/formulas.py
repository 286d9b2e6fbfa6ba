"""A distance and a mean in LaTeX, each in a form that fits the panel."""

from collections.abc import Iterable
from itertools import islice

from ...numerics import Floats
from ...text import Latex
from ...text.latex import LatexWriter, equation, fraction, latex_sum

_WIDEST = 44  # Characters under a root or above a fraction line, where a line cannot break.
_MOST_TERMS = 6


def distance_equation(
    writer: LatexWriter, x_symbol: str, x: Floats, j: int, centroid: Floats
) -> Latex:
    name, square = rf"d({x_symbol}, \mu_{{{j + 1}}})", float(((x - centroid) ** 2).sum())
    each = (writer.squares([a], [b]) for a, b in zip(x, centroid, strict=True))
    terms, value = latex_sum(each, len(x)), writer.number(square**0.5)
    if len(terms) <= _WIDEST:
        return equation(name, rf"\sqrt{{{terms}}}", value)
    squared = equation(f"{name}^2", terms, writer.number(square))
    return Latex(rf"{squared.source} \Rightarrow d = {value}")


def mean_equation(
    writer: LatexWriter,
    name: str,
    terms: Iterable[str],
    count_of_terms: int,
    total: Floats,
    size: int,
) -> Latex:
    """`terms` add up to `total`, and stand for `size` points."""
    mean, n = writer.point(total / size), writer.count(size)
    if size == 1:
        return equation(name, mean)
    first = list(islice(terms, _MOST_TERMS))
    sums = (latex_sum(first, count_of_terms, most) for most in range(_MOST_TERMS, 1, -1))
    written = next((each for each in sums if len(each) <= _WIDEST), r"\sum x")
    summed = writer.point(total).replace("{,}", "")  # They would look like more coordinates.
    return equation(name, fraction(written, n), fraction(summed, n), mean)
