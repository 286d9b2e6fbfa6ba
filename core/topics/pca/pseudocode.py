"""algorithm.py in words."""

from ...text import _
from .steps import Phase
from .story import PCAFrame


def pseudocode() -> list[str]:
    """One line for each `Phase`."""
    return [
        _("take n points x in d dimensions"),
        _("center (or standardize) them: z = x − μ"),
        _("compute the covariance matrix C"),
        _("find its eigenvectors v, largest λ first"),
        _("rotate: the scores are t = z · v"),
        _("project: keep the first k components"),
        _("reconstruct each point from k scores"),
    ]


def line(frame: PCAFrame) -> int:
    return frame.step.phase - Phase.DATA
