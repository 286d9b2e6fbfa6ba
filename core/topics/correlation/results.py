"""What a step has found: for JSON, the command line and exports."""

from typing import Any

import numpy as np

from ...text import Cell, ResultTable, _
from .algorithm import strength
from .story import Correlation, Step


def values(story: Correlation, step: Step) -> dict[str, Any]:
    moments, is_done = story.moments, step == Step.NORMALIZE
    return {
        "means": moments.means if step >= Step.MEANS else None,
        "covariance": moments.covariance if step >= Step.SUM else None,
        "correlation": moments.correlation if is_done else None,
        "r": story.pair.r if is_done else None,
        "strength": strength(story.pair.r) if is_done else None,
    }


def table(story: Correlation, step: Step) -> ResultTable:
    names, moments = story.columns, story.moments
    if step < Step.SUM:
        title, header, values = _("Means"), [_("mean")], moments.means[:, None]
    elif step == Step.SUM:
        title, header, values = _("Covariance"), list(names), moments.covariance
    else:
        title, header, values = _("Correlation"), list(names), moments.correlation
    cells: list[list[Cell]] = np.where(np.isnan(values), None, values).tolist()  # type: ignore[call-overload]
    rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
    return ResultTable(title, [_("column"), *header], rows)
