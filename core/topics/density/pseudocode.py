"""algorithm.py in words."""

from ...text import _, indented
from .steps import Batch, Cores, End, Grow, Start
from .story import DensityFrame


def pseudocode() -> list[str]:
    return [
        _("neighbors are points within distance ε"),
        _("core points have at least MinPts neighbors"),
        _("for each core point without a cluster"),
        *indented(
            _("start a new cluster with it"),
            _("while the cluster has new core points"),
            *indented(_("add their neighbors without a cluster")),
        ),
        _("mark all other points as noise"),
    ]


def line(frame: DensityFrame) -> int:
    if isinstance(frame.step, Grow):
        return 5 if frame.step.wave else 3
    return {Start: 0, Cores: 1, Batch: 2, End: 6}[type(frame.step)]
