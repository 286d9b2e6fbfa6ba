"""algorithm.py in words."""

from ...text import _, indented
from .story import TSNEFrame


def pseudocode() -> list[str]:
    return [
        _("compute the affinities P in the data"),
        _("place the points on a very small map"),
        _("for each iteration"),
        *indented(
            _("in early iterations, exaggerate P"),
            _("compute Q and the gradient of KL(P‖Q)"),
            _("move the points against the gradient"),
        ),
    ]


def line(frame: TSNEFrame) -> int:
    if not frame.step.iteration:
        return 1
    return 3 if frame.step.iteration <= frame.story.settings.exaggerated_iterations else 5
