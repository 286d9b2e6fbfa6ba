"""k-means' algorithm.py in words, for pixels."""

from ...text import _, indented
from ..kmeans.pseudocode import line

__all__ = ["line", "pseudocode"]


def pseudocode() -> list[str]:
    return [
        _("choose k colors as centroids"),
        _("repeat"),
        *indented(
            _("assign each pixel to its nearest centroid"),
            _("move each centroid to its cluster’s mean"),
        ),
        _("until no pixel changes its cluster"),
    ]
