"""Pieces of arithmetic that the topics of this tab share."""

from ..arrays import Floats
from ..data.features import Features
from ..language import _
from ..narration import Block, Prose
from ..notation import factor, number, written_sum


def distance_working(x: Floats, y: Floats, decimals: int) -> str:
    """The Euclidean distance with the numbers put in: √[(1 − 3)² + (2 − 5)²]."""
    terms = (
        f"({number(a, decimals)} − {factor(b, decimals)})<sup>2</sup>"
        for a, b in zip(x, y, strict=True)
    )
    return f"√[{written_sum(terms, len(x), most=4)}]"


def unit_blocks(features: Features) -> list[Block]:
    if not features.standardized:
        return []
    return [Prose(_("Columns are in standard deviations, which divide by n − 1."))]
