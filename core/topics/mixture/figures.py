"""Its figures for a report."""

from ...engine.clusters import is_past_start
from ...engine.figures import ReportFigure
from ...text import _


def figures() -> list[ReportFigure]:
    return [
        ReportFigure("clusters", _("Clusters"), "plot", handles=_("mean")),
        ReportFigure("likelihood", _("Log-likelihood at each step"), "cost", when=is_past_start),
    ]
