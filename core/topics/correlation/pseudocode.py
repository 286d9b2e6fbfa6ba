"""algorithm.py in words."""

from ...text import _
from .story import CorrelationFrame, Step


def pseudocode() -> list[str]:
    """One line for each `Step`."""
    return [
        _("take n points (x, y)"),
        _("find the mean of x and the mean of y"),
        _("subtract the means to get the deviations"),
        _("multiply the two deviations of each point"),
        _("covariance = sum of products / (n − 1)"),
        _("r = covariance / both standard deviations"),
    ]


def line(frame: CorrelationFrame) -> int:
    return frame.step - Step.DATA
