"""algorithm.py, and the descent that it is given to, in words."""

from ...text import _, indented
from ..descent.pseudocode import line


def pseudocode() -> list[str]:
    return [
        _("choose coefficients θ and a learning rate α"),
        _("repeat"),
        *indented(
            _("compute the errors ŷ − y of a batch"),
            _("from these, compute the gradient g of J"),
            _("subtract a step from θ, such as α · g"),
        ),
        _("until g, or the step, is almost zero"),
    ]


__all__ = ["line", "pseudocode"]
