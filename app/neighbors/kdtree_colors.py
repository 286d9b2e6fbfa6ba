"""The colors that the plane and the diagram share."""

from ..plots.markers import Marker
from ..theme import Theme

_BEST = 2  # This color of the series stands for the best so far, and so for no axis.
_SHAPES = ("s", "d", "p", "star", "t")


def best_color(theme: Theme) -> str:
    return theme.color(_BEST)


def axis_marker(theme: Theme, axis: int) -> Marker:
    """Leaves are round and folds are triangles, so the first axes take other shapes."""
    return Marker(theme.color(axis + (axis >= _BEST)), _SHAPES[axis % len(_SHAPES)])
