"""Its figures for a report."""

from ...engine import marks
from ...engine.clusters import is_past_start
from ...engine.figures import Entries, ReportFigure
from ...text import _


def figures() -> list[ReportFigure]:
    choosing_k = {"folds": ["choosing_k"]}
    return [
        ReportFigure("clusters", _("Clusters"), "plot", handles=_("centroid")),
        ReportFigure("cost", _("J at each step"), when=is_past_start),
        ReportFigure("elbow", _("Elbow method"), look=choosing_k),
        ReportFigure("silhouette", _("Silhouette method"), look=choosing_k),
        ReportFigure(
            "seeds", _("Final J for each seed"), look={"folds": ["starts"]}, legend=_seeds
        ),
    ]


def _seeds(_frame: object) -> Entries:
    return [(marks.Marker("accent"), _("lowest J")), (marks.marker(1), _("higher J"))]
