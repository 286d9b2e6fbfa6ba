"""algorithm.py in words."""

from ...text import _, indented
from .steps import Maximize, Start
from .story import MixtureFrame


def pseudocode() -> list[str]:
    return [
        _("choose k Gaussians, each with π, μ and Σ"),
        _("repeat"),
        *indented(
            _("E step: compute the responsibilities r"),
            _("M step: fit π, μ and Σ, weighted by r"),
        ),
        _("until the log-likelihood stops rising"),
    ]


def line(frame: MixtureFrame) -> int:
    if isinstance(frame.step, Start):
        return 0
    if isinstance(frame.step, Maximize):
        return 3
    return 4 if frame.step.converged else 2
