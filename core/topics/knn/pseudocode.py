"""algorithm.py in words."""

from ...text import _
from .story import KNNFrame


def pseudocode() -> list[str]:
    """A line for each step."""
    return [
        _("take a query q"),
        _("measure the distance from q to each point"),
        _("keep the k nearest points: the neighbors"),
        _("predict the class with the most votes"),
    ]


def line(frame: KNNFrame) -> int:
    return frame.step.value
