"""Its figures for a report."""

from ...engine.clusters import is_past_start
from ...engine.figures import ReportFigure
from ...text import _
from .cloud import cloud


def figures() -> list[ReportFigure]:
    beside = {"cloud": False, "compare": "both"}
    return [
        ReportFigure(
            "picture", _("The picture and its palette"), look=beside, height=400, needs_view=True
        ),
        ReportFigure(
            "cloud",
            _("RGB cloud"),
            "plot",
            handles=_("centroid"),
            part=lambda frame: cloud(frame, frame.step.centroids, None),
        ),
        ReportFigure("loss", _("MSE at each step"), "cost", when=is_past_start),
    ]
