"""A distance and a mean in LaTeX, each in a form that fits the panel."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from ...numerics import Floats
from ...numerics.distances import MANHATTAN
from ...text import Latex, _, joined_numbers
from ...text.latex import LatexWriter, equation, fraction, latex_name, latex_sum

_WIDEST = 44  # Characters under a root or above a fraction line, where a line cannot break.
_MOST_TERMS = 6


def distance_equations(
    writer: LatexWriter, x_symbol: str, x: Floats, centroids: Floats, listed: Iterable[int]
) -> Iterator[Latex]:
    """To the `listed` centroids. They all have one form, so that they are easy to compare."""
    sums = {j: writer.differences(x, centroids[j], 2) for j in sorted(listed)}
    has_roots = max(map(len, sums.values())) <= _WIDEST
    for j, terms in sums.items():
        name = rf"d({x_symbol}, \mu_{{{j + 1}}})"
        square = float(((x - centroids[j]) ** 2).sum())
        value = writer.number(square**0.5)
        if has_roots:
            yield equation(name, rf"\sqrt{{{terms}}}", value)
        else:  # The braces keep d and its value on one line.
            squared = equation(f"{name}^2", terms, writer.number(square))
            yield Latex(rf"{squared.source} \Rightarrow {{d = {value}}}")


def mean_equations(
    writer: LatexWriter,
    name: str,
    terms: Iterable[str],
    count_of_terms: int,
    total: Floats,
    size: int,
) -> list[Latex]:
    """`terms` add up to `total`, and stand for `size` points."""
    mean, n = writer.point(total / size), writer.count(size)
    if size == 1:
        return [equation(name, mean)]
    first = list(islice(terms, _MOST_TERMS))
    summed = writer.point(total)
    if count_of_terms <= _MOST_TERMS and len(whole := " + ".join(first)) > _WIDEST:
        # An exercise by hand needs every term, and outside a fraction the line can break.
        return [equation(r"\sum x", whole, summed), equation(name, fraction(summed, n), mean)]
    sums = (latex_sum(first, count_of_terms, most) for most in range(_MOST_TERMS, 1, -1))
    written = next((each for each in sums if len(each) <= _WIDEST), r"\sum x")
    return [equation(name, fraction(written, n), fraction(summed, n), mean)]


def manhattan_equations(
    writer: LatexWriter, x_symbol: str, x: Floats, centroids: Floats, listed: Iterable[int]
) -> Iterator[Latex]:
    for j in sorted(listed):
        value = writer.number(float(np.abs(x - centroids[j]).sum()))
        name = rf"d({x_symbol}, \mu_{{{j + 1}}})"
        yield equation(name, writer.distance(x, centroids[j], MANHATTAN), value)


def median_equations(writer: LatexWriter, name: str, members: Floats) -> list[Latex]:
    """The first columns, each sorted. Of many values, only those in the middle are written."""
    size, medians, equations = len(members), np.median(members, axis=0), []
    left_out = (size - 3) // 2 if size > 2 * _MOST_TERMS else 0  # At each end.
    function = latex_name(_("median"), r"\text{med}")
    for column, median in zip(members.T[:3], medians, strict=False):
        middle = np.sort(column)[left_out : size - left_out]
        dots = [r"\dots"] * bool(left_out)
        values = joined_numbers([*dots, *map(writer.number, middle), *dots])
        equations.append(equation(f"{function}({values})", writer.number(median)))
    return [*equations * (size > 1), equation(name, writer.point(medians))]
