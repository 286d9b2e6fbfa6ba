"""algorithm.py in words."""

from ...text import _, indented
from .story import HierarchyFrame


def pseudocode() -> list[str]:
    return [
        _("make each point a cluster"),
        _("while there is more than one cluster"),
        *indented(_("find the two closest clusters"), _("merge them into one cluster")),
        _("cut the dendrogram into k clusters"),
    ]


def line(frame: HierarchyFrame) -> int:
    if frame.status != "running":
        return 4
    return 3 if frame.step.merged else 0
