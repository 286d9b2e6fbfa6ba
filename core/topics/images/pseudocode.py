"""algorithm.py in words."""

from ...text import _, indented
from .story import ImagesFrame, kept_at


def pseudocode() -> list[str]:
    return [
        _("write each image as a vector x of pixels"),
        _("subtract the mean image μ"),
        _("for k = 1, 2, … components"),
        *indented(
            _("take the next eigenvector v"),
            _("add (score × v) to each reconstruction"),
        ),
    ]


def line(frame: ImagesFrame) -> int:
    return {None: 0, 0: 1}.get(kept_at(frame.step), 4)
