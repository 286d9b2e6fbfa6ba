"""The distance from the query as a formula, for the kd-tree and for k-NN."""

from collections.abc import Sequence

from ...numerics.distances import MANHATTAN, distance
from ...text import Block
from ...text.latex import LatexWriter, equation


def distance_formulas(
    writer: LatexWriter, name: str, query: Sequence[float], x: Sequence[float], power: int
) -> list[Block]:
    """To the point `x`, whose symbol is `name`."""
    symbol, gap = f"d(q, {name})", distance(query, x, power)
    if len(query) <= 2:
        return [equation(symbol, writer.distance(query, x, power), writer.number(gap))]
    terms = writer.differences(query, x, power)
    if power == MANHATTAN:
        return [equation(symbol, terms, writer.number(gap))]
    # A root cannot go on over several lines, so a long sum stands by itself.
    square = writer.number(gap**2)
    return [
        equation(f"{symbol}^2", terms, square),
        equation(symbol, rf"\sqrt{{{square}}}", writer.number(gap)),
    ]
